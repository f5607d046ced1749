"""Turns the words of a time, a length of time or a count into its value. The reader has found where they stand.

Each language's `clock.toml` says what its words are; the ways to put them together are the same for all.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import time

from conversations.language.clock_words import HALVES, Word, words_of
from conversations.language.packs import languages, pack

# One letter for each word: n a number, f half or a quarter, c an hour that is under way (Russian "второго"),
# o "hours", m "minutes", p "past", t "to", l "less".
_HOUR, _MINUTES = r"(?P<hour>n)o?", r"(?P<minutes>f|nm?)"
_CLOCKS = [
    (re.compile(form), sign)
    for form, sign in (
        (_HOUR, 1),
        (f"{_HOUR}{_MINUTES}[op]?", 1),
        (f"{_MINUTES}o?p{_HOUR}", 1),
        (f"{_MINUTES}o?t{_HOUR}", -1),
        (f"{_HOUR}l{_MINUTES}", -1),
        (f"{_HOUR}{_MINUTES}l", -1),
        (f"l{_MINUTES}{_HOUR}", -1),
        (f"{_MINUTES}(?P<hour>c)", 1),
        (f"(?P<minutes>f){_HOUR}", 1),
    )
]
_PARTS = "nfcomptl"


@dataclass(frozen=True, slots=True)
class ClockTime:
    """`readings` holds two times, the morning's first, when the words leave the half of the day open.

    It is not `whole` if a word in it is unknown, or if the words beside it could make it another time.
    """

    readings: tuple[time, ...]
    whole: bool = True


def clock_at(text: str, start: int, end: int, language: str) -> ClockTime | None:
    words, first, last, language = _around(text, start, end, language)
    half = _half(words, first, last, _reach(words, first, -1), _reach(words, last, 1))
    # The reader may stop a word short, so the widest run of words that makes a time is taken.
    low, high = _reach(words, first, -1, ends="filler"), _reach(words, last, 1, ends="filler")
    runs = sorted((words[a : b + 1] for a in range(low, first + 1) for b in range(last, high + 1)), key=len)
    found = [readings for run in runs if (readings := _clock(run, half, language))]
    if not found:
        return None
    wider = (words[max(low - 1, 0) : last + 1], words[first : high + 2])
    rivals = {*found, *(_clock(run, half, language) for run in wider if _is_joined(run, words[first : last + 1]))}
    return ClockTime(found[-1], len(rivals - {()}) == 1 and not _has_stranger(words[first : last + 1]))


def minutes_at(text: str, start: int, end: int, language: str) -> int | None:
    """A length of time: "an hour and a half" is 90."""
    words, first, last, _ = _around(text, start, end, language)
    # "Saat" and "ore" stand before a clock time, and after a length of time.
    run = [replace(word, kind="o") if word.kind == "hour_label" else word for word in words if not word.is_article]
    span = [word for word in run if words[first].start <= word.start <= words[_reach(words, last, 1)].start]
    parts = _parts(span, "nfom") if first <= last else []
    if not parts or _has_stranger(span[: span.index(parts[0])]):
        return None
    values = [word.value for word in parts]
    match "".join(word.kind for word in parts):
        case "nm" | "mn" | "f" | "fo":
            return round(sum(values))
        case "o" | "of":
            return round(60 + sum(values))
        case "on" | "onm" if values[1] % 5 == 0:
            return round(60 + values[1])
        case "on":
            return round(60 * values[1])
        case "no" | "nfo" | "nof" | "non" | "nonm":
            return round(60 * values[0] + sum(values[1:]))
    return None


def count_at(text: str, start: int, end: int, language: str) -> int | None:
    words, first, last, _ = _around(text, start, end, language)
    counts = [word for word in words[first : last + 1] if word.kind in ("n", "count")]
    # "A couple" is two, and "two pairs" is two as well.
    best = min(counts, key=lambda word: word.is_article, default=None)
    return round(best.value) if best else None


def says(text: str, kind: str, language: str) -> bool:
    """Whether the text has a word for `tomorrow`, `other_day` or `more`."""
    return any(word.kind == kind for word in words_of(text, language))


def _around(text: str, start: int, end: int, language: str) -> tuple[Sequence[Word], int, int, str]:
    """The words, and the first and last of the span, in the language that knows most of the span."""

    def read_in(code: str) -> tuple[Sequence[Word], int, int, str]:
        words = words_of(text, code)
        inside = [at for at, word in enumerate(words) if word.start < end and start < word.end]
        return words, min(inside, default=0), max(inside, default=-1), code

    def strangers(reading: tuple[Sequence[Word], int, int, str]) -> int:
        words, first, last, _ = reading
        return sum(word.end - word.start for word in words[first : last + 1] if word.kind == "unknown")

    own = read_in(language)
    return min([own, *map(read_in, languages())], key=strangers) if strangers(own) else own


def _reach(words: Sequence[Word], at: int, step: int, ends: str = "") -> int:
    """How far the words of a time go on from here. Another number ends them."""
    while 0 <= at + step < len(words):
        word = words[at + step]
        if word.kind in ("unknown", "pause", "count", "c", ends) or (word.kind == "n" and not word.is_article):
            break
        at += step
    return at


def _half(words: Sequence[Word], first: int, last: int, low: int, high: int) -> str:
    before = [word for word in reversed(words[low:first]) if word.kind not in ("am", "pm")]
    return next((word.kind for word in (*words[first : high + 1], *before) if word.kind in HALVES), "")


def _is_joined(run: Sequence[Word], span: Sequence[Word]) -> bool:
    """Whether the words around the span could be part of it. A clock time of their own is not."""
    return all(word.kind not in ("filler", "pause") and len(word.as_clock()) == 1 for word in run if word not in span)


def _has_stranger(words: Sequence[Word]) -> bool:
    return any(word.kind == "unknown" and word.end - word.start > 3 for word in words)


def _parts(words: Sequence[Word], kinds: str) -> list[Word]:
    return [word for word in words if len(word.kind) == 1 and word.kind in kinds]


def _clock(words: Sequence[Word], half: str, language: str) -> tuple[time, ...]:
    facts = pack(language, "clock")
    words = [word for word in words if not word.is_article or facts.get("article_is_one")]
    # "Noon" is twelve in "half past noon", and only says which half in "12 noon".
    named = [word.as_number(12) if word.kind in ("noon", "midnight") else word for word in words]
    for parts in (_parts(named, _PARTS), _parts(words, _PARTS)):
        if facts.get("hour_alone_is_one") and not any(word.kind == "n" and word.value < 13 for word in parts):
            ones = [word.as_number(1) if word.kind == "o" else word for word in parts]
            if found := _assemble(ones, half, facts):
                return found
        if found := _assemble(parts, half, facts):
            return found
    return ()


def _assemble(parts: Sequence[Word], half: str, facts: dict[str, object]) -> tuple[time, ...]:
    parts = [piece for word in parts for piece in word.as_clock()]
    shape = "".join(word.kind for word in parts)
    for form, sign in _CLOCKS:
        if not (found := form.fullmatch(shape)):
            continue
        written = parts[found.start("hour")]
        minutes = parts[found.start("minutes")] if found.groupdict().get("minutes") else None
        hour, offset = int(written.value), int(minutes.value) if minutes else 0
        # "1 to 2" is two times, and "19 Uhr ein Taxi" has no minutes.
        counted = minutes and (minutes.is_padded or "m" in shape or (shape == "non" and len(minutes.digits) == 2))
        if hour > 24 or offset > 59 or (offset % 5 and not counted):
            return ()
        if written.kind == "c" or (shape.startswith("fn") and facts.get("half_counts_up")):
            offset -= 60
        hours = [hour] if hour > 12 or hour == 0 else [hour % 12, hour % 12 + 12]
        if half or (written.is_padded and hour < 10):
            hours = [_in_half(hour, half or "morning")]
        return tuple(sorted(time(*divmod((each * 60 + sign * offset) % 1440, 60)) for each in hours))
    return ()


def _in_half(hour: int, half: str) -> int:
    if hour > 12 or hour == 0:
        return hour
    if half in ("night", "midnight"):
        return hour % 12 if hour == 12 or hour < 6 else hour + 12
    if half in ("noon", "daytime"):
        return hour if hour > 8 else hour + 12
    if half == "morning":
        return hour
    return hour % 12 + (0 if half in ("am", "dawn") else 12)
