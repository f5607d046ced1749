"""Books for tests, written through the importers and services as users write them."""

import csv
import io
from datetime import UTC, date, datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal
from itertools import count

from core.imports.services import import_file
from invoices.documents import read_json_invoice
from invoices.models import Invoice, Vendor
from invoices.selectors.assessment import assess_invoice
from invoices.selectors.vendors import find_vendor
from invoices.services.decisions import decide
from invoices.services.intake import _state, receive

NOW = datetime(2026, 12, 1, 9, tzinfo=UTC)
DAY = "2026-09-15"
IBAN, OTHER_IBAN = "DE89370400440532013000", "GB82WEST12345698765432"
LINEN = {"item": "LINEN", "description": "Linen sets", "quantity": "100", "unit_price": "20.00", "tax_rate": "8"}
_numbers, _seconds = count(5001), count()


def tick():
    """A moment later than the last one given."""
    return NOW + timedelta(milliseconds=next(_seconds))


def as_csv(rows):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(dict.fromkeys(name for row in rows for name in row)))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode()


def load(kind, *rows, actor=None):
    return import_file(kind, as_csv(rows), actor=actor, now=tick(), name=f"{kind}.csv").counts


def line(**cells):
    return LINEN | cells


def charge(amount, description="Freight", **more):
    return {"description": description, "amount": amount, "tax_rate": "8"} | more


def found(invoice):
    """{kind: amount as text} of the invoice's findings."""
    return {each.kind: None if each.amount is None else str(each.amount) for each in invoice.findings.all()}


def cited(invoice, kind):
    return [each.text for each in invoice.review.evidence.all() if each.kind == kind]


def settle(invoice, outcome="approve", by=None, **more):
    return decide(invoice_id=invoice.id, outcome=outcome, reason="Checked.", actor=by, now=tick(), **more)


def _cents(amount):
    return amount.quantize(Decimal("0.01"), ROUND_HALF_UP)


class Supplier:
    """One vendor, with short ways to give it orders, terms, history and invoices."""

    def __init__(self, code="MER", **cells):
        self.code = code
        load("vendors", {"code": code, "name": f"{code} Supplies", "currency": "USD", "iban": IBAN} | cells)

    @property
    def row(self):
        return Vendor.objects.get(code=self.code)

    def order(self, *lines, **head):
        head = {"order": f"PO-{next(_numbers)}", "vendor": self.code, "date": "2025-01-01", "terms": "Net 30"} | head
        load("orders", *(head | {"line": place} | cells for place, cells in enumerate(lines or [LINEN], 1)))
        return head["order"]

    def receipt(self, order, quantity):
        load(
            "receipts",
            {"receipt": f"GR-{next(_numbers)}", "order": order, "line": 1, "date": DAY, "quantity": quantity},
        )

    def term(self, start, effect="", finding="freight", **cells):
        row = {"vendor": self.code, "effective_from": start, "finding": finding if effect else "", "effect": effect}
        load("terms", row | {"text": f"Clause of {start}"} | cells)

    def past(self, *days, **cells):
        usual = {
            "vendor": self.code,
            "total": "999.00",
            "finding": "freight",
            "amount": "450.00",
            "decision": "approve",
        }
        load("history", *(usual | {"invoice": f"H-{next(_numbers)}", "date": day} | cells for day in days))

    def body(self, *lines, day=DAY, freight=None, charges=(), tax_off="0", **fields):
        """A JSON invoice whose sums are right, on a new order of 100 linen sets unless it is given one."""
        lines, charges = list(lines or [LINEN]), [*charges, *([charge(freight)] if freight else [])]
        taxed = [(Decimal(each["amount"]), each.get("tax_rate", 0)) for each in charges]
        for each in lines:
            worked_out = Decimal(each["quantity"]) * Decimal(each["unit_price"]) / Decimal(each.get("base_quantity", 1))
            taxed.append((Decimal(each.get("amount", _cents(worked_out))), each.get("tax_rate", 0)))
        tax = _cents(sum(amount * Decimal(rate) / 100 for amount, rate in taxed)) + Decimal(tax_off)
        return {
            "vendor": self.code,
            "number": f"{self.code}-{next(_numbers)}",
            "issue_date": day,
            "currency": "USD",
            "order": fields.pop("order") if "order" in fields else self.order(),
            "lines": lines,
            "charges": charges,
            "tax_total": str(tax),
            "total": str(sum(amount for amount, _ in taxed) + tax),
        } | fields

    def document(self, *lines, **fields):
        return read_json_invoice(self.body(*lines, **fields))

    def bill(self, *lines, by=None, **fields):
        return store(self.document(*lines, **fields), by=by)


def store(document, by=None, **more):
    return receive(document=document, actor=by, now=tick(), **more)


def assess(document, **options):
    """The review that the document would get if it arrived now. Nothing is stored."""
    invoice = Invoice(received_at=NOW)
    _state(invoice, document, find_vendor(document))
    return assess_invoice(invoice, **options)


def days(first, number, step=1):
    return [str(date.fromisoformat(first) + timedelta(days=step * each)) for each in range(number)]
