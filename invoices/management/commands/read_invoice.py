import json
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from invoices.documents import ParsedInvoice, UnreadableDocument
from invoices.intake.reading import read_any
from invoices.intake.unpacking import from_disk, unpack


class Command(BaseCommand):
    help = "Print what each invoice document states, one JSON line a file. Stores nothing."
    needs_database = False
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="JSON, UBL, CII, ZUGFeRD, PDF or .eml")

    def handle(self, *_: Any, files: list[str], **__: Any) -> None:
        count = refused = 0
        for name, content in unpack(from_disk(files)):
            try:
                read = read_any(name, content)
                row = _figures(read.document) | ({"doubts": read.doubts} if read.document.unconfirmed else {})
            except UnreadableDocument as error:
                row = {"error": error.message}
                refused += 1
            count += 1
            self.stdout.write(json.dumps({"path": name} | row, default=str))
        if refused:
            raise CommandError(f"{refused} of {count} files could not be read.")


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
