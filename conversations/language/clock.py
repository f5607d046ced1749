"""Reads clock times and durations, by the patterns in a language's `clock.toml`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import time
from enum import IntEnum
from functools import cache

from conversations.language.numbers import SPELLED, number_words, symbols
from conversations.language.packs import pack
from conversations.language.text import tokenize, unaccent

_HOUR = r"~?(?:[01]?\d|2[0-4])"
_MINUTE = r"~?[0-5]?\d"
PARTS = {
    "H": rf"(?P<hour>{_HOUR})",
    "M": rf"(?P<minute>{_MINUTE})",
    "MM": r"(?P<minute>~?[0-5]\d)",
    "B": rf"(?P<before>{_MINUTE})",
    "N": r"~?\d{1,3}(?:\.\d)?",
}


class Certainty(IntEnum):
    """How plainly the words are a time: "2" might be, "at 2" is likely to be, "2 pm" is."""

    BARE = 0
    LIKELY = 1
    CERTAIN = 2


@dataclass(frozen=True, slots=True)
class ClockTime:
    """`readings` holds two times, the morning's first, when the words leave the half of the day open."""

    readings: tuple[time, ...]
    certainty: Certainty
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Duration:
    """`from_now` is 1 for "in an hour", -1 for "an hour ago", and 0 for "an hour"."""

    minutes: int
    from_now: int
    start: int
    end: int


def read_times(text: str, language: str) -> list[ClockTime | Duration]:
    """The times and durations in a text, leaving out numbers that only a context could make a time."""
    found = find_times(tokenize(text), language)
    return [one for one in found if isinstance(one, Duration) or one.certainty > Certainty.BARE]


def find_times(tokens: Sequence[str], language: str) -> list[ClockTime | Duration]:
    grammar = _grammar(language)
    parts = symbols(tokens, language)
    line = "".join(f" {part.text}" for part in parts) + " "
    owners = [part for part in parts for _ in range(len(part.text) + 1)]
    line = grammar.idioms.sub(lambda match: re.sub(r"\S", "_", match[0]), line)
    matches = [(kind, match) for kind, form in grammar.forms for match in form.finditer(line)]
    found: list[ClockTime | Duration] = []
    taken: set[int] = set()
    # The form that explains most numbers wins, then the one listed first: durations, certain, likely, bare.
    for kind, match in sorted(matches, key=lambda pair: -sum(map(bool, pair[1].groupdict().values()))):
        if taken.isdisjoint(range(*match.span())):
            before, after = line[: match.start()], line[match.end() :]
            span = owners[match.start()].start, owners[match.end() - 1].end
            if kind == "durations":
                one: ClockTime | Duration | None = grammar.duration(match, before, after, span)
            else:
                one = grammar.clock_time(match, Certainty[kind.upper()], before, after, span)
            if one:
                found.append(one)
                taken.update(range(*match.span()))
    return sorted(found, key=lambda one: one.start)


class _Grammar:
    def __init__(self, language: str) -> None:
        facts = pack(language, "clock")
        self._parts = PARTS | facts.get("parts", {})
        self._values = {unaccent(word): value for word, value in facts["values"].items()}
        self.idioms = self._compile(facts["idioms"])
        self.forms = [
            (kind, self._compile(form)) for kind in ("durations", "certain", "likely", "bare") for form in facts[kind]
        ]
        self._counted = self._compile(facts["counted"], "^ (?:{})(?= )")
        self._labels = self._compile(facts["labels"], " (?:{}) $")
        self._sides = {
            name: (self._compile(before, " (?:{}) $"), self._compile(after, "^ (?:{})(?= )"))
            for name, (before, after) in facts["beside"].items()
        }

    def _compile(self, pattern: str, frame: str = "(?<= )(?:{})(?= )") -> re.Pattern[str]:
        while (expanded := re.sub(r"\{([A-Za-z_]+)\}", lambda name: self._parts[name[1]], pattern)) != pattern:
            pattern = expanded
        return re.compile(frame.format(unaccent(pattern.replace("\n", ""))))

    def _value(self, match: re.Match[str], group: str) -> float:
        text = match.groupdict().get(group) or "0"
        return float(self._values.get(text, text.removeprefix(SPELLED)))

    def _beside(self, name: str, before: str, after: str) -> bool:
        ahead, behind = self._sides[name]
        return bool(behind.search(after) or ahead.search(before[-60:]))

    def duration(self, match: re.Match[str], before: str, after: str, span: tuple[int, int]) -> Duration:
        minutes = self._value(match, "hours") * 60 + self._value(match, "minutes")
        from_now = -1 if self._beside("ago", before, after) else int(self._beside("from_now", before, after))
        return Duration(round(minutes), from_now, *span)

    def clock_time(
        self, match: re.Match[str], certainty: Certainty, before: str, after: str, span: tuple[int, int]
    ) -> ClockTime | None:
        groups = match.groupdict()
        halves = (half for half in ("am", "pm", "midday", "morning", "afternoon", "night") if half in self._sides)
        half = next((half for half in halves if self._beside(half, before, after)), None)
        doubtful = certainty < Certainty.CERTAIN and half not in ("am", "pm")
        labelled = match[0].removeprefix(SPELLED)[0].isdigit() and self._labels.search(before[-60:])
        if doubtful and (labelled or self._counted.search(after)):
            return None
        hour = int(self._value(match, "hour") or self._value(match, "coming_hour"))
        if groups.get("coming_hour"):
            hour = hour - 1 or 12
        if groups.get("named"):
            hours = [int(self._value(match, "named"))]
        elif half:
            hours = [_in_half(hour, half)]
        elif hour > 12 or hour == 0 or (groups.get("hour") or "").startswith("0"):
            hours = [hour]
        else:
            hours = [hour % 12, hour % 12 + 12]
        offset = int(self._value(match, "minute") - self._value(match, "before"))
        readings = tuple(time(*divmod((hour * 60 + offset) % 1440, 60)) for hour in hours)
        return ClockTime(readings, Certainty.CERTAIN if half else certainty, *span)


def _in_half(hour: int, half: str) -> int:
    if hour > 12:
        return hour
    if half == "night":
        return hour % 12 if hour == 12 or hour < 5 else hour + 12
    if half == "midday":
        return hour if hour > 9 else hour + 12
    if half == "morning":
        return hour
    return hour % 12 + (0 if half == "am" else 12)


@cache
def _grammar(language: str) -> _Grammar:
    return _Grammar(language)


@cache
def clock_words(language: str) -> frozenset[str]:
    """The words that times are made of, which are therefore neither typos nor strangers."""
    facts = pack(language, "clock")
    written = " ".join([*facts["values"], facts.get("words", "")])
    return frozenset([*tokenize(written), *number_words(language)])
