"""What guests ask of the desk, and by when each is due."""

from collections.abc import Iterable, Sequence
from datetime import datetime, time, timedelta
from typing import NamedTuple

DAYTIME = range(5, 24)
SOON = timedelta(hours=4)
EVENING = time(17)
DAWN = time(5)


class Errand(NamedTuple):
    title: str  # for staff
    minutes: int | None = None  # to act, where that is less than the policy gives the desk
    lead: int | None = None  # minutes before the guest's time at which it is due; None if it does not wait for that
    hours: Sequence[int] = DAYTIME  # in which a time with no am or pm is taken to lie
    needs_time: bool = False


ERRANDS = {
    "taxi": Errand("taxi", lead=30, needs_time=True),
    "wakeup": Errand("wake-up call", lead=0, hours=range(12), needs_time=True),
    "food": Errand("food or drink", minutes=10, lead=30),
    "parking": Errand("parking", lead=15),
    "table": Errand("table", hours=range(11, 23), needs_time=True),
    "bill": Errand("bill"),
    "noise": Errand("noise", minutes=10),
    "lost": Errand("lost property"),
    "locked_out": Errand("locked out", minutes=5),
    "flood": Errand("flood", minutes=5),
    "luggage": Errand("luggage", lead=10),
    "booking": Errand("change to the booking"),
    "complaint": Errand("complaint"),
    "service": Errand("request for the desk"),
    "left": Errand("the guest has left"),
    "room_ready": Errand("is the room ready?"),
    "late_arrival": Errand("late arrival", hours=(*range(16, 24), *range(4))),
}
_FOR_THE_ROOM = Errand("", lead=0)


def deadline(
    kind: str, codes: Iterable[str], wanted_at: datetime | None, now: datetime, allowed: timedelta
) -> datetime:
    """`allowed` is what the policy gives the team."""
    errand = next((ERRANDS[code] for code in codes if code in ERRANDS), _FOR_THE_ROOM)
    soonest = now + (min(allowed, timedelta(minutes=errand.minutes)) if errand.minutes else allowed)
    if wanted_at is None or kind == "emergency":
        return soonest
    planned = soonest if errand.lead is None else max(soonest, wanted_at - timedelta(minutes=errand.lead))
    return max(now, min(planned, wanted_at))


def moments(code: str, readings: Sequence[time], now: datetime, *, tomorrow: bool) -> list[datetime]:
    """When a time that a guest names may fall, given the hotel's `now`. More than one means that we must ask."""
    usual = [clock for clock in readings if clock.hour in ERRANDS.get(code, _FOR_THE_ROOM).hours] or readings
    # Said in the small hours, "tomorrow" is the day that is about to begin.
    start = now.replace(hour=0, minute=0) + timedelta(days=1) if tomorrow and now.time() >= DAWN else now
    today = (datetime.combine(start.date(), clock, now.tzinfo) for clock in usual)
    ahead = sorted(at if at > start - timedelta(minutes=2) else at + timedelta(days=1) for at in today)
    if len(ahead) > 1 and not tomorrow and (ahead[0] - now <= SOON or now.time() < EVENING):
        return ahead[:1]
    return ahead
