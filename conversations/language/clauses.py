"""A message as the pipeline leaves it: clauses that hold concepts, times and numbers."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from conversations.language.clock import ClockTime, Duration
from conversations.language.lexicon import Mention
from conversations.language.numbers import Symbol

Span = Mention | ClockTime | Duration | Symbol


@dataclass(eq=False)
class Passage:
    """A run of tokens. `unknown` is about how many of its words mean nothing to the reader."""

    start: int
    end: int
    mentions: list[Mention]
    times: list[ClockTime | Duration]
    numbers: list[Symbol]
    unknown: float
    question_mark: bool

    def find(self, *kinds: str) -> list[Mention]:
        return [mention for mention in self.mentions if mention.is_a(*kinds)]

    def has(self, *kinds: str) -> bool:
        return any(mention.is_a(*kinds) for mention in self.mentions)

    def nearest(self, span: Span, *kinds: str) -> Mention | None:
        return min(self.find(*kinds), key=lambda mention: distance(mention, span), default=None)

    def beside(self, span: Span, *kinds: str, within: int = 0) -> bool:
        return any(distance(mention, span) <= within for mention in self.find(*kinds))

    def negates(self, span: Span, *, within: int = 3) -> bool:
        """Whether a "not" bears on the span. It does not reach across a request: "didn't sleep can we stay"."""
        return any(
            distance(word, span) <= within and not any(between(ask, word, span) for ask in self.find("ask"))
            for word in self.find("not")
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
