"""Reads the day plans that the occupancy rule works on."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime

from core.profile import hotel_zone
from hotel.models import Kind, Policy, Room, Stay
from hotel.rules.clock import minutes, minutes_into, next_quarter
from hotel.rules.occupancy import DayPlan, Use

# Every request for a time runs this, under the lock. The other rooms of a type are read only where one of its stays
# still needs a room, so that the work does not grow with the hotel.
_STAYS = """
    WITH present AS (
        SELECT stay.id, stay.status, room_id, arrival_date, departure_date, arrival_time, granted_checkin,
               granted_checkout, checked_out_at, COALESCE(room.room_type_id, stay.room_type_id) AS type_id,
               room.status IS DISTINCT FROM 'in_service' AS needs_room
        FROM hotel_stay stay LEFT JOIN hotel_room room ON room.id = room_id
        WHERE stay.status IN ('booked', 'in_house', 'departed') AND departure_date >= %(first)s
          AND arrival_date <= %(last)s AND daterange(arrival_date, departure_date, '[]') @> ANY(%(days)s::date[])
          AND COALESCE(room.room_type_id, stay.room_type_id) = ANY(%(types)s)
    )
    SELECT * FROM present
    WHERE room_id = ANY(%(rooms)s::bigint[]) OR type_id IN (SELECT type_id FROM present WHERE needs_room)
"""


class Plans:
    """The plans for some stays' departures or arrivals, in at most two queries however many there are.

    With `overstays`, a guest still in the room after their checkout time is taken to leave no sooner than now.
    """

    def __init__(
        self, about: Sequence[tuple[Stay, str]], policy: Policy, now: datetime, *, overstays: bool = True
    ) -> None:
        self._policy, self._now, self._overstays, self._zone = policy, now, overstays, hotel_zone()
        wanted = {(stay.day_for(kind), stay.actual_room_type) for stay, kind in about}
        self._plans: dict[tuple[date, int], DayPlan] = {}
        if not wanted:
            return
        days, type_ids = sorted({day for day, _ in wanted}), list({room_type.pk for _, room_type in wanted})
        bounds = {"first": days[0], "last": days[-1], "days": days, "types": type_ids}
        stays: dict[int, list[Stay]] = defaultdict(list)
        rooms: dict[int, set[int]] = defaultdict(set)
        short_of_rooms = set()
        for stay in Stay.objects.raw(_STAYS, bounds | {"rooms": [stay.room_id for stay, _ in about if stay.room_id]}):
            type_id = vars(stay)["type_id"]
            stays[type_id].append(stay)
            if vars(stay)["needs_room"]:
                short_of_rooms.add(type_id)
            elif stay.room_id:
                rooms[type_id].add(stay.room_id)
        if short_of_rooms:
            in_service = Room.objects.filter(room_type__in=short_of_rooms, status=Room.Status.IN_SERVICE)
            for type_id, room_id in in_service.values_list("room_type", "id"):
                rooms[type_id].add(room_id)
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
