"""Reads the day plans that the occupancy rule works on."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date, datetime

from django.db.models import Q
from django.db.models.functions import Coalesce

from core.profile import hotel_zone
from hotel.models import Kind, Policy, Room, Stay
from hotel.models.stays import LIVE
from hotel.rules.clock import minutes, minutes_into, next_quarter
from hotel.rules.occupancy import DayPlan, Use

_TIMES = ("arrival_date", "departure_date", "arrival_time", "granted_checkin", "granted_checkout", "checked_out_at")


class Plans:
    """The plans for some stays' departures or arrivals, in at most two queries however many there are.

    With `overstays`, a guest still in the room after their checkout time is taken to leave no sooner than now.
    """

    def __init__(
        self, about: Iterable[tuple[Stay, str]], policy: Policy, now: datetime, *, overstays: bool = True
    ) -> None:
        self._policy, self._now, self._overstays, self._zone = policy, now, overstays, hotel_zone()
        wanted = {(stay.day_for(kind), stay.actual_room_type) for stay, kind in about}
        self._plans: dict[tuple[date, int], DayPlan] = {}
        if not wanted:
            return
        type_ids = {room_type.pk for _, room_type in wanted}
        stays = _stays_by_type({day for day, _ in wanted}, type_ids)
        rooms: dict[int, set[int]] = defaultdict(set)
        if any(not stay.room or not stay.room.in_service for some in stays.values() for stay in some):
            # Other rooms matter only where somebody still needs one.
            in_service = Room.objects.filter(room_type__in=type_ids, status=Room.Status.IN_SERVICE)
            for type_id, room_id in in_service.values_list("room_type", "id"):
                rooms[type_id].add(room_id)
        else:
            for type_id, some in stays.items():
                rooms[type_id] = {stay.room_id for stay in some if stay.room_id}
        for day, room_type in wanted:
            uses = tuple(use for stay in stays[room_type.pk] if (use := self._use(stay, day)))
            self._plans[day, room_type.pk] = DayPlan(room_type.turnover(policy), frozenset(rooms[room_type.pk]), uses)

    def plan(self, stay: Stay, kind: str) -> DayPlan:
        return self._plans[stay.day_for(kind), stay.actual_room_type.pk]

    def room_limit(self, stay: Stay, kind: str) -> int | None:
        """The latest checkout, or the earliest check-in, that the room allows. None if nothing limits it."""
        plan = self.plan(stay, kind)
        if kind == Kind.CHECKIN:
            return plan.ready_at(stay.pk, stay.room_id, minutes(stay.standard_time(kind, self._policy))) or None
        needed = plan.needed_at(stay.pk, stay.room_id)
        return None if needed is None else needed - plan.turnover

    def _use(self, stay: Stay, day: date) -> Use | None:
        if not stay.arrival_date <= day <= stay.departure_date:
            return None
        now = minutes_into(day, self._now, self._zone)
        in_house = stay.status == Stay.Status.IN_HOUSE
        if stay.is_live and stay.arrival_date == day:
            arrives = minutes(stay.time_for(Kind.CHECKIN, self._policy))
            return Use(stay.pk, stay.room_id, arrives=min(arrives, now) if in_house else arrives)
        if stay.departure_date > day:
            return Use(stay.pk, stay.room_id) if stay.is_live else None
        leaves = minutes(stay.time_for(Kind.CHECKOUT, self._policy))
        if stay.checked_out_at and not stay.is_live:
            leaves = minutes_into(day, stay.checked_out_at, self._zone)
        elif in_house and self._overstays and now > leaves:
            leaves = next_quarter(now)
        return Use(stay.pk, stay.room_id, leaves=leaves)


def _stays_by_type(days: set[date], type_ids: set[int]) -> dict[int, list[Stay]]:
    touching = Q(*(Q(arrival_date__lte=day, departure_date__gte=day) for day in days), _connector=Q.OR)
    stays = (
        Stay.objects.filter(touching, status__in=(*LIVE, Stay.Status.DEPARTED))
        .annotate(type_id=Coalesce("room__room_type_id", "room_type_id"))
        .filter(type_id__in=type_ids)
        .select_related("room")
        .only("status", "room__status", *_TIMES)
    )
    by_type: dict[int, list[Stay]] = defaultdict(list)
    for stay in stays:
        by_type[stay.type_id].append(stay)
    return by_type
