"""The plan for one turn, while the planner's steps add to it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from conversations.agent import Call, Part, Plan, Question, Say
from conversations.language.clauses import Clause, Reading
from conversations.language.packs import pack
from hotel.agent.briefing import Briefing

MOST_CALLS = 5
LONGEST_NOTE = 2000
YES_OR_NO = (Say("button.yes"), Say("button.no"))


@dataclass
class Draft:
    """`recalled` is what the last turn noted for this one; `notes` is what this one leaves for the next.

    asked     what an open question waits for: time, item, fault, cancel, chase or consent
    proposal  the call that a yes would make
    kind      which of the two times is being talked of
    task      the turn was about another of the guest's requests
    aside     the turn was about none of them
    writes    how many requests the turn made, if several: "that" is then unclear
    """

    text: str
    reading: Reading
    briefing: Briefing
    now: datetime
    recalled: Mapping[str, Any]
    calls: list[Call] = field(default_factory=list)
    parts: list[Part] = field(default_factory=list)
    notes: dict[str, Any] = field(default_factory=dict)
    thoughts: list[str] = field(default_factory=list)
    claimed: set[Clause] = field(default_factory=set)

    @property
    def unclaimed(self) -> list[Clause]:
        return [clause for clause in self.reading.clauses if clause not in self.claimed]

    @property
    def note(self) -> str:
        """The guest's own words, for the staff."""
        return self.text[:LONGEST_NOTE]

    @property
    def verb_last(self) -> bool:
        return bool(pack(self.reading.language, "language").get("verb_last"))

    @property
    def is_empty(self) -> bool:
        return not self.calls and not self.parts

    def claim(self, clauses: Iterable[Clause]) -> None:
        """Mark clauses as dealt with, so that later steps leave them alone."""
        self.claimed.update(clauses)

    def call(self, tool: str, thought: str, /, **arguments: Any) -> None:
        repeated = any(call.tool == tool and call.arguments == arguments for call in self.calls)
        if not repeated and len(self.calls) < MOST_CALLS:
            self.calls.append(Call(tool, arguments, thought))

    def say(self, phrase: str) -> None:
        if Say(phrase) not in self.parts:
            self.parts.append(Say(phrase))

    def ask(self, question: Question, **notes: Any) -> None:
        """One question a turn, so that the answer is never ambiguous."""
        if not any(isinstance(part, Question) for part in self.parts):
            self.parts.append(question)
            self.notes |= notes

    def propose(self, phrase: str, values: Mapping[str, Any], tool: str, /, **arguments: Any) -> None:
        """Ask before a write that the message only may have meant."""
        self.ask(Question(phrase, values, YES_OR_NO), proposal={"tool": tool, "arguments": arguments}, asked="consent")

    def plan(self) -> Plan:
        concepts = dict.fromkeys(mention.concept for mention in self.reading.mentions if not mention.is_a("filler"))
        thought = f"Read as {self.reading.language}: {', '.join(concepts) or 'no known words'}."
        if self.calls and not self.notes.get("kind") and not self.notes.get("aside"):
            self.notes["task"] = True
        if (writes := sum(call.tool.startswith(("request_", "report_")) for call in self.calls)) > 1:
            self.notes["writes"] = writes
        return Plan(calls=self.calls, parts=self.parts, notes=self.notes, thought=" ".join([thought, *self.thoughts]))
