from decimal import Decimal

from invoices.documents import read_json_invoice
from invoices.services.intake import receive
from tests.invoices.console import books


def stated(seller, number, amount="100.00", day="2026-09-15", **fields):
    line = {"description": "Bread", "quantity": 1, "unit_price": amount, "tax_rate": 0}
    body = {"vendor": seller.code, "number": number, "issue_date": day, "currency": seller.currency, "lines": [line]}
    return body | {"iban": books.IBAN, "due_date": "2099-01-01", "tax_total": 0, "total": Decimal(amount)} | fields


def orderless(seller, number, amount="100.00", day="2026-09-15", *, by=None, **fields):
    document = read_json_invoice(stated(seller, number, amount, day, **fields))
    return receive(document=document, file=None, actor=by, now=books.at(day))


def seen(*invoices):
    return {invoice.pk: invoice.review_id for invoice in invoices}
