"""A message as the pipeline leaves it: clauses that hold concepts, times and numbers."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from conversations.language.clock import ClockTime, Duration
from conversations.language.lexicon import Mention
from conversations.language.numbers import Symbol

Span = Mention | ClockTime | Duration | Symbol


@dataclass(eq=False)
class Passage:
    """A run of tokens. `strangers` are those that mean nothing to the reader, each with its share of a word."""

    start: int
    end: int
    mentions: list[Mention]
    times: list[ClockTime | Duration]
    numbers: list[Symbol]
    strangers: dict[int, float]
    is_question: bool

    def __post_init__(self) -> None:
        self.unknown = sum(self.strangers.values())
        self._kinds = {kind for one in self.mentions for kind in (one.concept, one.kind)}

    def unknown_between(self, one: Span, other: Span) -> float:
        gap = range(min(one.end, other.end), max(one.start, other.start))
        return sum(weight for place, weight in self.strangers.items() if place in gap)

    def unknown_before(self, span: Span) -> float:
        return sum(weight for place, weight in self.strangers.items() if place < span.start)

    def find(self, *kinds: str) -> list[Mention]:
        return [mention for mention in self.mentions if mention.is_a(*kinds)]

    def has(self, *kinds: str) -> bool:
        return not self._kinds.isdisjoint(kinds)

    def besides(self, *kinds: str) -> float:
        """How many words are unknown or say something other than these things."""
        covered = {place for mention in self.find(*kinds) for place in mention.places} | self.strangers.keys()
        return self.unknown + len({one.start for one in self.mentions if covered.isdisjoint(one.places)})

    def nearest(self, span: Span, *kinds: str) -> Mention | None:
        return min(self.find(*kinds), key=lambda mention: distance(mention, span), default=None)

    def beside(self, span: Span, *kinds: str, within: int = 0) -> bool:
        return any(distance(mention, span) <= within for mention in self.find(*kinds))

    def negates(self, span: Span, *, within: int = 3) -> bool:
        """Whether a "not" bears on the span. It does not reach across a request: "didn't sleep can we stay"."""
        for word in self.find("not"):
            # A closing "not" only makes a question: "...or not", "可以不".
            idle = any(one.places == word.places for one in self.find("otherwise", "tag"))
            if idle or self._rejects_another_time(word, span):
                continue
            asks = [ask for ask in self.find("ask") if between(ask, word, span)]
            if any(ask.start == word.end for ask in asks) or (not asks and distance(word, span) <= within):
                return True
        return False

    def _rejects_another_time(self, word: Mention, span: Span) -> bool:
        roles = {one.concept for one in self.mentions if one.places == word.places}
        return any(
            ("not_next" in roles and other.start == word.end) or ("not_previous" in roles and other.end == word.start)
            for other in self.times
            if other is not span and len(self.times) > 1
        )


@dataclass(eq=False)
class Clause(Passage):
    text: str = ""
    sentence: int = 0


@dataclass(eq=False)
class Reading(Passage):
    language: str = ""
    tokens: list[str] = field(default_factory=list)
    respelled: set[int] = field(default_factory=set)
    clauses: list[Clause] = field(default_factory=list)

    def neighbours(self, clause: Clause, *, following_first: bool = False) -> list[Clause]:
        """The other clauses, nearest first."""
        at = self.clauses.index(clause)
        order = sorted(enumerate(self.clauses), key=lambda pair: (abs(pair[0] - at), (pair[0] < at) == following_first))
        return [other for _, other in order[1:]]


def distance(one: Span, other: Span) -> int:
    """The number of tokens between two spans."""
    return max(one.start - other.end, other.start - one.end, 0)


def between(middle: Span, one: Span, other: Span) -> bool:
    return min(one.end, other.end) <= middle.start and middle.end <= max(one.start, other.start)


def any_has(clauses: Iterable[Clause], *kinds: str) -> bool:
    return any(clause.has(*kinds) for clause in clauses)
