"""What a planner knows of the guest's stay before it calls a tool. Times are the hotel's, as HH:MM."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from hotel.reader.handbook import Entry
from hotel.reader.lessons import Lesson


@dataclass(frozen=True)
class OpenOffer:
    id: int
    kind: str  # checkout, checkin
    time: str


@dataclass(frozen=True)
class Request:
    """Something that the guest asked for: a granted time, a time that went to a manager, or a task."""

    key: str  # checkout, checkin, approval:7, task:12
    kind: str  # checkout, checkin, housekeeping, maintenance, desk, emergency
    status: str  # granted, or the approval's or the task's own
    time: str = ""
    items: tuple[tuple[str, int], ...] = ()  # (code, quantity); for a fault, the thing that is broken
    note: str = ""
    at: str = ""  # when a task is wanted, as YYYY-MM-DD HH:MM

    @property
    def is_open(self) -> bool:
        """Whether it can still be cancelled."""
        return self.status in ("granted", "pending", "open", "in_progress")


@dataclass(frozen=True)
class Briefing:
    """The sequences cost a query or two on first use, so a planner reads them only when it needs them."""

    stay_id: int = 0
    status: str = "in_house"
    reference: str = ""
    room: str = ""
    arrival: date | None = None
    departure: date | None = None
    checkout: str = "12:00"
    checkin: str = "15:00"
    standard_checkout: str = "12:00"
    standard_checkin: str = "15:00"
    offers: Sequence[OpenOffer] = ()
    requests: Sequence[Request] = ()  # oldest first
    mentioned: Sequence[str] = ()  # keys of the requests that replies and notices were about, latest first
    handbook: Sequence[Entry] = ()
    lessons: Sequence[Lesson] = ()  # latest first
