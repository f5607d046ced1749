"""What a guest tells us about their stay that is no task: no cleaning on a day, a late arrival."""

from collections.abc import Mapping
from datetime import date, datetime

from django.db import transaction

from core import audit
from core.errors import Refusal
from hotel import selectors
from hotel.models import Stay, Task
from hotel.selectors import today
from hotel.services.locks import lock_hotel


@transaction.atomic(savepoint=False)
def decline_cleaning(*, stay_id: int, day: date, now: datetime) -> Stay:
    """The cleaning after a departure is not affected."""
    lock_hotel()
    stay = selectors.find_stay(stay_id)
    if not stay.is_live:
        raise Refusal("The stay has ended.", code="stay_over")
    _mark(stay, now, no_cleaning_on=day)
    return stay


def follow_request(stay: Stay, items: Mapping[str, int], wanted_at: datetime | None, now: datetime) -> None:
    """The caller holds the lock."""
    if "cleaning" in items and stay.no_cleaning_on == today(wanted_at or now):
        _mark(stay, now, no_cleaning_on=None)
    if "late_arrival" in items and wanted_at and stay.status == Stay.Status.BOOKED:
        _mark(stay, now, expected_at=wanted_at)


def follow_cancellation(task: Task, now: datetime) -> None:
    if "late_arrival" in task.quantities and task.stay and task.stay.expected_at:
        _mark(task.stay, now, expected_at=None)


def _mark(stay: Stay, now: datetime, **marks: date | None) -> None:
    for name, mark in marks.items():
        setattr(stay, name, mark)
    stay.save(update_fields=list(marks))
    audit.record("stay.marked", stay, actor=None, now=now, **{name: str(mark or "") for name, mark in marks.items()})
