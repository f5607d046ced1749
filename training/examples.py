"""Reads labelled lines. `python -m training.examples FILE...` checks them, and counts their labels."""

import re
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from hotel.reader import labels

CORPUS = Path(__file__).parent / "corpus"
HELD_OUT = Path(__file__).parent / "held_out"

_MARK = re.compile(r"\[([^\[\]|]+)\|([^\[\]|]+)\]")
_SIGNS = {"+": ("bring", labels.ITEMS), "!": ("broken", labels.THINGS), "~": ("about", labels.CODES)}
_QUESTION = re.compile(r"ask:(\w+)/([\w,]+)")


@dataclass(frozen=True)
class Mark:
    start: int
    end: int
    role: str
    code: str = ""
    value: str = ""  # what a time or number comes to; only held-out lines give it


@dataclass(frozen=True)
class Example:
    text: str
    language: str
    intents: frozenset[str]
    context: str = ""
    topic: str = ""
    facets: frozenset[str] = frozenset()
    marks: tuple[Mark, ...] = ()


def load(folder: Path) -> list[Example]:
    return [parse(line, _language(path)) for path in sorted(folder.rglob("*.txt")) for line in _lines(path)]


def parse(line: str, language: str) -> Example:
    head, bar, body = line.partition(" | ")
    if not bar or not body.strip():
        raise ValueError("no ' | ' between the labels and the text")
    intents: set[str] = set()
    context, topic, facets = "", "", frozenset[str]()
    for word in head.split():
        if word.startswith("@"):
            context = _one_of(word[1:], labels.CONTEXTS)
        elif question := _QUESTION.fullmatch(word):
            intents.add("ask")
            topic = _one_of(question[1], labels.TOPICS)
            facets = frozenset(_one_of(facet, labels.FACETS) for facet in question[2].split(","))
        else:
            intents.add(_one_of(word, labels.INTENTS))
    if not intents or ("ask" in intents and not topic):
        raise ValueError("a label is missing or not whole")
    text, marks = _unmark(body.strip())
    return Example(text, language, frozenset(intents), context, topic, facets, marks)


def _unmark(body: str) -> tuple[str, tuple[Mark, ...]]:
    text, marks, done = "", [], 0
    for found in _MARK.finditer(body):
        text += body[done : found.start()]
        tag, _, value = found[2].partition("=")
        if tag[:1] in _SIGNS:
            role, codes = _SIGNS[tag[0]]
            code = _one_of(tag[1:], codes)
        else:
            role, code = _one_of(tag, ("out", "in", "at", "by", "n")), ""
        marks.append(Mark(len(text), len(text) + len(found[1]), role, code, value))
        text, done = text + found[1], found.end()
    text += body[done:]
    if "|" in text:
        raise ValueError("a span is not closed")
    return text, tuple(marks)


def _one_of(word: str, known: tuple[str, ...]) -> str:
    if word not in known:
        raise ValueError(f"{word!r} is not known here")
    return word


def _language(path: Path) -> str:
    return _one_of(path.stem.split("-")[0], labels.LANGUAGES)


def _lines(path: Path) -> list[str]:
    return [line for line in path.read_text("utf-8").splitlines() if line.strip() and not line.startswith("#")]


def main(paths: list[Path]) -> int:
    counts, lines, bad = Counter[str](), 0, 0
    for path in paths:
        for line in _lines(path):
            try:
                counts.update(parse(line, _language(path)).intents)
                lines += 1
            except ValueError as error:
                bad += 1
                print(f"{path.name}: {error}: {line}")
    print(f"{lines} good lines, {bad} bad:", ", ".join(f"{name} {counts[name]}" for name in labels.INTENTS))
    return 1 if bad else 0


if __name__ == "__main__":
    sys.exit(main([Path(name) for name in sys.argv[1:]]))
