"""How a verdict reads, both as evidence and as a memory."""

from decimal import Decimal

from invoices.rules.money import written
from invoices.rules.vocabulary import FindingKind, Outcome

_PAST: dict[str, str] = {Outcome.APPROVE: "approved", Outcome.REJECT: "rejected", Outcome.ESCALATE: "escalated"}
_PHRASES: dict[str, str] = {
    FindingKind.FREIGHT: "freight",
    FindingKind.EXTRA_CHARGE: "an extra charge",
    FindingKind.PRICE: "a price difference",
    FindingKind.QUANTITY: "an excess quantity",
    FindingKind.TAX: "a tax difference",
    FindingKind.TERMS: "other payment terms",
    FindingKind.ORDER_REFERENCE: "a wrong order number",
    FindingKind.NO_ORDER: "a bill with no order",
    FindingKind.DUPLICATE: "a duplicate",
    FindingKind.BANK_CHANGE: "a payment to a new bank account",
    FindingKind.NOT_RECEIVED: "unreceived goods",
    FindingKind.CURRENCY: "a bill in another currency",
    FindingKind.ARITHMETIC: "a gap in the sums",
    FindingKind.UNKNOWN_VENDOR: "an unknown vendor’s bill",
    FindingKind.OVER_LIMIT: "a large bill",
    FindingKind.UNCONFIRMED: "an unconfirmed bill",
    FindingKind.DOCUMENT_TYPE: "a document that is no ordinary bill",
    FindingKind.WRONG_BUYER: "a bill to another buyer",
    FindingKind.SECOND_PERSON: "a bill that needed a second person",
    FindingKind.UNUSUAL: "an unusually large bill",
}


def finding_phrase(kind: str, detail: str, amount: Decimal | None, currency: str) -> str:
    """Such as "an extra charge (Crate deposit) of 40.00 USD"."""
    named = f" ({detail})" if detail else ""
    return _PHRASES[kind] + named + ("" if amount is None else f" of {written(amount, currency)}")


def decided(who: str, outcome: str, what: str, reason: str, *, once: bool = False) -> str:
    said = f"{who or 'Staff'} {_PAST[outcome]} {what}{', this once' if once and outcome == Outcome.APPROVE else ''}."
    return f"{said} Reason: {reason}" if reason else said
