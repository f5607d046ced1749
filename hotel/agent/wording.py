"""The guest agent's phrasebook, and the names of the things that guests ask for."""

from collections.abc import Iterable
from datetime import time

from conversations.agent import Entity, Phrasebook, Say
from conversations.language.packs import DEFAULT_LANGUAGE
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


def stage_of(kind: str, status: str) -> str:
    return "alarm" if kind == "emergency" and status in ("open", "in_progress") else STAGES.get(status, "closed")


def request_entity(key: str, kind: str, items: Iterable[str]) -> Entity:
    return Entity("request", key, attributes={"kind": kind, "items": " ".join(items)})


def name_of(request: Request) -> Say:
    if request.time:
        return Say(f"{request.kind}.name", {"time": request.time})
    return task_name(request.kind, request.items)


def task_name(kind: str, items: Iterable[tuple[str, int]]) -> Say:
    heading = {"housekeeping": "item", "maintenance": "thing"}.get(kind)
    names = names_of(heading, items) if heading else []
    return Say(f"{kind}.name_with", {"items": names}) if names else Say(f"{kind}.name")


def names_of(heading: str, items: Iterable[tuple[str, int]]) -> list[Say]:
    return [_counted(heading, code, quantity) for code, quantity in items]


def _counted(heading: str, code: str, quantity: int) -> Say:
    name = Say(f"{heading}.{code}" if PHRASES.has(f"{heading}.{code}") else f"{heading}.other")
    return name if quantity == 1 else Say("counted", {"name": name, "quantity": quantity})
