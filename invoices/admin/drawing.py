"""Where things go in the charts, in percent. The pages draw them with plain CSS."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from typing import Any

from invoices.insight.figures import Month
from invoices.insight.timeline import Lane, Timeline
from invoices.models import FindingKind, Term

_MOST_TICKS = 8


@dataclass(frozen=True)
class Bar:
    month: Month
    value: Decimal | float | None
    height: str


def bars(months: list[Month], value_of: Callable[[Month], Any], *, top: Any = None) -> list[Bar]:
    values = [value_of(month) for month in months]
    top = top or max(filter(None, values), default=1)
    return [Bar(month, value, _percent(value or 0, top)) for month, value in zip(months, values, strict=True)]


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
        return {
            "title": FindingKind(lane.kind).label if lane.kind else "No finding",
            "bands": [self.band(term) for term in lane.terms if term.effective_from < self.end],
            "marks": [
                (mark, self.at(mark.invoice.issue_date), _percent(mark.amount, top) if mark.amount else "")
                for mark in lane.marks
            ],
        }


def _next_month(day: date) -> date:
    return (day.replace(day=1) + timedelta(days=31)).replace(day=1)
