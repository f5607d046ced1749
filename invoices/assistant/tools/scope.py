"""What the tools share: whom and when a call is about, and how figures and dates are worded."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any, Literal, Self

from babel.dates import format_date
from pydantic import Field, model_validator

from conversations.agent import Arguments, Entity, Link, Part, Say, Situation, Table
from core.access import require
from core.errors import Missing
from invoices.assistant.books import Money, Selection
from invoices.assistant.briefing import Briefing
from invoices.assistant.period import Period
from invoices.assistant.phrasebook import PHRASES
from invoices.assistant.planner.trades import fits
from invoices.models import Vendor
from invoices.rules.money import ZERO, written
from invoices.selectors.vendors import currency_of

Turn = Situation[Briefing]
State = Literal["approved", "rejected", "open"]
Order = Literal["largest", "smallest", "latest", "earliest"]
MOST_VENDORS = 50


class OfVendors(Arguments):
    vendors: list[str] = Field([], max_length=MOST_VENDORS, description="Codes or names.")


class Scoped(OfVendors):
    categories: list[str] = Field([], max_length=MOST_VENDORS)
    without: list[str] = Field([], max_length=MOST_VENDORS, description="Vendors to leave out.")
    start: date | None = None
    end: date | None = None

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.start and self.end and self.start > self.end:
            raise ValueError("start is after end")
        return self


class Desk:
    """One tool call's view of the turn. Making it checks the user's permission."""

    def __init__(self, turn: Turn, permission: str = "invoices.view_invoice") -> None:
        require(turn.briefing.user, permission)
        self.briefing, self.language = turn.briefing, turn.language

    def vendors(self, names: Iterable[str]) -> list[Vendor]:
        return list(dict.fromkeys(map(self.briefing.vendor, names)))

    def select(self, asked: Scoped) -> Selection:
        categories = [category for words in asked.categories for category in self._categories(words)]
        period = Period(asked.start, asked.end)
        return Selection(self.vendors(asked.vendors), categories, self.vendors(asked.without), period)

    def about(self, vendors: Iterable[Vendor | None]) -> list[Entity]:
        return [self.briefing.entities[vendor.code] for vendor in vendors if vendor]

    def links(self, entities: Iterable[Entity]) -> list[Link]:
        return [Link(entity.label, entity.url) for entity in entities]

    def table(self, columns: str, rows: Sequence[Sequence[Any]], **more: Any) -> list[Part]:
        """`columns` names headings in the phrasebook. One row needs no table, and the user may want none."""
        if len(rows) < 2 or self.briefing.preference("tables") == "off":
            return []
        return [Table([Say(f"column.{name}") for name in columns.split()], rows, **more)]

    def listed(self, items: Sequence[Any]) -> str:
        """What follows a colon: one item in the sentence, or a line for each."""
        return "".join(self.word(Say("list.line" if items[1:] else "list.one", {"item": item})) for item in items)

    def money(self, amounts: Money, vendor: Vendor | None = None) -> str:
        figures = [written(amount, currency) for currency, amount in amounts.items()]
        return self.word(Say("join.money")).join(figures) or written(ZERO, currency_of(vendor))

    def day(self, day: date, form: str = "day") -> str:
        return format_date(day, self.word(Say(f"date.{form}")), locale=self.language)

    def when(self, period: Period) -> Say | str:
        start, end, months = period.start, period.end, period.whole_months
        if start and end:
            if start == end:
                return Say("period.on", {"day": self.day(start)})
            if months == 1 or (months == 12 and start.month == 1):
                return Say("period.in", {"name": self.day(start, "month" if months == 1 else "year")})
            form = "month" if months else "day"
            return Say("period.between", {"start": self.day(start, form), "end": self.day(end, form)})
        if start:
            return Say("period.since", {"start": self.day(start)})
        return Say("period.until", {"end": self.day(end)}) if end else ""

    def whom(self, selection: Selection) -> Any:
        if selection.vendors:
            return [vendor.name for vendor in selection.vendors]
        whom = Say("whom.category", {"names": selection.categories}) if selection.categories else Say("whom.all")
        left_out = [vendor.name for vendor in selection.excluded]
        return Say("whom.except", {"whom": whom, "names": left_out}) if left_out else whom

    def word(self, value: Any) -> str:
        return PHRASES.word(value, self.language)

    def _categories(self, words: str) -> list[str]:
        known = sorted({vendor.category for vendor in self.briefing.vendors.values() if vendor.category})
        found = [words] if words in known else [name for name in known if fits(words, Entity("", "", name))]
        if not found:
            raise Missing(f"No category fits {words!r}. There are: {', '.join(known)}.", code="unknown_category")
        return found


def counted(noun: str, count: int) -> Say:
    return Say(f"count.{noun}.{'one' if count == 1 else 'many'}", {"count": count})


def each_vendor(selection: Selection) -> list[Selection]:
    """A selection for each vendor that was named, or the whole if none was."""
    return [Selection([vendor], period=selection.period) for vendor in selection.vendors] or [selection]


def each_or_all(vendors: Sequence[Vendor]) -> Sequence[Vendor | None]:
    """None stands for all vendors."""
    return vendors or (None,)


def figures(amounts: Money) -> list[str]:
    return [written(amount, currency) for currency, amount in amounts.items()]
