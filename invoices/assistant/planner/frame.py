"""A whole question. The last one is kept between turns, so that a follow-up need only say what differs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pydantic import TypeAdapter

from invoices.assistant.period import Period
from invoices.assistant.planner.asks import Ask


@dataclass(frozen=True)
class Frame:
    asks: list[Ask] = field(default_factory=list)
    vendors: list[str] = field(default_factory=list)  # codes; with no categories either, all vendors
    categories: list[str] = field(default_factory=list)
    excluded: list[str] = field(default_factory=list)
    periods: list[Period] = field(default_factory=list)
    numbers: list[str] = field(default_factory=list)  # of invoices or orders, as typed
    invoices: list[str] = field(default_factory=list)  # ids
    seq: int = 0
    # Set while a clarifying question waits for its answer.
    waiting: bool = False
    candidates: list[str] = field(default_factory=list)

    @classmethod
    def kept_in(cls, notes: Mapping[str, Any]) -> "Frame":
        return _JSON.validate_python(notes.get("frame", {}))

    @property
    def notes(self) -> dict[str, Any]:
        return {"frame": _JSON.dump_python(self, mode="json", exclude_defaults=True)}


_JSON = TypeAdapter(Frame)
