"""Gives a message to the reader, with what we last asked and what this hotel's staff have taught it."""

import re
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from conversations.agent import Say
from hotel.agent.briefing import Briefing
from hotel.agent.wording import PHRASES, name_of
from hotel.planner.draft import Draft
from hotel.planner.rivals import weighed
from hotel.reader import serving
from hotel.reader.lessons import taught
from hotel.reader.meaning import Meaning, Span

_CONTEXTS = {"consent": "confirm", "emergency": "confirm", "time": "time", "item": "item", "fault": "fault"}
_BUTTONS = {
    "yes": "yes",
    "no": "no",
    "send_help": "yes",
    "safe": "no",
    "false_alarm": "false_alarm",
    "late_checkout": "checkout",
    "early_checkin": "checkin",
    "checkout_at": "checkout",
    "checkin_at": "checkin",
    "towels": "bring",
    "cleaning": "clean",
    "fault": "fault",
    "person": "person",
    "my_stay": "stay",
    "my_requests": "status",
}
_CLOCK = re.compile(r"\d\d:\d\d")


def understand(text: str, language: str, briefing: Briefing, now: datetime, notes: Mapping[str, Any]) -> Draft:
    if pressed := button_meaning(text, language, briefing):
        return Draft(text, pressed, language, briefing, now, notes, settled=True)
    context = _CONTEXTS.get(notes.get("asked", ""), "confirm" if briefing.offers and "aside" not in notes else "")
    meaning = taught(serving.read(_without_own_numbers(text, briefing), context), briefing.lessons)
    meaning = weighed(meaning, briefing, notes.get("kind"))
    return Draft(text, meaning, language, briefing, now, notes, asks_first=not serving.is_trained())


def button_meaning(text: str, language: str, briefing: Briefing | None = None) -> Meaning | None:
    """A button sends its own label, which needs no reading."""
    clock, label = _CLOCK.search(text), text.strip().casefold()
    for name, intent in _BUTTONS.items():
        if label == PHRASES.word(Say(f"button.{name}", {"time": clock and clock[0]}), language).casefold():
            spans = [Span("at", *clock.span())] if clock else [Span("bring", code="towel")] if name == "towels" else []
            return Meaning(text, {intent: 1.0}, spans)
    for intent in ("cancel", "chase"):
        stem = PHRASES.word(Say(f"button.{intent}", {"request": ""}), language).strip().casefold()
        for request in reversed(briefing.requests) if briefing and stem in label else ():
            if label == PHRASES.word(Say(f"button.{intent}", {"request": name_of(request)}), language).casefold():
                return Meaning(text, {intent: 1.0}, [Span("about", code=request.key)])
    return None


def _without_own_numbers(text: str, briefing: Briefing) -> str:
    """The reader cannot know that 412 is this guest's own room, and would take it for another's."""
    own = "|".join(re.escape(number) for number in (briefing.reference, briefing.room) if len(number) > 2)
    return re.sub(rf"(?i)(?<![a-z\d:.])(?:{own})(?!\d|[:.]\d)", "", text) if own else text
