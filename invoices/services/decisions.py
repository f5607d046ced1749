"""People's decisions, and taking them back."""

from collections.abc import Collection, Sequence
from datetime import datetime, time

from django.db import transaction
from django.db.models import Q

from core import audit
from core.access import holders, require
from core.errors import Conflict, Forbidden, Refusal
from core.models import AuditEntry, User
from core.profile import hotel_zone
from invoices.models import (
    HOLDS,
    Decision,
    EvidenceKind,
    Finding,
    FindingKind,
    Invoice,
    Outcome,
    Sample,
    Source,
    Status,
    Verdict,
)
from invoices.models.invoices import ONCE_APPROVED, UNDECIDED, VOID
from invoices.rules.blame import blamed
from invoices.rules.keys import detail_key
from invoices.rules.limits import excess
from invoices.rules.vocabulary import COVERED
from invoices.selectors.assessment import assess_invoice
from invoices.selectors.controls import exchange_for
from invoices.services import memories
from invoices.services.billed_prices import record_prices
from invoices.services.events import announce
from invoices.services.locking import existing, lock_invoice
from invoices.services.reviews import request_reviews, review_locked
from memory.services import retain_many, withdraw

DECIDE = "invoices.decide_invoice"
LONGEST_REASON = 2000
STATUS_AFTER: dict[str, Status] = {
    Outcome.APPROVE: Status.APPROVED,
    Outcome.REJECT: Status.REJECTED,
    Outcome.ESCALATE: Status.ESCALATED,
}


@transaction.atomic
def decide(
    *,
    invoice_id: int,
    outcome: str,
    reason: str,
    once: bool = False,
    finding_ids: Collection[int] | None = None,
    review_id: int | None = None,
    actor: User | None,
    now: datetime,
) -> Invoice:
    """Record the decision with a verdict on each finding that it is about, and retain it.

    An approval is about every finding. `finding_ids` says which ones a rejection or escalation is about.
    `review_id` is the review that the person saw: if a newer one has news for them, they must look again.
    """
    if outcome not in STATUS_AFTER:
        raise Refusal("The decision must be approve, reject or escalate.", code="invalid")
    require(actor, "invoices.escalate_invoice" if outcome == Outcome.ESCALATE else DECIDE)
    invoice = lock_invoice(invoice_id)
    _require_undecided(invoice)
    if invoice.review_id is None:
        raise Conflict(f"{invoice} came in a long file, and has not been reviewed yet.", code="not_reviewed")
    if review_id is not None and review_id != invoice.review_id and _has_news_since(invoice, review_id):
        raise Conflict("The invoice has been reviewed again since you opened it. Look at it again.", code="changed")
    findings, approving = list(invoice.findings.all()), outcome == Outcome.APPROVE
    if approving:
        _require_approvable(invoice, findings)
    decision = Decision.objects.create(
        invoice=invoice,
        review_id=invoice.review_id,
        outcome=outcome,
        reason=_checked(reason, needed=bool(findings) or not approving),
        once=once and approving,
        decided_by=actor,
        decided_by_name=str(actor or ""),
        decided_at=now,
        self_approved=approving and actor is not None and _may_approve(invoice, actor),
    )
    judged = findings if approving else _objected_to(findings, finding_ids)
    Finding.objects.filter(id__in=[finding.id for finding in judged]).update(verdict=outcome)
    verdicts = Verdict.objects.bulk_create(verdict_on(finding, decision) for finding in judged if invoice.vendor_id)
    invoice.status, invoice.review_due_at = STATUS_AFTER[outcome], None
    invoice.decided_at = None if outcome == Outcome.ESCALATE else now
    replaces_earlier = invoice.is_duplicate and approving
    invoice.is_duplicate &= not approving
    invoice.save()
    if approving:
        record_prices(invoice)
    retain_many(memories.decision_notes(decision, verdicts, clean=not findings), now=now)
    facts = {"decision": decision.id, "outcome": outcome, "self_approved": decision.self_approved}
    audit.record("invoice.decided", invoice, actor=actor, now=now, **facts)
    announce("invoice.decided", invoice, now=now, decision=outcome)
    if approving and invoice.corrects and invoice.corrects.status not in VOID:
        _replace(invoice.corrects, by=invoice, actor=actor, now=now)
    if replaces_earlier or invoice.corrects_id or invoice.corrects_core:
        # The copy that still waits is now the duplicate, and must not be approved as if it were alone.
        request_reviews(Q(vendor_id=invoice.vendor_id), now=now)
    elif approving and _bills_without_orders(invoice):
        # It may be the second approval, agree a price or widen the usual range.
        request_reviews(Q(vendor_id=invoice.vendor_id), now=now)
    elif bearing := _bearing_on(invoice, judged, frees=outcome == Outcome.REJECT or (approving and invoice.is_credit)):
        request_reviews(bearing & ~Q(id=invoice.id), now=now)
    return invoice


@transaction.atomic
def withdraw_decision(*, decision_id: int, reason: str, actor: User | None, now: datetime) -> Decision:
    """It stops being a precedent. The invoice waits for a person again, unless it is history or was exported."""
    require(actor, DECIDE)
    invoice = lock_invoice(existing(Decision.objects.all(), decision_id).invoice_id)
    decision = invoice.decisions.get(id=decision_id)
    if decision.withdrawn_at:
        raise Conflict("This decision has already been withdrawn.", code="withdrawn")
    require_not_replaced(invoice)
    _withdraw(decision, _checked(reason), actor, now)
    paid = invoice.source == Source.HISTORY or invoice.batch_id
    if not paid and invoice.status == STATUS_AFTER[decision.outcome]:
        _back_to_waiting(invoice, actor, now)
        review_locked(invoice, now=now)
    request_reviews(Q(vendor_id=invoice.vendor_id, review__evidence__decision=decision), now=now)
    return decision


@transaction.atomic
def reopen(*, invoice_id: int, reason: str, actor: User | None, now: datetime) -> Invoice:
    """Undo an automatic approval, so that a person decides."""
    require(actor, DECIDE)
    invoice = lock_invoice(invoice_id)
    require_not_replaced(invoice)
    if not invoice.automatic:
        raise Conflict(f"{invoice} does not stand approved automatically.", code="not_automatic")
    if invoice.batch_id:
        raise Conflict(f"{invoice} has been exported for payment. Ask the vendor for a credit note.", code="exported")
    void_approval(invoice, reason=_checked(reason), actor=actor, now=now)
    review_locked(invoice, now=now)
    return invoice


def void_approval(invoice: Invoice, *, reason: str, actor: User | None, now: datetime) -> None:
    """Take back a locked invoice's approval, whoever gave it. The caller reviews it again."""
    for decision in invoice.decisions.filter(outcome=Outcome.APPROVE, withdrawn_at=None):
        _withdraw(decision, reason, actor, now)
    withdraw(memories.automatic_source(invoice), now=now)
    audit.record("invoice.approval_voided", invoice, actor=actor, now=now, automatic=invoice.automatic, reason=reason)
    _back_to_waiting(invoice, actor, now)


@transaction.atomic
def discard(*, invoice_id: int, reason: str, actor: User | None, now: datetime) -> Invoice:
    """Take an accidental upload out of the books. It bills nothing, repeats nothing and counts in no figure."""
    require(actor, "invoices.change_invoice")
    invoice, reason = lock_invoice(invoice_id), _checked(reason)
    if invoice.batch_id:
        raise Conflict(f"{invoice} has been exported for payment. Ask the vendor for a credit note.", code="exported")
    if not invoice.is_automatic:
        _require_undecided(invoice)
    # A clerk could otherwise shake off a person's doubt by discarding the bill and uploading it again.
    if invoice.reopened or invoice.decisions.exists():
        require(actor, DECIDE)
    withdraw_all(invoice, reason=reason, actor=actor, now=now)
    withdraw(memories.automatic_source(invoice), now=now)
    Sample.objects.filter(invoice=invoice, result=Sample.Result.PENDING).delete()
    invoice.status, invoice.automatic, invoice.decided_at, invoice.review_due_at = Status.DISCARDED, False, None, None
    invoice.save()
    audit.record("invoice.discarded", invoice, actor=actor, now=now, reason=reason)
    announce("invoice.discarded", invoice, now=now)
    request_reviews(Q(vendor_id=invoice.vendor_id) | Q(review__evidence__invoice=invoice), now=now)
    return invoice


def withdraw_all(invoice: Invoice, *, reason: str, actor: User | None, now: datetime) -> None:
    for decision in invoice.decisions.filter(withdrawn_at=None):
        _withdraw(decision, reason, actor, now)


def require_not_replaced(invoice: Invoice) -> None:
    if invoice.status == Status.REPLACED:
        raise Conflict(f"A correction has replaced {invoice}. Withdraw that one's approval first.", code="replaced")


def _replace(original: Invoice, *, by: Invoice, actor: User | None, now: datetime) -> None:
    """Its verdicts rest, or one bill and its correction would be two precedents."""
    original.status, original.review_due_at = Status.REPLACED, None
    original.save(update_fields=["status", "review_due_at"])
    Verdict.objects.filter(decision__invoice=original, outcome=Outcome.APPROVE).update(standing=False)
    audit.record("invoice.replaced", original, actor=actor, now=now, correction=by.id)
    announce("invoice.replaced", original, now=now, correction=by.id)
    if original.corrects and original.corrects.status not in VOID:
        _replace(original.corrects, by=by, actor=actor, now=now)


def _restore(original: Invoice, actor: User | None, now: datetime) -> None:
    """Its correction no longer stands. If it was paid it stays so; otherwise a person decides between the two."""
    audit.record("invoice.restored", original, actor=actor, now=now)
    if original.batch_id or original.source == Source.HISTORY:
        original.status = Status.APPROVED if original.decided_at else Status.ESCALATED
        original.save(update_fields=["status"])
        Verdict.objects.filter(decision__invoice=original, decision__withdrawn_at=None).update(standing=True)
        return
    if original.decided_at:
        original.status = Status.APPROVED
        void_approval(original, reason="The approval of its correction was withdrawn.", actor=actor, now=now)
    else:
        _back_to_waiting(original, actor, now)
    review_locked(original, now=now)


def _bearing_on(invoice: Invoice, judged: Sequence[Finding], *, frees: bool) -> Q:
    """The invoices whose review a decision may change: by a precedent or an objection, or by what it frees."""
    bearing = Q()
    if kinds := {finding.kind for finding in judged} - HOLDS:
        bearing |= Q(vendor_id=invoice.vendor_id, findings__kind__in=kinds)
    if frees:
        bearing |= _sharing_orders(invoice) | Q(vendor_id=invoice.vendor_id, review__evidence__invoice=invoice)
    return bearing


def _has_news_since(invoice: Invoice, review_id: int) -> bool:
    """False only where the review that the person saw is behind on nothing but other approvals."""
    seen, latest = invoice.reviews.filter(id=review_id).first(), invoice.review
    if seen is None or latest is None:
        return True
    if _bills_without_orders(invoice) and invoice.order_id is None:
        # Each approval reviews the vendor's next bill again, often while the same person is reading it.
        before, after = ({(r.kind, r.detail, r.amount, r.cover) for r in each.rulings} for each in (seen, latest))
        changed = any(cover not in COVERED for *_, cover in after - before)
    else:
        found = [[(r.kind, r.text, r.amount, r.cover) for r in review.rulings] for review in (seen, latest)]
        changed = seen.rulings == latest.rulings or seen.comparisons != latest.comparisons or found[0] != found[1]
    edits = AuditEntry.objects.filter(
        target_type=Invoice._meta.label_lower, target_id=invoice.id, action="invoice.edited"
    )
    warnings = latest.evidence.filter(kind__in=[EvidenceKind.TERM, EvidenceKind.OBJECTION])
    return (
        changed
        or edits.filter(at__gt=seen.reviewed_at).exists()
        or warnings.exclude(text__in=seen.evidence.values("text")).exists()
    )


def _bills_without_orders(invoice: Invoice) -> bool:
    return invoice.vendor is not None and not invoice.vendor.needs_order


def _sharing_orders(invoice: Invoice) -> Q:
    """The invoices that bill the same order lines."""
    lines = list(invoice.allocations.values_list("order_line_id", flat=True))
    return Q(allocations__order_line__in=lines)


def verdict_on(finding: Finding, decision: Decision) -> Verdict:
    invoice = decision.invoice
    assert invoice.vendor_id is not None
    return Verdict(
        decision=decision,
        vendor_id=invoice.vendor_id,
        kind=finding.kind,
        detail=finding.detail,
        detail_key=detail_key(finding.kind, finding.detail),
        amount=finding.amount,
        percent=finding.percent,
        currency=invoice.currency,
        outcome=decision.outcome,
        once=decision.outcome == Outcome.APPROVE and (decision.once or finding.unmeasured),
        invoice_date=invoice.issue_date,
        given_at=max(decision.decided_at, datetime.combine(invoice.issue_date, time.min, hotel_zone())),
        standing=decision.withdrawn_at is None,
    )


def _require_undecided(invoice: Invoice) -> None:
    if invoice.source == Source.HISTORY:
        raise Conflict("This is imported history. Correct it in the file, and import that again.", code="history")
    if invoice.status in (Status.REPLACED, Status.DISCARDED):
        raise Conflict(f"{invoice} has been {invoice.get_status_display().lower()}.", code="decided")
    if invoice.status not in UNDECIDED:
        last = invoice.decisions.filter(withdrawn_at=None).last()
        by = f"by {last.decided_by_name or 'the operator'}" if last and not invoice.automatic else "automatically"
        raise Conflict(f"{invoice} was already {invoice.status} {by}.", code="decided")


def _require_approvable(invoice: Invoice, findings: Sequence[Finding]) -> None:
    if invoice.stated.unconfirmed:
        # It has no lines yet, so it would be paid without using up its order.
        raise Conflict("Nobody has checked what was read from the page. Confirm its figures first.", code="unconfirmed")
    # The worker may be behind or down, and nobody should approve in ignorance of a new term, copy or correction.
    seen, present = {(finding.kind, finding.amount, finding.cover) for finding in findings}, assess_invoice(invoice)
    news = [r for r in present.rulings if not r.covered and (r.kind, r.amount, r.cover) not in seen]
    # Later bills use up its order and are judged for that themselves, so only a hold is news unless a review is due.
    news = [r for r in news if invoice.review_due_at or r.kind in (FindingKind.DUPLICATE, FindingKind.DOCUMENT_TYPE)]
    if news or (present.match.corrects.id if present.match.corrects else None) != invoice.corrects_id:
        raise Conflict("The books have changed since its review. Review it again first.", code="changed")


def _checked(reason: str, *, needed: bool = True) -> str:
    if needed and not reason.strip():
        raise Refusal("Give a reason. It is what the next reviewer will read.", code="invalid")
    if len(reason) > LONGEST_REASON:
        raise Refusal(f"The reason is longer than {LONGEST_REASON:,} characters.", code="invalid")
    return reason.strip()


def _may_approve(invoice: Invoice, actor: User) -> bool:
    """Refuse, or say whether this is a self-approval, which is allowed only where nobody else could approve."""
    if actor.approval_limit is not None:
        larger, exchange = max(invoice.total, abs(invoice.payable)), exchange_for(invoice.currency)
        if over := excess(larger, invoice.currency, actor.approval_limit, "your approval limit", exchange):
            raise Forbidden(f"{over} Escalate it.", code="approval_limit")
    editors = set(invoice.editors.values_list("id", flat=True))
    if actor.id != invoice.entered_by_id and actor.id not in editors:
        return False
    # Whoever entered it yields to any other approver; an editor only to one who had no hand in it.
    involved = {actor.id} if actor.id == invoice.entered_by_id else editors | {invoice.entered_by_id or actor.id}
    if holders(DECIDE).exclude(id__in=involved).exists():
        raise Forbidden("You entered or edited this invoice, so someone else must approve it.", code="own_invoice")
    return True


def _objected_to(findings: Sequence[Finding], finding_ids: Collection[int] | None) -> list[Finding]:
    if finding_ids is None:
        marks = blamed([(finding.kind, finding.cover) for finding in findings])
        return [finding for finding, mark in zip(findings, marks, strict=True) if mark]
    if strangers := set(finding_ids) - {finding.id for finding in findings}:
        raise Conflict(f"The latest review has no finding {min(strangers)}. Look at it again.", code="changed")
    return [finding for finding in findings if finding.id in finding_ids]


def _withdraw(decision: Decision, reason: str, actor: User | None, now: datetime) -> None:
    decision.withdrawn_by, decision.withdrawn_at, decision.withdrawal_reason = actor, now, reason
    decision.save()
    decision.verdicts.update(standing=False)
    kinds = decision.verdicts.values("kind")
    Finding.objects.filter(invoice_id=decision.invoice_id, kind__in=kinds, verdict=decision.outcome).update(verdict="")
    withdraw(*memories.decision_sources(decision), now=now)
    audit.record("decision.withdrawn", decision, actor=actor, now=now, invoice=decision.invoice_id)


def _back_to_waiting(invoice: Invoice, actor: User | None, now: datetime) -> None:
    escalated = invoice.decisions.filter(outcome=Outcome.ESCALATE, withdrawn_at=None).exists()
    invoice.status = Status.ESCALATED if escalated else Status.NEEDS_REVIEW
    invoice.automatic, invoice.decided_at, invoice.reopened = False, None, True
    announce("invoice.reopened", invoice, now=now)
    invoice.save(update_fields=["status", "automatic", "decided_at", "reopened"])
    original = Invoice.objects.filter(corrections=invoice, status=Status.REPLACED).first()
    if original and not original.corrections.filter(status__in=ONCE_APPROVED).exists():
        _restore(original, actor, now)
    if invoice.is_credit or invoice.corrects_id:
        request_reviews(_sharing_orders(invoice) & ~Q(id=invoice.id), now=now)
