import json
import sys
from functools import cache
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from invoices.documents import Adjustment, ParsedInvoice, UnreadableDocument
from invoices.intake.pages.proposal import Proposal
from invoices.intake.pictures import engine
from invoices.intake.reading import read_any, read_pictures
from invoices.intake.unpacking import from_disk, unpack

_LINE_FIELDS = ("description", "item", "quantity", "unit", "unit_price", "tax_rate", "amount")


class Command(BaseCommand):
    help = "Print what each invoice document states, one JSON line a file. Stores nothing."
    needs_database = False
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "files", nargs="+", metavar="FILE", help="JSON, UBL, CII, ZUGFeRD, PDF, a picture, .eml or ZIP"
        )

    def handle(self, *_: Any, files: list[str], **__: Any) -> None:
        count = refused = 0
        for name, content in unpack(from_disk(files)):
            try:
                first, *others = map(_row, _read(name, content))
                row = first | ({"others": others} if others else {})
            except UnreadableDocument as error:
                row = {"error": error.message}
                refused += 1
            count += 1
            self.stdout.write(json.dumps({"path": name} | row, default=str))
        if refused:
            raise CommandError(f"{refused} of {count} files could not be read.")


def _read(name: str, content: bytes | UnreadableDocument) -> list[Proposal]:
    read = read_any(name, content)
    if read[0].is_picture and isinstance(content, bytes):
        _install_ocr()
        return read_pictures(content, read[0].sheets) if read[0].awaits_ocr or not read[0].text else read
    return read


@cache
def _install_ocr() -> None:
    if reason := engine.install():
        print(f"Tesseract was not fetched: {reason}", file=sys.stderr)


def _row(read: Proposal) -> dict[str, object]:
    document = read.document
    lines = [{name: getattr(line, name) for name in _LINE_FIELDS} for line in read.lines or document.lines]
    row = {"kind": read.kind} | _figures(document) | {"lines": lines}
    if not document.unconfirmed:
        return row
    return row | {
        "pages": [sheet.number for sheet in read.sheets],
        "charges": [{"description": each.description, "amount": each.amount} for each in _beside_totals(document)],
        "taxes": [{"rate": each.rate, "base": each.base, "tax": each.tax} for each in read.taxes],
        "doubts": [doubt.text for doubt in read.doubts],
    }


def _beside_totals(invoice: ParsedInvoice) -> list[Adjustment]:
    return [*invoice.charges, *(allowance.negated() for allowance in invoice.allowances)]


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
