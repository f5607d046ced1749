import json
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from invoices.documents import ParsedInvoice, UnreadableDocument, read_document, read_file


class Command(BaseCommand):
    help = "Print what each invoice document states, one JSON line a file. Stores nothing."
    needs_database = False
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="JSON, UBL, CII, ZUGFeRD or PDF")

    def handle(self, *_: Any, files: list[str], **__: Any) -> None:
        refused = 0
        for path in files:
            try:
                row = _figures(read_document(read_file(Path(path)), path))
            except UnreadableDocument as error:
                row = {"error": error.message}
                refused += 1
            self.stdout.write(json.dumps({"path": path} | row, default=str))
        if refused:
            raise CommandError(f"{refused} of {len(files)} files could not be read.")


def _figures(invoice: ParsedInvoice) -> dict[str, object]:
    return {
        "format": invoice.syntax,
        "type_code": invoice.type_code,
        "is_credit": invoice.is_credit,
        "number": invoice.number or None,
        "issue_date": invoice.issue_date,
        "due_date": invoice.due_date,
        "currency": invoice.currency or None,
        "seller_name": invoice.seller_name or None,
        "order_ref": invoice.order_ref or None,
        "accounts": invoice.accounts,
        "line_count": len(invoice.lines) + invoice.unbilled_lines,
        "total_without_tax": invoice.total_without_tax,
        "tax_total": invoice.tax_total,
        "total": invoice.total,
        "prepaid": invoice.prepaid,
        "payable": invoice.payable,
        "printed_total": invoice.printed_total,
        "unconfirmed": invoice.unconfirmed,
    }
