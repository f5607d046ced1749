"""Stores reviews, and approves what the guard lets through."""

import random
from dataclasses import asdict
from datetime import datetime, timedelta
from decimal import Decimal

from django.db import transaction
from django.db.models import Q

from core import audit
from core.access import require
from core.errors import Conflict
from core.models import User
from core.queue import enqueue
from invoices import advice as adviser
from invoices.advice import Advice
from invoices.models import Allocation, Evidence, Finding, Invoice, Outcome, Review, Sample, Source, Status
from invoices.models.invoices import UNDECIDED
from invoices.rules import guard, sums
from invoices.rules.billed import billed_things
from invoices.rules.dates import due_date
from invoices.rules.facts import Comparison, Ruling
from invoices.rules.keys import detail_key
from invoices.rules.money import ZERO, exact, total, trimmed
from invoices.rules.stored import to_json
from invoices.rules.vocabulary import FindingKind
from invoices.selectors.assessment import Assessment, assess_invoice
from invoices.selectors.vendors import find_vendor
from invoices.services import memories
from invoices.services.billed_prices import record_prices
from invoices.services.events import announce
from invoices.services.locking import existing, lock_invoice
from memory.services import retain

REVIEW_TASK = "invoices.tasks.review"
BACKLOG_TASK = "invoices.tasks.review_backlog"
STUCK_AFTER = timedelta(minutes=10)


def review_locked(invoice: Invoice, *, now: datetime, use_memory: bool = True) -> None:
    """Review an undecided invoice whose vendor the caller has locked. Slow advice is left to the worker."""
    _begin(invoice, assess_invoice(invoice, use_memory=use_memory), now)


@transaction.atomic
def review_again(*, invoice_id: int, actor: User | None, now: datetime) -> Invoice:
    require(actor, "invoices.change_invoice")
    invoice = _lock_with_vendor(invoice_id)
    if invoice.source == Source.HISTORY or invoice.status not in UNDECIDED:
        raise Conflict(f"{invoice} is already decided, and keeps the review that it had.", code="decided")
    audit.record("invoice.review_asked", invoice, actor=actor, now=now)
    review_locked(invoice, now=now)
    return invoice


def request_reviews(which: Q, *, now: datetime) -> None:
    """Have the worker look again at the undecided invoices that a change may bear on."""
    reviewed = Invoice.objects.undecided().exclude(review=None)  # a picture gets its first review when it has been read
    if reviewed.filter(which).filter(review_due_at=None).update(review_due_at=now):
        enqueue(BACKLOG_TASK)


def finish_review(*, invoice_id: int, now: datetime) -> Invoice:
    """Do what the worker owes this invoice, if anything. Call it outside a transaction: it may wait on a model."""
    invoice = existing(Invoice.objects.select_related("vendor"), invoice_id)
    if invoice.review_due_at is None:
        return invoice
    advised, advice = "", Advice()
    if invoice.status == Status.REVIEWING and invoice.review_id:
        before = assess_invoice(invoice)
        advised, advice = before.fingerprint, adviser.consult(before)
    with transaction.atomic():
        invoice = _lock_with_vendor(invoice_id)
        if invoice.review_due_at is None:
            return invoice
        assessment = assess_invoice(invoice)
        if invoice.status != Status.REVIEWING and _is_current(invoice, assessment):
            invoice.review_due_at = None
            invoice.save(update_fields=["review_due_at", "vendor"])
        elif assessment.fingerprint == advised:
            _conclude(invoice, assessment, advice, now)
        else:
            # Advice on facts that have since moved is worth nothing.
            _begin(invoice, assessment, now)
    return invoice


def stuck_reviews(*, now: datetime) -> list[int]:
    overdue = Invoice.objects.filter(review_due_at__lt=now - STUCK_AFTER)
    return list(overdue.order_by("id").values_list("id", flat=True))


@transaction.atomic
def finish_without_advice(*, invoice_id: int, now: datetime) -> None:
    """For a review that the worker lost or cannot finish: the built-in rules take over."""
    invoice = _lock_with_vendor(invoice_id)
    if invoice.review_due_at is None:
        return
    assessment = assess_invoice(invoice)
    if invoice.status != Status.REVIEWING and _is_current(invoice, assessment):
        Invoice.objects.filter(id=invoice.id).update(review_due_at=None)
    else:
        _conclude(invoice, assessment, Advice(), now)


def _is_current(invoice: Invoice, assessment: Assessment) -> bool:
    return invoice.review is not None and invoice.review.fingerprint == assessment.fingerprint


def _lock_with_vendor(invoice_id: int) -> Invoice:
    """Lock the invoice, and give it its vendor if that has become known."""
    seen = existing(Invoice.objects.all(), invoice_id)
    vendor = find_vendor(seen.stated) if seen.vendor_id is None else None
    invoice = lock_invoice(invoice_id, new_vendor=vendor)
    if vendor and invoice.vendor_id is None and invoice.document == seen.document:
        vendor.refresh_from_db()
        invoice.vendor = vendor
    return invoice


def _begin(invoice: Invoice, assessment: Assessment, now: datetime) -> None:
    if not adviser.needs_worker(assessment):
        _conclude(invoice, assessment, adviser.consult(assessment), now)
    elif invoice.status == Status.ESCALATED:
        _conclude(invoice, assessment, Advice(), now)
    else:
        # Stored now, so that it holds its part of the order's balance while the adviser thinks.
        _store(invoice, assessment, Advice(), ["The review is not finished."], now)
        invoice.status, invoice.review_due_at = Status.REVIEWING, invoice.review_due_at or now
        invoice.save()
        enqueue(REVIEW_TASK, invoice.id)


def _conclude(invoice: Invoice, assessment: Assessment, advice: Advice, now: datetime) -> None:
    doubts = list(advice.objections)
    if advice.recommendation and not assessment.guard_obstacles:
        doubts += guard.obstacles([], advice.recommendation, credit=False)
    findings = _store(invoice, assessment, advice, doubts, now)
    invoice.review_due_at = None
    if assessment.automatic and not doubts:
        invoice.status, invoice.automatic, invoice.decided_at = Status.APPROVED, True, now
    elif invoice.status != Status.ESCALATED:
        invoice.status = Status.NEEDS_REVIEW
    invoice.save()
    action = "invoice.approved_automatically" if invoice.automatic else "invoice.reviewed"
    audit.record(action, invoice, actor=None, now=now, review=invoice.review_id)
    if invoice.automatic:
        record_prices(invoice)
        retain(memories.automatic_note(invoice, findings), now=now)
        announce("invoice.decided", invoice, now=now, decision=Outcome.APPROVE)
        if random.SystemRandom().randrange(100) < assessment.controls.sample_percent:
            Sample.objects.create(invoice=invoice, drawn_at=now)


def _store(invoice: Invoice, assessment: Assessment, advice: Advice, doubts: list[str], now: datetime) -> list[Finding]:
    """Write the review and what follows from it. The caller saves the invoice."""
    recommendation, matched = advice.recommendation or assessment.recommendation, assessment.match
    former = {}
    if invoice.review_id:
        former = {(f.kind, detail_key(f.kind, f.detail)): f for f in invoice.findings.all()}
        invoice.findings.all().delete()
        invoice.allocations.all().delete()
    invoice.review = review = Review.objects.create(
        invoice=invoice,
        reviewed_at=now,
        recommendation=recommendation.outcome,
        confidence=recommendation.confidence,
        explanation=recommendation.explanation,
        adviser=recommendation.adviser,
        guard_passed=not assessment.guard_obstacles and not doubts,
        shadow=assessment.controls.shadow_mode,
        obstacles=[*assessment.guard_obstacles, *doubts] or assessment.obstacles,
        rulings_json=to_json(list[Ruling], list(assessment.rulings)),
        comparisons_json=to_json(list[Comparison], list(matched.comparisons)),
        fingerprint=assessment.fingerprint,
    )
    Evidence.objects.bulk_create(
        Evidence(review=review, **asdict(citation)) for citation in (*assessment.citations, *advice.citations)
    )
    Allocation.objects.bulk_create(
        Allocation(
            invoice=invoice,
            order_line_id=share.ordered.id,
            quantity=share.quantity,
            unit_price=trimmed(share.amount / share.quantity),
            order_price=trimmed(share.ordered.unit_price),
            excess=max(share.ordered.billed + share.quantity - share.ordered.quantity, ZERO),
        )
        for share in matched.allocations
        if share.quantity and not assessment.document.unconfirmed
    )
    _derive(invoice, assessment)
    # A finding that is found again keeps its id, which an open page may hold, and a person's word on it.
    befores = [former.get((r.kind, detail_key(r.kind, r.detail)), Finding()) for r in assessment.rulings]
    return Finding.objects.bulk_create(
        Finding(
            id=before.id,
            invoice=invoice,
            kind=ruling.kind,
            detail=ruling.detail,
            amount=None if ruling.amount is None else exact(ruling.amount, invoice.currency),
            percent=ruling.percent,
            text=ruling.text,
            unmeasured=ruling.unmeasured,
            cover=ruling.cover,
            reason=ruling.reason,
            verdict=before.verdict,
        )
        for ruling, before in zip(assessment.rulings, befores, strict=True)
    )


def _derive(invoice: Invoice, assessment: Assessment) -> None:
    document, orders = assessment.document, assessment.match.orders
    terms = (document.payment_terms, *(order.terms for order in orders), invoice.vendor.terms if invoice.vendor else "")
    invoice.due_date = document.due_date or next(filter(None, (due_date(invoice.issue_date, t) for t in terms)), None)
    invoice.currency = document.currency
    invoice.order_id = orders[0].id if orders else None
    invoice.credits_id = assessment.credited_id
    invoice.corrects_id = assessment.match.corrects.id if assessment.match.corrects else None
    invoice.governing_date = assessment.match.governing_date
    invoice.is_duplicate = bool(assessment.match.repeated)
    invoice.at_risk = exact(_at_risk(assessment), document.currency)


def _at_risk(assessment: Assessment) -> Decimal:
    """Findings overlap, so their sum is capped at the whole bill. Size alone puts nothing at risk."""
    stakes = [r.amount or ZERO for r in assessment.rulings if not r.covered and r.kind != FindingKind.OVER_LIMIT]
    net = sums.net_total(assessment.document, billed_things(assessment.document))
    return max(min(total(stakes), max([net, *stakes])), ZERO)
