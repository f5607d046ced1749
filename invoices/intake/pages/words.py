"""Finding the words of `languages/` in a piece of text."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

from core.tables.text import fold

AMOUNT_WORDS = (
    *("total", "subtotal", "net", "gross", "before", "after", "with", "tax", "payable", "paid", "aside", "carried"),
    *("charge", "discount", "rounding", "withheld", "earlier", "tendered", "change"),
)
TITLES = ("invoice", "credit", "statement", "delivery_note", "reminder", "quote", "contract")
LONGEST_LABEL = 32
COMPOUND_FROM = 5  # letters: a word this long also counts inside a longer one, as in "Gesamtbetrag"


class Label(NamedTuple):
    meaning: str
    start: int
    end: int


@cache
def _by_language() -> dict[str, Mapping[str, list[str]]]:
    files = sorted(Path(__file__).with_name("languages").glob("*.toml"))
    texts = {file.stem: tomllib.loads(file.read_text(encoding="utf-8")) for file in files}
    return {
        code: defaultdict(list, {kind: re.split(r",\s+", text.strip()) for kind, text in kinds.items()})
        for code, kinds in texts.items()
    }


def _languages() -> Iterable[Mapping[str, list[str]]]:
    return _by_language().values()


def language_of(text: str) -> str:
    """The language with the most of its words in the text."""
    keys = {fold(word) for word in re.findall(r"[^\W\d]{4,}|[\u4e00-\u9fff]{2}", text)}
    return max(_by_language(), key=lambda code: (len(keys & _vocabulary(code)), code == "en"))


@cache
def _vocabulary(code: str) -> set[str]:
    return {fold(word) for phrases in _by_language()[code].values() for phrase in phrases for word in phrase.split()}


@cache
def words(kind: str) -> frozenset[str]:
    """The folded words of this kind, in every language."""
    return frozenset(fold(word) for language in _languages() for word in language[kind])


@cache
def _labels() -> dict[str, str]:
    labels = {word: f"bare {kind}" for kind in ("number", "date", "invoice", "credit", "order") for word in words(kind)}
    labels |= dict.fromkeys(words("paper"), "bare invoice")
    for thing, part, meaning in (
        ("other", "number", "other"),
        ("other", "date", "other"),
        *((paper, part, "other") for paper in TITLES[2:] for part in ("number", "date")),
        ("order", "date", "other"),
        ("order", "number", "order"),
        *((title, part, part) for title in ("invoice", "credit", "paper") for part in ("number", "date")),
    ):
        for language in _languages():
            parts = [*language[part], *["no"] * (part == "number")]  # "#" and "№" are read as "no"
            for name, join, word in product(language[thing], ["", *language["join"]], parts):
                labels[fold(name + join + word)] = labels[fold(word + join + name)] = meaning
    labels |= dict.fromkeys(words("credited") | words("unrelated"), "other")
    # "Date of issue" needs no "invoice" to be the invoice's.
    labels |= {fold(word): "date" for language in _languages() for word in language["date"] if len(fold(word)) > 7}
    return labels | dict.fromkeys(words("due_date"), "due date") | dict.fromkeys(words("ours"), "reference")


@lru_cache(maxsize=4096)
def _folded(text: str) -> tuple[str, list[int]]:
    """The folded text, and where each of its letters stands in the original."""
    letters = [(letter, index) for index, sign in enumerate(text) for letter in ("no" if sign == "#" else fold(sign))]
    return "".join(letter for letter, _ in letters), [index for _, index in letters]


def _is_edge(text: str, index: int) -> bool:
    """Whether a word can begin or end just before this position. Chinese and Japanese have no spaces."""
    if not 0 < index < len(text):
        return True
    return not all(sign.isalpha() and sign < "\u3000" for sign in text[index - 1 : index + 1])


def _spans(text: str, known: Mapping[str, str], *, compounds: bool = False) -> Iterator[Label]:
    """The longest known phrase at each place, left to right."""
    key, places = _folded(text)
    at = 0
    while at < len(key):
        step = 1
        starts_word = _is_edge(text, places[at])
        for length in range(min(LONGEST_LABEL, len(key) - at), 0, -1) if starts_word or compounds else ():
            if meaning := known.get(key[at : at + length]):
                end = places[at + length - 1] + 1
                inside_one_word = (
                    compounds and length >= COMPOUND_FROM and (starts_word or " " not in text[places[at] : end])
                )
                inside_one_word = inside_one_word and len(text[places[at] : end].split()[-1]) > 2
                if (starts_word and _is_edge(text, end)) or inside_one_word:
                    yield Label(meaning, places[at], end)
                    step = length
                    break
        at += step


@lru_cache(maxsize=4096)
def labels_in(text: str) -> list[Label]:
    """Labels mean "number", "date", "order", "reference", "due date", "other", or a "bare" word."""
    return list(_spans(text, _labels()))


@cache
def _meanings(*kinds: str) -> dict[str, str]:
    return {word: kind for kind in kinds for word in words(kind)}


@lru_cache(maxsize=4096)
def amount_words(text: str) -> set[str]:
    """Which of AMOUNT_WORDS the text uses."""
    return {label.meaning for label in _spans(text, _meanings(*AMOUNT_WORDS), compounds=True)}


@lru_cache(maxsize=16384)
def find(text: str, *kinds: str, compounds: bool = False) -> list[Label]:
    return list(_spans(text, _meanings(*kinds), compounds=compounds))
