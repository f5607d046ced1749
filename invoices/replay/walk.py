"""Lives through a history a day at a time. Nothing enters the books before its day, so no review sees the future."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import Decimal
from time import perf_counter

from django.db.models import Sum

from core.errors import Refusal
from core.profile import hotel_zone
from invoices.models import Invoice, Vendor, Verdict
from invoices.models.invoices import UNDECIDED
from invoices.replay.history import Case, History, PastDecision, Record
from invoices.replay.scratch import refresh_statistics, scratch_books
from invoices.services.decisions import decide
from invoices.services.intake import receive
from invoices.services.reviews import finish_without_advice

_STATISTICS_EVERY = 200


@dataclass
class Result:
    case: Case
    invoice_id: int
    recommendation: str  # on arrival
    findings: list[str]  # on arrival
    seconds: float
    automatic: bool = False  # on arrival, or later but before a person decided
    at_stake: Decimal = Decimal(0)  # the findings' amounts
    explanation: str = ""


def walk(history: History, *, use_memory: bool, advance: Callable[[], object] = lambda: None) -> list[Result]:
    """Review each invoice on its day; if it still waits on the day that a person decided, record their decision."""
    records: dict[date, list[Record]] = defaultdict(list)
    arrivals: dict[date, list[Case]] = defaultdict(list)
    decisions: dict[date, list[tuple[Case, PastDecision]]] = defaultdict(list)
    for record in history.records:
        if use_memory or not record.is_memory:
            records[record.day].append(record)
    for case in history.cases:
        arrivals[case.received_date].append(case)
        for decision in case.decisions:
            decisions[max(decision.day, case.received_date)].append((case, decision))

    results: dict[int, Result] = {}
    with scratch_books():
        for day in sorted({*records, *arrivals, *decisions}):
            morning, evening = (datetime.combine(day, time(hour), hotel_zone()) for hour in (8, 17))
            for record in records[day]:
                record.enter(morning)
            _catch_up(morning)
            for case in arrivals[day]:
                results[id(case)] = _arrive(case, morning)
                advance()
                if len(results) % _STATISTICS_EVERY == 0:
                    refresh_statistics()
            for case, decision in decisions[day]:
                _decide(results[id(case)].invoice_id, decision, evening)
            if not use_memory:
                Verdict.objects.all().delete()
            _catch_up(evening)
        _note_automatic(list(results.values()))
    return list(results.values())


def _arrive(case: Case, now: datetime) -> Result:
    vendor = Vendor.objects.get(id=case.vendor_id) if case.vendor_id else None
    started = perf_counter()
    try:
        invoice = receive(document=case.document, vendor=vendor, actor=None, now=now)
    except Refusal as refusal:
        raise Refusal(f"Invoice {case.document.number[:40]}: {refusal.message}") from refusal
    if invoice.review_due_at:
        finish_without_advice(invoice_id=invoice.pk, now=now)
    seconds = perf_counter() - started
    assert invoice.review is not None
    kinds = [str(ruling.kind) for ruling in invoice.review.rulings]
    return Result(case, invoice.pk, str(invoice.review.recommendation), kinds, seconds)


def _decide(invoice_id: int, decision: PastDecision, now: datetime) -> None:
    finish_without_advice(invoice_id=invoice_id, now=now)  # an earlier decision of this evening may bear on it
    if Invoice.objects.filter(id=invoice_id, status__in=UNDECIDED).exists():
        reason = decision.reason or "No reason was recorded."
        decide(invoice_id=invoice_id, outcome=decision.outcome, reason=reason, once=decision.once, actor=None, now=now)


def _catch_up(now: datetime) -> None:
    """The worker's part: review again what a new record or decision bears on. No model is asked."""
    for invoice_id in Invoice.objects.filter(review_due_at__isnull=False).order_by("id").values_list("id", flat=True):
        finish_without_advice(invoice_id=invoice_id, now=now)


def _note_automatic(results: list[Result]) -> None:
    approved = Invoice.objects.filter(automatic=True).annotate(stake=Sum("findings__amount", default=Decimal(0)))
    found = {row[0]: row[1:] for row in approved.values_list("id", "stake", "review__explanation")}
    for result in results:
        if result.invoice_id in found:
            result.automatic = True
            result.at_stake, result.explanation = found[result.invoice_id]
