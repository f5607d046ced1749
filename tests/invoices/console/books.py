"""Small sets of books for the console's tests, written through the services."""

from datetime import UTC, date, datetime, time
from decimal import Decimal
from itertools import count

from invoices.documents import read_json_invoice
from invoices.services.decisions import decide
from invoices.services.intake import receive
from invoices.services.orders import save_order
from invoices.services.terms import save_term
from invoices.services.vendors import save_vendor

IBAN = "DE89370400440532013000"
CLAUSE = "Clause 4.2: freight is included in the order price."
_numbers = count(7001)


def at(day):
    return datetime.combine(date.fromisoformat(day), time(9), UTC)


def vendor(code="MER", name="Meridian Logistics", **values):
    values = {"code": code, "name": name, "currency": "USD", "iban": IBAN, "terms": "Net 30"} | values
    return save_vendor(values=values, actor=None, now=at("2026-01-01"))


def order(seller, day="2026-09-15", **line):
    values = {"number": f"PO-{next(_numbers)}", "vendor": seller, "order_date": at(day).date(), "terms": "Net 30"}
    linen = {
        "item": "LINEN",
        "description": "Linen sets",
        "quantity": 100,
        "unit_price": Decimal("20.00"),
        "tax_rate": 8,
    }
    return save_order(values=values, lines=[linen | line], actor=None, now=at(day))


def invoice(seller, day="2026-09-15", *, freight=None, price="20.00", by=None, file=None, **fields):
    """An invoice on an order of its own. With no freight and the order's price, it is approved automatically."""
    net = 100 * Decimal(price) + Decimal(freight or 0)
    body = {
        "vendor": seller.code,
        "number": f"{seller.code}-{next(_numbers)}",
        "issue_date": day,
        "currency": "USD",
        "order": fields.pop("order", None) or order(seller, day).number,
        "terms": "Net 30",
        "iban": IBAN,
        "lines": [{"item": "LINEN", "description": "Linen sets", "quantity": 100, "unit_price": price, "tax_rate": 8}],
        "charges": [{"description": "Freight", "amount": freight, "tax_rate": 8}] if freight else [],
        "tax_total": round(net * Decimal("0.08"), 2),
        "total": round(net * Decimal("1.08"), 2),
    }
    return receive(document=read_json_invoice(body | fields), file=file, actor=by, now=at(day))


def approved(bill, by=None):
    reason = "Freight is billed apart under the current contract."
    return decide(invoice_id=bill.pk, outcome="approve", reason=reason, actor=by, now=bill.received_at)


def freight_ban(seller, day="2026-08-01"):
    values = {"vendor": seller, "effective_from": at(day).date(), "finding": "freight", "effect": "forbid"}
    return save_term(values=values | {"text": CLAUSE}, actor=None, now=at(day))


def meridian_story(approver=None):
    """Five months of approved freight, a contract that includes it, two clean invoices, and freight again."""
    meridian = vendor()
    for month, freight in enumerate(["395.00", "410.00", "440.00", "455.00", "470.00"], 3):
        approved(invoice(meridian, f"2026-{month:02}-12", freight=freight), approver)
    freight_ban(meridian)
    invoice(meridian, "2026-08-12")
    invoice(meridian, "2026-08-28")
    return invoice(meridian, freight="450.00", number="MER-2208")
