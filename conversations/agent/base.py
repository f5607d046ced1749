"""What an app hands over to have an agent."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING, Any, Generic

from conversations.agent.moves import BriefingT, Call, Plan, Situation
from conversations.agent.parts import Entity, Part, Say
from conversations.agent.phrasebook import Phrasebook
from conversations.agent.tools import Tool

if TYPE_CHECKING:
    from conversations.models import Conversation, Receipt
    from core.errors import Refusal


@dataclass(frozen=True)
class Account:
    """A receipt in words. With a `title` it is also drawn as a card, whose look depends on its `stage`."""

    parts: Sequence[Part]
    about: Sequence[Entity] = ()
    title: Say | None = None
    stage: str = ""


@dataclass(frozen=True)
class Reply:
    """A reply, rendered and ready to store."""

    text: str
    receipts: list[dict[str, Any]] = field(default_factory=list)
    about: Sequence[Entity] = ()
    asks: bool = False
    choices: list[str] = field(default_factory=list)
    tables: list[dict[str, Any]] = field(default_factory=list)
    links: list[dict[str, str]] = field(default_factory=list)


class Agent(ABC, Generic[BriefingT]):
    name: str
    speaker: str  # the role of the person who writes to it
    instructions: str  # for a model
    tools: Sequence[Tool]
    phrases: Phrasebook
    max_steps = 8
    max_seconds = 25.0

    @abstractmethod
    def brief(self, conversation: "Conversation", now: datetime) -> BriefingT:
        """What planners know before they call any tool."""

    @abstractmethod
    def plan(self, situation: Situation[BriefingT]) -> Plan:
        """The built-in planner."""

    def language_of(self, text: str, current: str) -> str:
        return current

    def reflex(self, situation: Situation[BriefingT]) -> Plan | None:
        """A plan that replaces every planner, and runs even while staff have taken over."""
        return None

    def needs_model(self, situation: Situation[BriefingT]) -> bool:
        """False where a model could add nothing, as to a pressed button."""
        return True

    def vet(self, situation: Situation[BriefingT], call: Call) -> Call | None:
        """The write to make when a model calls for this one. None holds it back."""
        return call

    def context(self, situation: Situation[BriefingT]) -> Mapping[str, Any]:
        """The briefing as JSON, for a model's prompt."""
        return {}

    def subjects(self, situation: Situation[BriefingT]) -> Sequence[Entity]:
        """Whom the message is about, if the agent can tell. A prompt's context is fetched for them."""
        return ()

    def account_for(self, receipt: "Receipt") -> Account:
        """What to say about a receipt, from that row alone."""
        return Account([Say(f"{receipt.kind}.{receipt.status}", receipt.facts)])

    def explain(self, call: Call, refusal: "Refusal") -> Sequence[Part]:
        """What to say when a tool refuses, or breaks (the code is then "failed")."""
        phrase = f"refusal.{refusal.code}"
        return [Say(phrase if self.phrases.has(phrase) else "turn.refused")]

    def after_turn(self, situation: Situation[BriefingT], reply: Reply) -> None:
        """Runs in the transaction that stores the reply, whichever planner made it. No slow work here."""
