"""The events that a webhook can ask for, and the one that must not wait."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any

from core.errors import Refusal

FAMILIES = {
    "invoice": ("decided", "reopened", "replaced", "discarded"),
    "bank_change": ("decided",),
    "export": ("created",),
    "checkout": ("changed",),
    "checkin": ("changed",),
    "approval": ("requested", "escalated", "decided", "expired", "withdrawn"),
    "task": ("opened", "changed", "chased"),
}
EVENTS = [f"{family}.{name}" for family, names in FAMILIES.items() for name in names]


def check_names(names: Iterable[str]) -> None:
    """A mistyped name would be a subscription to nothing, and nobody would notice."""
    known = [*EVENTS, *FAMILIES]
    for name in names:
        if name not in known:
            close = get_close_matches(name.lower(), known, n=1)
            advice = f"Did you mean {close[0]}?" if close else f"The events are {', '.join(EVENTS)}."
            cause = f"There is no event “{name}”. {advice}"
            raise Refusal(f"events: {cause}", code="invalid", details={"events": [cause]})


def is_alarm(event: str, data: Mapping[str, Any]) -> bool:
    return event in ("task.opened", "task.chased") and data.get("kind") == "emergency"
