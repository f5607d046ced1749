"""What the passing of time brings. No rule depends on it: it records and tells what is so already."""

from datetime import datetime, timedelta

from django.db import transaction

from core import audit
from hotel.models import Approval, Kind, Notice, Policy, Task
from hotel.services import events
from hotel.services.grants import end_approval, escalation_cause
from hotel.services.locks import lock_hotel
from hotel.services.notices import notify
from hotel.services.recheck import recheck
from hotel.services.worklist import tell_desk

WARNING = timedelta(minutes=30)


@transaction.atomic
def sweep(*, now: datetime) -> None:
    policy = lock_hotel()
    for approval in Approval.objects.filter(status=Approval.Status.PENDING).select_related("stay__room"):
        if approval.expires_at <= now:
            end_approval(approval, now)
        else:
            _press(approval, policy, now)
    recheck(policy, now)


def _press(approval: Approval, policy: Policy, now: datetime) -> None:
    """Nobody has decided: bring it to the desk, and warn the guest while there is still time to pack."""
    stay, checkout = approval.stay, approval.kind == Kind.CHECKOUT
    warn_at = (stay.moment_for(approval.kind, policy) if checkout else approval.expires_at) - WARNING
    escalate_at = min(approval.created_at + timedelta(minutes=policy.escalation_minutes), warn_at)
    if approval.escalated_at is None and now >= escalate_at:
        approval.escalated_at = now
        approval.save(update_fields=["escalated_at"])
        note = f"{approval} has had no decision. Find the duty manager."
        tell_desk(stay, Task.Topic.UNDECIDED, note, policy, now, escalation_cause(approval))
        audit.record("approval.escalated", approval, actor=None, now=now)
        events.approval_changed("escalated", approval, now)
    # A guest who asked later than that was told in the reply which time applies.
    if approval.created_at < warn_at <= now and not approval.notices.filter(kind=Notice.Kind.APPROVAL_WAITING).exists():
        notify(stay, Notice.Kind.APPROVAL_WAITING, now, approval=approval)
