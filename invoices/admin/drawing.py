"""Where things go in the charts, in percent. The pages draw them with plain CSS."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from itertools import pairwise
from typing import Any

from invoices.insight.figures import Month
from invoices.insight.rises import Step
from invoices.insight.timeline import Lane, Timeline
from invoices.models import FindingKind, Term

_MOST_TICKS = 8
_MOST_LABELS = 14


@dataclass(frozen=True)
class Bar:
    month: Month
    value: Decimal | float | None
    height: str


def bars(months: list[Month], value_of: Callable[[Month], Any], *, top: Any = None) -> list[Bar]:
    values = [value_of(month) for month in months]
    top = top or max(filter(None, values), default=1)
    return [Bar(month, value, _percent(value or 0, top)) for month, value in zip(months, values, strict=True)]


def stairs(steps: Sequence[Step], last_date: date) -> str:
    """The points of a price's line in a box of 100 by 24. The last price gets some width, however new it is."""
    low, high = min(step.unit_price for step in steps), max(step.unit_price for step in steps)
    days = max((last_date - steps[0].date).days, 1)
    edges = [*(90 * (step.date - steps[0].date).days / days for step in steps), 100]
    heights = [22 - 20 * (step.unit_price - low) / (high - low) if high > low else 12 for step in steps]
    return " ".join(f"{x:.1f},{y:.1f}" for place, y in enumerate(heights) for x in edges[place : place + 2])


def _percent(part: Any, whole: Any) -> str:
    return f"{min(max(100 * part / whole, 0), 100):.2f}%"


class Axis:
    """From the start of the timeline's first month to the end of its last."""

    def __init__(self, timeline: Timeline) -> None:
        self.start, self.end = timeline.first_date.replace(day=1), _next_month(timeline.last_date)

    def at(self, day: date) -> str:
        return _percent(day - self.start, self.end - self.start)

    def ticks(self) -> list[tuple[date, str]]:
        months = [self.start]
        while (following := _next_month(months[-1])) < self.end:
            months.append(following)
        return [(month, self.at(month)) for month in months[:: 1 + (len(months) - 1) // _MOST_TICKS]]

    def band(self, term: Term) -> dict[str, Any]:
        after = min(term.effective_to or self.end, self.end) + timedelta(days=1)
        return {
            "term": term,
            "left": self.at(term.effective_from),
            "right": _percent(self.end - after, self.end - self.start),
        }

    def lane(self, lane: Lane) -> dict[str, Any]:
        top = max((mark.amount for mark in lane.marks if mark.amount), default=1)
        # Of bars that stand too close for their figures, only the last has one.
        room, days = (self.end - self.start) / _MOST_LABELS, [mark.invoice.issue_date for mark in lane.marks]
        is_clear = [*(abs(after - day) >= room for day, after in pairwise(days)), True]
        return {
            "title": FindingKind(lane.kind).label if lane.kind else "No finding",
            "bands": [self.band(term) for term in lane.terms if term.effective_from < self.end],
            "marks": [
                (mark, self.at(mark.invoice.issue_date), _percent(mark.amount, top) if mark.amount else "", labelled)
                for mark, labelled in zip(lane.marks, is_clear, strict=False)
            ],
        }


def _next_month(day: date) -> date:
    return (day.replace(day=1) + timedelta(days=31)).replace(day=1)
