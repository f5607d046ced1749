"""The typed parts that a reply is made of. Planners choose parts; only code turns them into sentences."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Entity:
    """Something that an observation or a reply is about, such as a vendor or a task."""

    type: str
    key: str
    label: str = ""
    url: str = ""
    attributes: Mapping[str, Any] = field(default_factory=dict, hash=False, compare=False)


@dataclass(frozen=True)
class Say:
    """A sentence from the agent's phrasebook. A value may be another `Say`, or a list of values."""

    phrase: str
    values: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Question:
    """A question from the phrasebook. Each choice is a button that sends its own text."""

    phrase: str
    values: Mapping[str, Any] = field(default_factory=dict)
    choices: Sequence[Say | str] = ()


@dataclass(frozen=True)
class Buttons:
    """Quick replies that go with a statement."""

    choices: Sequence[Say | str]


@dataclass(frozen=True)
class Quote:
    """Text taken from a row as it stands, such as a handbook answer."""

    text: str


@dataclass(frozen=True)
class Table:
    """Rows of text. `links` holds an address for each row; `bars` a figure for each, to be drawn as a chart."""

    columns: Sequence[Say | str]
    rows: Sequence[Sequence[Say | str]]
    links: Sequence[str] = ()
    bars: Sequence[float] = ()


@dataclass(frozen=True)
class Link:
    label: Say | str
    url: str


@dataclass(frozen=True)
class Fact:
    """Stands for what code says about `situation.observations[index]`."""

    index: int


@dataclass(frozen=True)
class Words:
    """A model's own words: the one part that no row vouches for. Its planner checks them before using them."""

    text: str
    asks: bool = False


Part = Say | Question | Buttons | Quote | Table | Link | Fact | Words
