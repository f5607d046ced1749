"""Changes that let more be paid than before."""

from dataclasses import replace

from invoices.documents.parsed import ParsedInvoice
from invoices.rules.facts import OrderFacts, OrderLineFacts
from invoices.rules.keys import key
from invoices.rules.money import written

_SHOWN = {
    "number": "number",
    "total": "total",
    "currency": "currency",
    "accounts": "account",
    "payee_name": "payee",
    "type_code": "type",
}


def widens(before: OrderFacts | None, after: OrderFacts) -> bool:
    """Every change does, except less, cheaper, closed, or with receipts. The date counts: it picks the terms."""
    if before is None or replace(before, lines=(), widened=None) != replace(after, lines=(), widened=None):
        return True
    known = {line.id: line for line in before.lines}
    return any(line.id not in known or _line_widens(known[line.id], line) for line in after.lines)


def _line_widens(before: OrderLineFacts, after: OrderLineFacts) -> bool:
    names = ("item", "description", "unit", "pack_size", "tax_rate")
    return (
        any(getattr(before, name) != getattr(after, name) for name in names)
        or after.quantity > before.quantity
        or after.quantity - after.billed_before > before.quantity - before.billed_before
        or after.unit_price > before.unit_price
        or (before.needs_receipt and not after.needs_receipt)
        or (before.closed and not after.closed)
    )


def departures(before: ParsedInvoice, after: ParsedInvoice) -> list[str]:
    """What an edit changed of the things that say who is paid how much. Filling a blank of a page is no change."""
    changes = []
    for name, label in _SHOWN.items():
        old, new = _shown(before, name), _shown(after, name)
        if (old != new if name == "total" else key(old) != key(new)) and (old or not before.unconfirmed):
            changes.append(f"the {label} was {old or 'blank'} and is {new or 'blank'}")
    if before.is_settled_otherwise and not after.is_settled_otherwise:
        changes.append("it was not to be transferred")
    return changes


def _shown(document: ParsedInvoice, name: str) -> str:
    value = getattr(document, name)
    if name == "total":
        return "" if value is None else written(value, "")
    return ", ".join(value) if name == "accounts" else str(value)
