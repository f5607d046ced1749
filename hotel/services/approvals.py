"""A manager's decisions."""

from datetime import datetime, time

from django.db import transaction

from core import audit
from core.access import require
from core.errors import Conflict, Missing, Refusal
from core.models import User
from core.profile import hotel_zone
from hotel.models import Approval, Kind, Notice, Offer, Stay
from hotel.rules.times import Verdict
from hotel.selectors import find_stay
from hotel.selectors.situation import Situation, situation
from hotel.services import events
from hotel.services.grants import call_off_escalation, forget_offers, post_fee, set_grant, void_fees
from hotel.services.locks import lock_hotel
from hotel.services.notices import notify
from hotel.services.offers import make_offer, remember_wish
from hotel.services.recheck import recheck

ALLOWED = (Verdict.GRANT, Verdict.MANAGER)


@transaction.atomic
def decide_approval(
    *, approval_id: int, decision: str, manager: User, now: datetime, note: str = "", offer_time: time | None = None
) -> Approval:
    """Record the decision, and move the time only if the rule still allows it.

    A rejection may name another time, which the guest gets as an offer that needs no second approval.
    """
    require(manager, "hotel.decide_approval")
    if offer_time is not None and decision != Approval.Decision.REJECT:
        raise Refusal("Another time can be offered only with a rejection.", code="offer_needs_rejection")
    policy = lock_hotel()
    approval = _pending_approval(approval_id, now)
    at = situation(approval.stay, approval.kind, policy, now).for_manager()
    approval.decision, approval.decided_by, approval.decided_at, approval.note = decision, manager, now, note
    forget_offers(at.stay, at.kind)
    offer = None
    if decision == Approval.Decision.APPROVE:
        _apply(approval, at)
    else:
        approval.status, approval.circumstances = Approval.Status.REJECTED, at.circumstances
        if offer_time is not None:
            offer = _offer_instead(approval, at, offer_time)
    approval.save()
    audit.record("approval.decided", approval, actor=manager, now=now, decision=decision, status=approval.status)
    events.approval_changed("decided", approval, now)
    call_off_escalation(approval, now)
    notify(at.stay, Notice.Kind(f"approval_{approval.status}"), now, approval=approval, offer=offer)
    return approval


def _pending_approval(approval_id: int, now: datetime) -> Approval:
    approvals = Approval.objects.select_related("stay__room__room_type", "stay__room_type", "decided_by")
    approval = approvals.filter(pk=approval_id).first()
    if approval is None:
        raise Missing("There is no such approval.")
    status = approval.status_at(now)
    if status == Approval.Status.PENDING:
        return approval
    if approval.decided_by and approval.decided_at:
        verb = "approved" if approval.decision == Approval.Decision.APPROVE else "rejected"
        message = f"{approval.decided_by} already {verb} this at {approval.decided_at.astimezone(hotel_zone()):%H:%M}."
    elif status == Approval.Status.EXPIRED:
        message = f"This request expired at {approval.requested_time:%H:%M}."
    else:
        message = "This request has been withdrawn."
    decided_by = approval.decided_by.get_username() if approval.decided_by else None
    raise Conflict(message, code="not_pending", details={"status": status, "decided_by": decided_by})


def _apply(approval: Approval, at: Situation) -> None:
    # The hotel has moved on since the guest asked.
    ruling = at.rule_on(approval.requested_time)
    if ruling.verdict is Verdict.REFUSE:
        approval.status, approval.reason = Approval.Status.STALE, ruling.reason
        remember_wish(at, approval.requested_time, ruling.reason)
        return
    approval.status = Approval.Status.APPLIED
    approval.fee = min(approval.fee, ruling.fee)
    post_fee(at.stay, at.kind, approval.fee, at.now)
    if ruling.verdict in ALLOWED:  # otherwise the ordinary time has come to cover it
        set_grant(
            at.stay, at.kind, approval.requested_time, at.policy, at.now, actor=approval.decided_by, why="approved"
        )


def _offer_instead(approval: Approval, at: Situation, clock: time) -> Offer:
    clock = clock.replace(second=0, microsecond=0)
    if clock == approval.requested_time:
        raise Refusal("That is the time asked for. Approve the request instead.", code="same_time")
    ruling = at.rule_on(clock)
    if ruling.verdict not in ALLOWED:
        raise Refusal(f"{clock:%H:%M} cannot be offered. {ruling.reason.label}.", code=ruling.reason.value)
    return make_offer(at, clock, Offer.Origin.MANAGER, approval.decided_by)


@transaction.atomic
def revoke_grant(*, stay_id: int, kind: str, manager: User, now: datetime) -> Stay:
    """Take back a promised time. The fee is voided and the guest is told."""
    require(manager, "hotel.revoke_grant")
    policy, stay, kind = lock_hotel(), find_stay(stay_id), Kind(kind)
    promised = stay.granted(kind)
    used = not stay.is_live or (kind is Kind.CHECKIN and stay.status == Stay.Status.IN_HOUSE)
    if promised is None or used:
        raise Conflict(f"{stay} has no {kind.label.lower()} to revoke.", code="no_grant")
    forget_offers(stay, kind)
    void_fees(stay, kind, now, manager)
    set_grant(stay, kind, None, policy, now, actor=manager, why="revoked")
    notify(stay, Notice.Kind.GRANT_REVOKED, now, time_kind=kind, time=promised)
    recheck(policy, now, [stay.actual_room_type.pk])
    return stay
