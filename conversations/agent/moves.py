"""What a planner sees and what it may do next."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from conversations.agent.parts import Entity, Part

if TYPE_CHECKING:
    from conversations.models import Conversation, Receipt

BriefingT = TypeVar("BriefingT")


@dataclass(frozen=True)
class Call:
    tool: str
    arguments: Mapping[str, Any] = field(default_factory=dict)
    thought: str = ""


@dataclass(frozen=True)
class Finish:
    """Ends the turn. Every write, and every write that failed, is reported whether or not `parts` cites it.

    `about` defaults to the entities of the reported observations. `notes` is JSON that the next turn gets back.
    """

    parts: Sequence[Part] = ()
    about: Sequence[Entity] | None = None
    notes: Mapping[str, Any] = field(default_factory=dict)
    thought: str = ""


@dataclass(frozen=True)
class Plan:
    """A whole turn decided at once: the calls run in order, each result is reported, and `parts` follow."""

    calls: Sequence[Call] = ()
    parts: Sequence[Part] = ()
    about: Sequence[Entity] | None = None
    notes: Mapping[str, Any] = field(default_factory=dict)
    thought: str = ""


@dataclass(frozen=True)
class Observation:
    """What came of a call: `facts` for the planner, `parts` for the reader. With an `error`, nothing changed."""

    call: Call
    facts: Mapping[str, Any] = field(default_factory=dict)
    parts: Sequence[Part] = ()
    about: Sequence[Entity] = ()
    receipt: "Receipt | None" = None
    error: str = ""
    must_report: bool = False
    held: bool = False  # a model's write that the agent wants confirmed first


@dataclass
class Situation(Generic[BriefingT]):
    """One turn as planners and tools see it. The conversation, not any argument, decides whose rows they reach."""

    conversation: "Conversation"
    text: str
    language: str
    now: datetime
    briefing: BriefingT
    notes: Mapping[str, Any] = field(default_factory=dict)
    seq: int = 0
    observations: list[Observation] = field(default_factory=list)
    thoughts: list[tuple[str, dict[str, Any]]] = field(default_factory=list)

    def trace(self, thought: str, **facts: Any) -> None:
        """Store a step that calls no tool, such as how a reference was resolved."""
        self.thoughts.append((thought, facts))


class PlannerFailed(Exception):
    """The planner cannot go on. The next one takes over the turn, and the message says why in its steps."""


class Planner(Protocol):
    """Made afresh for each turn, so it may keep state. Each `Call` adds one item to `situation.observations`."""

    name: str

    def next(self, situation: Situation[Any]) -> Call | Finish: ...
