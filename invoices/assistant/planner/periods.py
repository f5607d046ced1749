"""Reads dates and periods, by the patterns in each language's `calendar.toml`."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from typing import Any

from conversations.language.packs import pack
from invoices.assistant.period import DAY, Period, months

PERIOD = "¤"
MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}
DAYS_IN = {"day": 1, "week": 7}


class NoSuchDate(ValueError):
    """Holds the words that name a day or month which does not exist."""


@dataclass(frozen=True)
class Calendar:
    """`last` is the period of the question before: "and in August?" keeps its year."""

    languages: tuple[str, ...]
    today: date
    last: Period | None = None

    def read(self, text: str, shielded: str = "") -> tuple[str, list[Period]]:
        """The text with PERIOD in place of each period, and the periods. `shielded` is a copy with parts blanked."""
        matches = sorted(self._matches(shielded or text), key=lambda found: found[0].start())
        stated = next((year for match, _ in matches if (year := self._year(match.groupdict()))), None)
        pieces, periods, at = list[str](), list[Period](), 0
        for match, facts in matches:
            try:
                period = self._period(match.groupdict(), facts, stated)
            except (ValueError, OverflowError) as error:
                raise NoSuchDate(match[0]) from error
            gap, at = text[at : match.start()], match.end()
            if periods and (self._is("through", gap) or (self._ends("between", pieces[-1]) and len(gap) < 6)):
                periods[-1] = _joined(periods[-1], period)
            else:
                pieces.append(gap)
                periods.append(period)
        pieces.append(text[at:])
        for index, period in enumerate(periods):
            periods[index] = self._opened(period, pieces, index)
        return f" {PERIOD} ".join(pieces), periods

    def respelled(self, text: str) -> str:
        """The text with slips in the names of months mended. Missing one would silently drop the period."""
        slips = _slips(self.languages)
        return re.sub(r"[^\W\d_]+", lambda word: slips.get(word[0].lower(), word[0]), text)

    def words_in(self, text: str) -> str:
        """The words of a period in the text, if it has one."""
        return next((match[0] for match, _ in self._matches(text)), "")

    def _matches(self, text: str) -> Iterator[tuple[re.Match[str], Mapping[str, Any]]]:
        # English comes last, or its bare year would be taken out of 2026年7月.
        for language in reversed(self.languages):
            for pattern in _patterns(language):
                for match in list(pattern.finditer(text)):
                    yield match, pack(language, "calendar")
                    text = text[: match.start()] + "\0" * len(match[0]) + text[match.end() :]

    def _year(self, parts: Mapping[str, str | None]) -> int | None:
        if year := parts.get("year"):
            return int(year) + (2000 if len(year) == 2 else 0)
        # "July 26" is a month in 2026, and a day in other years.
        if (short := parts.get("day_or_year")) and 0 <= self.today.year - 2000 - int(short) <= 1:
            return 2000 + int(short)
        return self.today.year if parts.get("this_year") else self.today.year - 1 if parts.get("last_year") else None

    def _period(self, parts: Mapping[str, str | None], facts: Mapping[str, Any], stated: int | None) -> Period:
        def number(name: str) -> int:
            word = parts.get(name) or "0"
            return int(word) if word.isdecimal() else _place(word, [*facts["numbers"]]) or _place(word, facts["months"])

        if unit := parts.get("unit"):
            unit = next(name for name, words in facts["units"].items() if re.fullmatch(words, unit, re.I))
            return self._relative(unit, parts, number("count"))
        year = self._year(parts)
        size = 1 if parts.get("month") else 3 if parts.get("quarter") else 6 if parts.get("half") else 12
        first = 1 if size == 12 else (number("month") + number("quarter") + number("half") - 1) * size + 1
        if not 1 <= first <= 12:
            raise ValueError
        day = number("day") or (0 if year else number("day_or_year"))
        year = year or stated or self._unstated_year(first)
        if day:
            return Period(date(year, first, day), date(year, first, day))
        return months(year, first, (number("last_month") - first) % 12 + 1 if parts.get("last_month") else size)

    def _unstated_year(self, month: int) -> int:
        if self.last and (day := self.last.start or self.last.end) and date(day.year, month, 1) <= self.today:
            return day.year
        return self.today.year - (month > self.today.month)

    def _relative(self, unit: str, parts: Mapping[str, str | None], count: int) -> Period:
        step = -1 if parts.get("before") or parts.get("last") is not None else 1 if parts.get("after") else 0
        moved = self.last if self.last and any(map(parts.get, ("before", "after", "around"))) else None
        day = moved.start if moved and moved.start else self.today
        if unit in DAYS_IN:
            length = DAYS_IN[unit]
            if count:
                return Period(self.today - timedelta(days=count * length - 1), self.today)
            start = day + timedelta(days=step * length - (day.weekday() if unit == "week" else 0))
            return Period(start, start + timedelta(days=length - 1))
        size = MONTHS_IN[unit]
        if count:
            return Period(months(day.year, day.month - count * size + 1).start, self.today)
        if moved and step and 0 < moved.whole_months < size:
            return months(day.year, day.month + step * size, moved.whole_months)
        return months(day.year, (day.month - 1) // size * size + 1 + step * size, size)

    def _opened(self, period: Period, pieces: list[str], index: int) -> Period:
        """Apply "since", "before" and their like, and take those words out of the text."""
        start, end = period.start, period.end
        meanings = (
            ("since", "onwards", Period(start, None)),
            ("later", "later_suffix", Period(end and end + DAY, None)),
            ("earlier", "earlier_suffix", Period(None, start and start - DAY)),
            ("until", "", Period(None, end)),
        )
        for prefix, suffix, opened in meanings:
            if before := self._ends(prefix, pieces[index]):
                pieces[index] = pieces[index][: before.start()]
                return opened
            if after := re.match(rf"\s*(?:{self._words(suffix)})(?![a-z])", pieces[index + 1], re.I):
                pieces[index + 1] = pieces[index + 1][after.end() :]
                return opened
        return period

    def _words(self, name: str) -> str:
        return "|".join(pack(language, "calendar").get(name, "(?!)") for language in self.languages)

    def _is(self, name: str, text: str) -> bool:
        return bool(re.fullmatch(self._words(name), text.strip(), re.I))

    def _ends(self, name: str, text: str) -> re.Match[str] | None:
        return re.search(rf"(?<![a-z])(?:{self._words(name)})\s*$", text, re.I)


def _joined(first: Period, last: Period) -> Period:
    start = first.start
    if start and last.end and start > last.end:  # November to February
        start = months(start.year - 1, start.month).start
    return Period(start, last.end)


def _place(word: str, spellings: list[str]) -> int:
    return next((place for place, words in enumerate(spellings, 1) if re.fullmatch(words, word, re.I)), 0)


@cache
def _slips(languages: tuple[str, ...]) -> dict[str, str]:
    """Swapped, doubled and dropped inner letters. A wrong letter is not mended: "match" is no month."""
    slips: dict[str, str] = {}
    for spellings in (month for language in languages for month in pack(language, "calendar")["months"]):
        name = spellings.partition("|")[0]
        for at in range(1, len(name) - 1) if name.isalpha() else ():
            head, letter, tail = name[:at], name[at], name[at + 1 :]
            slips |= dict.fromkeys((head + tail[0] + letter + tail[1:], head + letter * 2 + tail, head + tail), name)
    return slips


@cache
def _patterns(language: str) -> list[re.Pattern[str]]:
    facts = pack(language, "calendar")
    slots = {
        "{M}": f"(?P<month>{'|'.join(facts['months'])})",
        "{Y}": r"(?P<year>(?:19|20)\d\d)",
        "{N}": rf"(?:\d{{1,3}}|{'|'.join(reversed(facts['numbers']))})",
        "{U}": f"(?P<unit>{'|'.join(facts['units'].values())})",
    }
    filled = (re.sub(r"\{[MYNU]\}", lambda slot: slots[slot[0]], pattern) for pattern in facts["patterns"])
    edge = "(?![a-z0-9])" if pack(language, "language")["script"] == "LATIN" else ""
    return [
        re.compile(rf"(?<![a-z0-9])(?:{pattern}){edge}" if edge else rf"(?<!\d)(?:{pattern})", re.I)
        for pattern in filled
    ]
