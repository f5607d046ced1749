"""Copies what the rows say into a receipt. Receipts hold codes, times and amounts, never a guest's words."""

from datetime import time
from decimal import Decimal
from typing import Any

from conversations.agent import Done
from core.profile import profile
from hotel.agent.wording import hhmm, stamp
from hotel.models import Approval, Offer, Stay, Task
from hotel.services.outcomes import Result, TaskOutcome, TimeOutcome


def price(amount: Decimal) -> str:
    return f"{amount:.2f} {profile().currency}" if amount else ""


def time_facts(
    stay: Stay, kind: str, current: time, requested: time | None, offer: Offer | None, **more: Any
) -> dict[str, Any]:
    """`time` is always the time in force."""
    facts = {"time": hhmm(current), "day": stay.day_for(kind).isoformat(), "requested": requested and hhmm(requested)}
    if offer:
        more["offer"] = {
            "id": offer.pk,
            "time": hhmm(offer.time),
            "fee": price(offer.fee),
            "needs_manager": offer.needs_manager and not offer.made_by_id,
        }
    return {name: value for name, value in (facts | more).items() if value}


def time_receipt(outcome: TimeOutcome) -> Done:
    facts = time_facts(
        outcome.stay,
        outcome.kind,
        outcome.current,
        outcome.requested,
        outcome.offer,
        reason=outcome.reason and outcome.reason.value,
        fee=price(outcome.fee),
        fee_voided=outcome.fee_voided,
        pending=_time_of(outcome.approval),
        withdrawn=_time_of(outcome.withdrawn),
        opens_on=outcome.opens_on and outcome.opens_on.isoformat(),
    )
    return Done(outcome.kind.value, outcome.result.value, _time_target(outcome), facts)


def task_receipt(outcome: TaskOutcome, kind: str = "", **facts: Any) -> Done:
    if outcome.task is None:
        return Done(kind, outcome.result.value, facts=facts)
    return receipt_for_task(outcome.task, outcome.result.value, **facts)


def receipt_for_task(task: Task, status: str, **facts: Any) -> Done:
    facts |= {"at": stamp(task.wanted_at)} if task.wanted_at else {}
    return Done(str(task.kind), status, f"task:{task.pk}", {"state": str(task.status), "items": task.items, **facts})


def _time_of(approval: Approval | None) -> str:
    return hhmm(approval.requested_time) if approval else ""


def _time_target(outcome: TimeOutcome) -> str:
    if outcome.result in (Result.GRANTED, Result.SHORTENED, Result.RELEASED):
        return outcome.kind.value
    if outcome.result in (Result.PENDING, Result.ALREADY_PENDING) and outcome.approval:
        return f"approval:{outcome.approval.pk}"
    if outcome.result is Result.WITHDRAWN and outcome.withdrawn:
        return f"approval:{outcome.withdrawn.pk}"
    return f"offer:{outcome.offer.pk}" if outcome.offer else ""
