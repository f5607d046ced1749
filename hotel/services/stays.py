"""What the front desk does to a stay. Each action looks again at what was promised."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db import transaction

from core import audit
from core.access import require
from core.editing import apply_changes
from core.errors import Conflict, Refusal
from core.models import User
from hotel.models import Policy, Room, Stay, Task
from hotel.selectors import find_room, find_stay, today
from hotel.services.consequences import Former, after_stays_changed
from hotel.services.locks import lock_hotel
from hotel.services.recheck import recheck

PERSONAL = {"guest", "email", "language"}


@dataclass(frozen=True)
class Changed:
    stay: Stay
    alerts: list[Task]  # promises that the change has put at risk; they stand, and the desk has a task for each


@transaction.atomic
def save_stay(*, stay_id: int | None = None, actor: User | None, now: datetime, **changes: Any) -> Changed:
    """Add a reservation, or edit its guest, dates or booked type. Its room and status have actions of their own."""
    require(actor, "hotel.change_stay" if stay_id else "hotel.add_stay")
    policy = lock_hotel()
    stay = find_stay(stay_id) if stay_id else Stay()
    if stay.erased_at and any(changes.get(name) for name in PERSONAL):
        raise Conflict("This guest's data has been erased, and cannot be entered again.", code="erased")
    before = {name: getattr(stay, name) for name in changes} if stay_id else {}
    changed = apply_changes(stay, changes)
    audit.record("stay.changed" if stay_id else "stay.added", stay, actor=actor, now=now, fields=[*changed])
    return _follow_up({stay: {name: before[name] for name in changed if name in before}}, policy, now, actor)


@transaction.atomic
def check_in(*, stay_id: int, actor: User | None, now: datetime) -> Changed:
    """A guest who turns up after midnight checks in like any other, and the dates stay."""
    policy, stay = _begin(stay_id, actor, Stay.Status.BOOKED)
    if not stay.arrival_date <= today(now) <= stay.departure_date:
        dates = f"{stay.arrival_date:%d %b} to {stay.departure_date:%d %b}"
        raise Conflict(f"{stay} is booked from {dates}. Change its dates first.", code="wrong_day")
    if stay.room is None:
        raise Conflict(f"{stay} has no room yet. Assign one first.", code="no_room")
    former = _set(stay, status=Stay.Status.IN_HOUSE, checked_in_at=now)
    _check_room(stay, stay.room)
    audit.record("stay.checked_in", stay, actor=actor, now=now, room=stay.room_id)
    return _follow_up({stay: former}, policy, now, actor)


@transaction.atomic
def check_out(*, stay_id: int, actor: User | None, now: datetime) -> Changed:
    """Leaving early frees the remaining nights."""
    policy, stay = _begin(stay_id, actor, Stay.Status.IN_HOUSE)
    last_day = max(stay.arrival_date, min(stay.departure_date, today(now)))
    former = _set(stay, status=Stay.Status.DEPARTED, checked_out_at=now, departure_date=last_day)
    audit.record("stay.checked_out", stay, actor=actor, now=now, room=stay.room_id)
    return _follow_up({stay: former}, policy, now, actor)


@transaction.atomic
def cancel_stay(*, stay_id: int, no_show: bool = False, actor: User | None, now: datetime) -> Changed:
    policy, stay = _begin(stay_id, actor, Stay.Status.BOOKED)
    former = _set(stay, status=Stay.Status.NO_SHOW if no_show else Stay.Status.CANCELLED)
    audit.record(f"stay.{stay.status}", stay, actor=actor, now=now)
    return _follow_up({stay: former}, policy, now, actor)


@transaction.atomic
def move_stay(*, stay_id: int, room: str, actor: User | None, now: datetime) -> Changed:
    """Assign a room, or move to another."""
    policy, stay = _begin(stay_id, actor, Stay.Status.BOOKED, Stay.Status.IN_HOUSE)
    target = find_room(room)
    if target == stay.room:
        raise Conflict(f"{stay} is in room {target} already.", code="same_room")
    return _rehouse({stay: target}, policy, now, actor)


@transaction.atomic
def swap_rooms(*, stay_id: int, other_id: int, actor: User | None, now: datetime) -> Changed:
    live = (Stay.Status.BOOKED, Stay.Status.IN_HOUSE)
    (policy, stay), (_, other) = _begin(stay_id, actor, *live), _begin(other_id, actor, *live)
    if stay.room is None or other.room is None or stay.room == other.room:
        raise Refusal("A swap needs two stays that are in different rooms.", code="nothing_to_swap")
    return _rehouse({stay: other.room, other: stay.room}, policy, now, actor)


def _begin(stay_id: int, actor: User | None, *statuses: Stay.Status) -> tuple[Policy, Stay]:
    require(actor, "hotel.change_stay")
    policy, stay = lock_hotel(), find_stay(stay_id)
    if stay.status not in statuses:
        needed = " or ".join(status.label.lower() for status in statuses)
        message = f"{stay} has the status {stay.get_status_display().lower()}, and this needs {needed}."
        raise Conflict(message, code="wrong_status")
    return policy, stay


def _set(stay: Stay, **values: Any) -> Former:
    former = {name: getattr(stay, name) for name, value in values.items() if getattr(stay, name) != value}
    for name in former:
        setattr(stay, name, values[name])
    stay.save(update_fields=[*former])
    return former


def _rehouse(moves: dict[Stay, Room], policy: Policy, now: datetime, actor: User | None) -> Changed:
    changes = {stay: _set(stay, room_id=room.pk) for stay, room in moves.items()}
    for stay, room in moves.items():
        _check_room(stay, room)
        audit.record("stay.moved", stay, actor=actor, now=now, previous=changes[stay]["room_id"], room=room.pk)
    return _follow_up(changes, policy, now, actor)


def _check_room(stay: Stay, room: Room) -> None:
    """The database would refuse an overlap too, but only at the commit, and without saying with whom."""
    if not room.in_service:
        raise Conflict(f"Room {room} is out of service.", code="out_of_service")
    others = Stay.objects.live().filter(room=room).exclude(pk=stay.pk)
    if other := others.on_nights_of(stay).first():
        nights = f"{other.arrival_date:%d %b} to {other.departure_date:%d %b}"
        raise Conflict(f"{other} has room {room} from {nights}.", code="room_taken")
    if stay.status == Stay.Status.IN_HOUSE and (other := others.filter(status=Stay.Status.IN_HOUSE).first()):
        raise Conflict(f"{other} is still in room {room}. Check that guest out first.", code="room_occupied")


def _follow_up(changes: dict[Stay, Former], policy: Policy, now: datetime, actor: User | None) -> Changed:
    after_stays_changed(changes, policy, now, actor)
    return Changed(next(iter(changes)), recheck(policy, now))
