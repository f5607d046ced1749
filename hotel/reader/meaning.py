"""What the reader makes of a text."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

import numpy as np

from hotel.reader import labels
from hotel.reader.networks import Array, Network, Scores, softmax
from hotel.reader.tokens import Token, windows

LONGEST = 2000
_PLAIN_CODE = _SPOKEN_FOR = 0.7
_PLAIN_ALL = 0.9
_TIMED = ("taxi", "wakeup", "clean", "no_cleaning", "service", "luggage", "parking", "table", "food", "late_arrival")
_TIME = re.compile(r"(?:[^,，、]|(?<=\d),(?=\d))+")  # a comma ends one, except in 1,30
_CODES_OF = {
    role: np.array([0 if code in codes else -1e4 for code in labels.CODES], np.float32)
    for role, codes in (("bring", labels.ITEMS), ("broken", labels.THINGS), ("about", labels.CODES))
}


@dataclass(frozen=True)
class Span:
    role: str
    start: int = 0
    end: int = 0
    confidence: float = 1.0
    code: str = ""


@dataclass(frozen=True)
class Meaning:
    """Each figure is a probability. Those of `intents` are calibrated, and several may be high at once."""

    text: str
    intents: Mapping[str, float] = field(default_factory=dict)
    spans: Sequence[Span] = ()
    topics: Mapping[str, float] = field(default_factory=dict)
    facets: Mapping[str, float] = field(default_factory=dict)
    languages: Mapping[str, float] = field(default_factory=dict)
    vector: Array | None = field(default=None, compare=False)

    def chance(self, *intents: str) -> float:
        """That it is one of these."""
        return min(1.0, sum(self.intents.get(intent, 0.0) for intent in intents))

    def likeliest(self, intents: Sequence[str]) -> str:
        return max(intents, key=self.chance)

    def marked(self, *roles: str) -> list[Span]:
        return [span for span in self.spans if span.role in roles]

    def likeness(self, other: "Meaning") -> float:
        return 0.0 if self.vector is None or other.vector is None else float(self.vector @ other.vector)


def meaning_of(text: str, context: str, network: Network) -> Meaning:
    tokens = network.tokens(text[:LONGEST])
    if not tokens:
        return Meaning(text)
    scores = [network.scores(window, context) for window in windows(tokens)]
    intents = np.max([each.intents for each in scores], 0) + network.second_opinion(text[:LONGEST], context)
    asking = max(scores, key=lambda each: each.intents[labels.INTENTS.index("ask")])
    spans: list[Span] = []
    for window, each in zip(windows(tokens), scores, strict=True):
        spans += [span for span in _spans(window, each) if not spans or span.start >= spans[-1].end]
    vector = np.mean([each.vector for each in scores], 0)
    meaning = Meaning(
        text,
        _named(labels.INTENTS, _sigmoid(intents)),
        tuple(part for span in spans for part in _whole_times(span, text)),
        _named(labels.TOPICS, softmax(asking.topics)),
        _named(labels.FACETS, _sigmoid(asking.facets)),
        _named(labels.LANGUAGES, softmax(np.mean([each.languages for each in scores], 0))),
        vector / max(float(np.linalg.norm(vector)), 1e-9),
    )
    return _one_use_of_a_time(meaning)


def _one_use_of_a_time(meaning: Meaning) -> Meaning:
    """In "have my laundry back by 2", the only time is spoken for, so a faint checkout is its echo."""
    if len(meaning.marked("out", "in", "at")) != 1 or max(map(meaning.chance, _TIMED)) < _SPOKEN_FOR:
        return meaning
    echoes = {name: 0.0 for name in ("checkout", "checkin") if meaning.chance(name) < _SPOKEN_FOR}
    return replace(meaning, intents={**meaning.intents, **echoes})


def _spans(tokens: Sequence[Token], scores: Scores) -> Iterator[Span]:
    roles = softmax(scores.roles)
    # A token that is half a checkout time and half some other time is a time all the same.
    best = np.where(roles[:, 0] < 0.5, roles[:, 1:].argmax(1) + 1, 0)
    for number, run in groupby(range(len(tokens)), best.__getitem__):
        if not (role := labels.ROLES[number]):
            continue
        for places in _by_code(list(run), scores.codes + _CODES_OF[role]) if role in _CODES_OF else [list(run)]:
            code = labels.CODES[(scores.codes[places].mean(0) + _CODES_OF[role]).argmax()] if role in _CODES_OF else ""
            start, end = tokens[places[0]].start, tokens[places[-1]].end
            confidence = float(1 - roles[places, 0].min())
            # "All" takes in every request, so a faint one is no reason to.
            if start < end and (code != "all" or confidence >= _PLAIN_ALL):
                yield Span(role, start, end, confidence, code)


def _whole_times(span: Span, text: str) -> Iterator[Span]:
    """Tokens do not end where times do: "pm" brings its figures with it, and "1, 1pm" is a time said twice."""
    if span.role not in ("out", "in", "at"):
        yield span
        return
    start = len(text[: span.start].rstrip("0123456789")) if text[span.start].isalpha() else span.start
    for part in _TIME.finditer(text, start, span.end):
        yield replace(span, start=part.start(), end=part.end())


def _by_code(places: list[int], codes: Array) -> list[list[int]]:
    """ "Towels pillows" is two things, and "shower gel" one."""
    runs: list[list[int]] = [[]]
    last = None
    for at in places:
        chances = softmax(codes[at])
        if chances.max() >= _PLAIN_CODE:
            if last not in (None, chances.argmax()):
                runs.append([])
            last = chances.argmax()
        runs[-1].append(at)
    return runs


def _sigmoid(logits: Array) -> Array:
    return (0.5 + 0.5 * np.tanh(logits / 2)).astype(np.float32)


def _named(names: Sequence[str], values: Array) -> dict[str, float]:
    return dict(zip(names, values.tolist(), strict=True))
