"""A stretch of days, and the calendar arithmetic that questions need."""

from dataclasses import dataclass
from datetime import date, timedelta

DAY = timedelta(days=1)


@dataclass(frozen=True)
class Period:
    """Both days count. A missing one leaves that side open."""

    start: date | None = None
    end: date | None = None

    @property
    def whole_months(self) -> int:
        """How many calendar months it is; 0 if it starts or ends within one."""
        if not (self.start and self.end and self.start.day == 1 and (self.end + DAY).day == 1):
            return 0
        return (self.end.year - self.start.year) * 12 + self.end.month - self.start.month + 1


def months(year: int, first: int, count: int = 1) -> Period:
    """`count` months from month `first`, which may run past either end of the year."""

    def opening(month: int) -> date:
        return date(year + (month - 1) // 12, (month - 1) % 12 + 1, 1)

    return Period(opening(first), opening(first + count) - DAY)
