"""The guest agent's phrasebook, and the names of the things that guests ask for."""

from collections.abc import Iterable
from datetime import date, datetime, time

from conversations.agent import Entity, Phrasebook, Say
from conversations.language.packs import DEFAULT_LANGUAGE
from core.profile import hotel_zone
from hotel.agent.briefing import Request

AGENT_NAME = "guest"
PHRASES = Phrasebook(AGENT_NAME)

# How a request's card looks, by the status of its row. Any other status is "closed".
STAGES = {
    "granted": "approved",
    "pending": "requested",
    "open": "requested",
    "in_progress": "working",
    "done": "done",
    "rejected": "refused",
    "stale": "refused",
}


def language_for(booked: str) -> str:
    """The chat language for a reservation's, such as "zh" for "zh-CN"."""
    code = booked.lower().replace("_", "-").partition("-")[0]
    return code if code in PHRASES.languages else DEFAULT_LANGUAGE


def hhmm(clock: time) -> str:
    return f"{clock:%H:%M}"


def stamp(moment: datetime) -> str:
    """The hotel's wall clock, as tools and receipts hold it."""
    return f"{moment.astimezone(hotel_zone()):%Y-%m-%d %H:%M}"


def stage_of(kind: str, status: str) -> str:
    return "alarm" if kind == "emergency" and status in ("open", "in_progress") else STAGES.get(status, "closed")


def request_entity(key: str, kind: str, items: Iterable[str]) -> Entity:
    return Entity("request", key, attributes={"kind": kind, "items": " ".join(items)})


def name_of(request: Request) -> Say:
    if request.time:
        return Say(f"{request.kind}.name", {"time": request.time})
    return task_name(request.kind, request.items, request.at)


def task_name(kind: str, items: Iterable[tuple[str, int]], at: str | None = None) -> Say:
    lines = list(items)
    heading = {"housekeeping": "item", "maintenance": "thing", "desk": "item"}.get(kind)
    if kind == "desk" and lines and PHRASES.has(f"errand.name.{lines[0][0]}"):
        name = Say(f"errand.name.{lines[0][0]}")
    elif heading and lines:
        name = Say(f"{kind}.name_with", {"items": names_of(heading, lines)})
    else:
        name = Say(f"{kind}.name")
    return Say("wanted", {"name": name, "day": date.fromisoformat(at[:10]), "time": at[11:]}) if at else name


def names_of(heading: str, items: Iterable[tuple[str, int]]) -> list[Say]:
    return [_counted(heading, code, quantity) for code, quantity in items]


def _counted(heading: str, code: str, quantity: int) -> Say:
    name = Say(f"{heading}.{code}" if PHRASES.has(f"{heading}.{code}") else f"{heading}.other")
    if quantity > 1 and PHRASES.has(f"count.{code}.other"):
        return Say(f"count.{code}", {"count": quantity})
    return name if quantity == 1 else Say("counted", {"name": name, "quantity": quantity})
