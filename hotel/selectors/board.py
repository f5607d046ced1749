"""One day of the hotel: for each room, who leaves, when it is cleaned and who comes."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, datetime
from enum import StrEnum

from core.profile import hotel_zone
from hotel.models import Approval, Kind, Policy, Room, Stay, Task
from hotel.models.stays import LIVE
from hotel.rules.clock import DAY, minutes, minutes_into
from hotel.selectors.rooms import rooms_in_order
from hotel.selectors.stays import policy


class Part(StrEnum):
    STAYOVER = "stayover"
    DEPARTURE = "departure"
    CLEANING = "cleaning"
    ARRIVAL = "arrival"
    REQUEST = "request"  # time that a manager has yet to decide on


@dataclass(frozen=True)
class Span:
    part: Part
    stay: Stay
    start: int  # minutes into the day
    end: int
    granted: bool = False
    done: bool = False  # checked out, cleaned or checked in


@dataclass
class Lane:
    """A room, or a stay that has none yet."""

    room: Room | None
    room_type: str
    spans: list[Span] = field(default_factory=list)
    no_cleaning: bool = False  # the guest wants none that day

    @property
    def expected_at(self) -> datetime | None:
        """When a guest who has told us of a late arrival will come."""
        arriving = (span.stay for span in self.spans if span.part is Part.ARRIVAL and not span.done)
        return next((stay.expected_at for stay in arriving), None)

    @property
    def minutes_late(self) -> int:
        """By how much the cleaning runs into the arrival."""
        ready = max((span.end for span in self.spans if span.part is Part.CLEANING and not span.done), default=0)
        due = min((span.start for span in self.spans if span.part is Part.ARRIVAL and not span.done), default=DAY)
        return max(0, ready - due)


def day_board(day: date, now: datetime) -> list[Lane]:
    """Stays that arrive or leave with no room come first, then every room."""
    rules = policy()
    stays = Stay.objects.with_rooms().filter(
        arrival_date__lte=day, departure_date__gte=day, status__in=(*LIVE, Stay.Status.DEPARTED)
    )
    requests = defaultdict(list)
    for approval in Approval.objects.pending(now).filter(stay__in=stays):
        requests[approval.stay_id].append(approval)
    turnovers = Task.objects.filter(stay__in=stays, topic=Task.Topic.TURNOVER, status=Task.Status.DONE)
    cleaned = set(turnovers.values_list("stay", "room"))
    rooms = {room.pk: Lane(room, room.room_type.name) for room in rooms_in_order()}
    roomless = []
    for stay in stays.order_by("arrival_date", "id"):
        spans = _spans(stay, day, rules, cleaned=(stay.pk, stay.room_id) in cleaned)
        spans += [_request(stay, row, rules) for row in requests[stay.pk] if stay.day_for(row.kind) == day]
        if stay.room_id:
            rooms[stay.room_id].spans += spans
            rooms[stay.room_id].no_cleaning |= stay.no_cleaning_on == day and stay.is_live
        elif spans and day in (stay.arrival_date, stay.departure_date):
            roomless.append(Lane(None, stay.room_type.name, spans))
    return [*roomless, *rooms.values()]


def _spans(stay: Stay, day: date, rules: Policy, *, cleaned: bool) -> list[Span]:
    gone = stay.status == Stay.Status.DEPARTED
    left = minutes_into(day, stay.checked_out_at, hotel_zone()) if gone and stay.checked_out_at else None
    if left is not None and left < 0:
        return []
    if stay.arrival_date == day:
        arrives = minutes(stay.time_for(Kind.CHECKIN, rules))
        if stay.checked_in_at:
            arrives = min(arrives, max(0, minutes_into(day, stay.checked_in_at, hotel_zone())))
        until = DAY if left is None else min(DAY, max(left, arrives))
        return [Span(Part.ARRIVAL, stay, arrives, until, bool(stay.granted_checkin), stay.status != Stay.Status.BOOKED)]
    if stay.departure_date > day and (left is None or left >= DAY):
        return [Span(Part.STAYOVER, stay, 0, DAY)]
    leaves = minutes(stay.time_for(Kind.CHECKOUT, rules)) if left is None or left >= DAY else left
    ready = min(DAY, leaves + stay.actual_room_type.turnover(rules))
    return [
        Span(Part.DEPARTURE, stay, 0, leaves, bool(stay.granted_checkout), gone),
        Span(Part.CLEANING, stay, leaves, ready, done=cleaned),
    ]


def _request(stay: Stay, approval: Approval, rules: Policy) -> Span:
    start, end = sorted((minutes(stay.time_for(approval.kind, rules)), minutes(approval.requested_time)))
    return Span(Part.REQUEST, stay, start, end)
