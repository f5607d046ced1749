"""Approving several clean bills with one reason."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from django.db import transaction

from core.access import require
from core.errors import Busy, Conflict, Missing, Refusal
from core.models import User
from invoices.models import Invoice, Outcome
from invoices.models.invoices import UNDECIDED
from invoices.services.decisions import DECIDE, LONGEST_REASON, decide, foresee_approval
from invoices.services.locking import lock_invoice
from invoices.triage.reasons import is_clean, why

MOST_AT_ONCE = 50
Seen = Mapping[int, int]  # each invoice's id, with the id of the review that the person saw


@dataclass(frozen=True)
class Skipped:
    id: int
    invoice: Invoice | None
    refusal: Refusal


@dataclass(frozen=True)
class Tally:
    passed: list[Invoice] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)


def foresee(*, seen: Seen, actor: User | None) -> Tally:
    """Which of these bills this person could approve now. It writes nothing."""
    require(actor, DECIDE)
    invoices, result = _fetch(seen), Tally()
    for invoice_id, review_id in seen.items():
        try:
            if invoice_id not in invoices:
                raise Missing(f"There is no invoice {invoice_id}.")
            _require_clean(invoices[invoice_id])
            foresee_approval(invoices[invoice_id], review_id=review_id, actor=actor)
            result.passed.append(invoices[invoice_id])
        except Refusal as refusal:
            result.skipped.append(Skipped(invoice_id, invoices.get(invoice_id), refusal))
    return result


def approve_clean(*, seen: Seen, reason: str, once: bool = False, actor: User | None, now: datetime) -> Tally:
    """Make an ordinary decision on each bill, and skip those that are refused.

    Call it outside a transaction, or it would gather the vendors' locks in the order of the bills.
    """
    require(actor, DECIDE)
    if not reason.strip() or len(reason) > LONGEST_REASON:
        raise Refusal(f"Give a reason, of at most {LONGEST_REASON:,} characters.", code="invalid")
    invoices, result = _fetch(seen), Tally()
    busy: Busy | None = None
    for invoice_id, review_id in seen.items():
        try:
            if busy:  # each further bill might wait as long again
                raise busy
            result.passed.append(_approve(invoice_id, review_id, reason, once, actor, now))
        except Refusal as refusal:
            busy = refusal if isinstance(refusal, Busy) else None
            result.skipped.append(Skipped(invoice_id, invoices.get(invoice_id), refusal))
    return result


@transaction.atomic
def _approve(invoice_id: int, review_id: int, reason: str, once: bool, actor: User | None, now: datetime) -> Invoice:
    _require_clean(lock_invoice(invoice_id))
    return decide(
        invoice_id=invoice_id,
        outcome=Outcome.APPROVE,
        reason=reason,
        once=once,
        review_id=review_id,
        actor=actor,
        now=now,
    )


def _fetch(seen: Seen) -> dict[int, Invoice]:
    if not 0 < len(seen) <= MOST_AT_ONCE:
        raise Refusal(f"Choose between 1 and {MOST_AT_ONCE} bills.", code="invalid")
    return Invoice.objects.select_related("vendor", "review").prefetch_related("findings").in_bulk(list(seen))


def _require_clean(invoice: Invoice) -> None:
    """A decided one is left to `decide`, whose refusal says who decided it."""
    if invoice.status in UNDECIDED and not is_clean(invoice):
        cause = why(invoice) or invoice.get_status_display()
        raise Conflict(f"{cause}. It must be decided by itself.", code="not_clean")
