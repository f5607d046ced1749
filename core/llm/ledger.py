"""The record of calls, and the two things read from it: the daily budget and the circuit breaker.

Both live in the database, so the web server and the worker stop and resume together.
"""

from datetime import datetime, timedelta
from itertools import takewhile
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet, Sum

from core import audit
from core.access import require
from core.editing import apply_changes
from core.llm.models import ModelCall, ModelSettings, Outcome
from core.models import User
from core.profile import hotel_zone

OUTAGES = (Outcome.TIMEOUT, Outcome.UNREACHABLE, Outcome.NO_CAPACITY, Outcome.SERVER_ERROR)
SET_UP_FAULTS = (Outcome.BAD_KEY, Outcome.NO_SUCH_MODEL)
OUTAGES_BEFORE_PAUSE = 3
FIRST_PAUSE = timedelta(seconds=30)
LONGEST_PAUSE = timedelta(minutes=8)
KEPT_FOR = timedelta(days=90)


def model_settings() -> ModelSettings:
    return ModelSettings.objects.first() or ModelSettings(id=1)


@transaction.atomic
def update_model_settings(*, actor: User | None, now: datetime, **changes: Any) -> ModelSettings:
    require(actor, "core.change_modelsettings")
    row, _ = ModelSettings.objects.select_for_update().get_or_create(id=1)
    audit.record("model_settings.changed", row, actor=actor, now=now, **apply_changes(row, changes))
    return row


def calls_today(now: datetime) -> QuerySet[ModelCall]:
    midnight = now.astimezone(hotel_zone()).replace(hour=0, minute=0, second=0, microsecond=0)
    return ModelCall.objects.filter(called_at__gte=midnight)


def tokens_today(now: datetime) -> int:
    return calls_today(now).aggregate(spent=Sum(F("prompt_tokens") + F("completion_tokens"), default=0))["spent"]


def last_call() -> ModelCall | None:
    return ModelCall.objects.order_by("id").last()


def pausing_call(now: datetime) -> ModelCall | None:
    """The failure for which calls are paused. The first call after the pause tests the service again."""
    last = last_call()
    return last if last and last.paused_until and last.paused_until > now else None


def obstacle(now: datetime) -> Outcome | None:
    if pausing_call(now):
        return Outcome.PAUSED
    return Outcome.OVER_BUDGET if tokens_today(now) >= model_settings().daily_tokens else None


def record(call: ModelCall, *, retry_after: float | None, now: datetime) -> None:
    pause = _pause_after(Outcome(call.outcome), retry_after)
    call.paused_until = now + min(pause, LONGEST_PAUSE) if pause else None
    call.save()


def forget_old_calls(now: datetime) -> None:
    ModelCall.objects.filter(called_at__lt=now - KEPT_FOR).delete()


def _pause_after(outcome: Outcome, retry_after: float | None) -> timedelta | None:
    if outcome is Outcome.RATE_LIMITED:
        return FIRST_PAUSE if retry_after is None else timedelta(seconds=retry_after)
    if outcome in SET_UP_FAULTS:
        return 2 * FIRST_PAUSE
    if outcome not in OUTAGES:
        return None
    earlier = ModelCall.objects.order_by("-id").values_list("outcome", flat=True)[:8]
    surplus = 1 + len(list(takewhile(OUTAGES.__contains__, earlier))) - OUTAGES_BEFORE_PAUSE
    return FIRST_PAUSE * 2**surplus if surplus >= 0 else None
