"""Cuts a text into the words that times and counts are made of, by a language's `clock.toml`."""

import re
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from conversations.language.packs import listed, pack
from conversations.language.text import UNSPACED, fold

HALVES = ("am", "pm", "dawn", "morning", "noon", "daytime", "afternoon", "night", "midnight")

_LETTER = rf"[^\W\d_{UNSPACED}]"
_DIGITS = re.compile(r"(\d{1,9})(?: ?([:;]) ?(\d\d)(?::\d\d)?(?!\d)|([.,]|-(?=[0-5][05]))(\d\d?)(?!\d))?")
_OTHER = re.compile(rf"{_LETTER}+|\S")
_MEANS: dict[str, list[tuple[str, float]]] = {
    "half": [("f", 30)],
    "quarter": [("f", 15)],
    "three_quarters": [("f", 45)],
    "half_hour": [("f", 30), ("o", 0)],
    "one_and_a_half": [("n", 1.5)],
    "hours": [("o", 0)],
    "minutes": [("m", 0)],
    "past": [("p", 0)],
    "to": [("t", 0)],
    "less": [("l", 0)],
    "half_past_twelve": [("n", 12), ("f", 30)],
    "tomorrow_morning": [("tomorrow", 0), ("morning", 0)],
}


@dataclass(frozen=True, slots=True)
class Word:
    kind: str
    start: int
    end: int
    value: float = 0
    digits: str = ""
    is_article: bool = False  # "a", "une": one of something, though seldom one o'clock

    @property
    def is_padded(self) -> bool:
        """Written as on a digital clock: "06", or the minutes of "6:17"."""
        return self.digits.startswith(("0", ":"))

    def as_number(self, value: int, digits: str = "") -> "Word":
        return Word("n", self.start, self.end, value, digits)

    def as_clock(self) -> list["Word"]:
        """ "13:30", "1.30" and "1330" are an hour and its minutes."""
        found = re.fullmatch(r"(\d\d?)\D?(\d\d)", self.digits) if self.kind == "n" else None
        if found is None:
            return [self] if self.value % 1 == 0 else [replace(self, value=99)]
        return [self.as_number(int(found[1]), found[1]), self.as_number(int(found[2]), f":{found[2]}")]


@lru_cache(maxsize=64)
def words_of(text: str, language: str) -> tuple[Word, ...]:
    letters = [" " if letter in "'’‘`´" else fold(letter) for letter in text]
    line, places = "".join(letters), [at for at, folded in enumerate(letters) for _ in folded]
    known, meanings = _vocabulary(language)
    words: list[Word] = []
    at = 0
    while at < len(line):
        found = _DIGITS.match(line, at) or known.match(line, at) or _OTHER.match(line, at)
        if found is None:
            at += 1
            continue
        start, end, at = places[at], places[found.end() - 1] + 1, found.end()
        if found.re is _DIGITS:
            value = float(f"{found[1]}.{found[5]}") if len(found[5] or "") == 1 else int(found[1])
            words.append(Word("n", start, end, value, found[0].replace(" ", "")[:5]))
        elif found.re is known:
            for word in meanings[(found.lastindex or 1) - 1]:
                _add(words, replace(word, start=start, end=end), language)
        else:
            words.append(Word("unknown" if found[0].isalpha() else "and" if found[0] == "-" else "pause", start, end))
    return tuple(words)


def _add(words: list[Word], word: Word, language: str) -> None:
    """Add a word, or make one number of it and those before: "twenty five", "二十", "cuarenta y cinco"."""
    facts = pack(language, "clock")
    if word.kind == "night_or_past":
        word = replace(word, kind="p" if words and words[-1].kind in ("n", "f", "m") else "night")
    back = 2 if len(words) > 1 and words[-1].kind == "and" else 1
    before = words[-back] if words and words[-back].kind == "n" and not words[-back].digits else None
    if before and word.kind == "n" and not word.is_article:
        tens = before.value % 10 == 0 and before.value >= facts["smallest_tens"] and 0 < word.value < 10
        times = before.value < 10 and word.value == 10 and facts.get("ten_multiplies")
        if tens or times or (before.value == 0 and word.value < 10):
            value = before.value * 10 if times else before.value + word.value
            words[-back:] = [Word("n", before.start, word.end, value, "" if before.value else "0")]
            return
    words.append(word)


@cache
def _vocabulary(language: str) -> tuple[re.Pattern[str], list[list[Word]]]:
    facts = pack(language, "clock")
    entries: dict[str, list[Word]] = {}
    for kind, phrases in listed(facts["words"]).items():
        meaning = [Word(letter, 0, 0, value) for letter, value in _MEANS.get(kind, [(kind, 0)])]
        entries |= dict.fromkeys(phrases, [Word("n", 0, 0, 1, is_article=True)] if kind == "article" else meaning)
    for table, kind in (("numbers", "n"), ("counts", "count"), ("coming_hours", "c")):
        for value, spellings in facts.get(table, {}).items():
            for spelling in spellings.split():
                entries.setdefault(spelling.replace("_", " "), [Word(kind, 0, 0, int(value))])
    endings = "|".join(fold(facts.get("number_endings", "")).split())
    phrases = sorted(entries, key=len, reverse=True)
    return re.compile("|".join(_pattern(phrase, endings) for phrase in phrases)), [entries[one] for one in phrases]


def _pattern(phrase: str, endings: str) -> str:
    """`stem*` takes any ending, and `start+` leaves the rest of its word to be read."""
    body = re.escape(fold(phrase.rstrip("*+"))).replace(r"\ ", r"[ -]+")
    if phrase.endswith("+") or re.match(f"[{UNSPACED}]", phrase):
        return f"({body})"
    return f"({body}{_LETTER}*)" if phrase.endswith("*") else f"({body}(?:{endings}|))(?!{_LETTER})"
