"""What goes into the bank, and what comes out of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from memory.models import Kind, Memory

MISSION = (
    "Remember how the finance team settled each vendor's invoices, and why. "
    "A newer contract or policy overrides older practice."
)


@dataclass(frozen=True, kw_only=True)
class Note:
    """Something to retain. `source` names the row it comes from; retaining that source again replaces it."""

    source: str
    kind: Kind
    text: str
    tags: Sequence[str]
    true_date: date
    until_date: date | None = None


@dataclass(frozen=True, kw_only=True)
class Question:
    """What to recall or reflect on. Every part narrows the answer; an empty question means the whole bank."""

    vendor: str = ""  # a code: this vendor's memories and company policy
    findings: Sequence[str] = ()  # decisions on any of these, and the terms that could bear on them
    tags: Sequence[str] = ()  # only memories with all of these
    as_of: date | None = None  # nothing that became true later
    text: str = ""  # recall gives the best matches for it; reflect takes it as the question
    limit: int = 20
    patient: bool = False  # nobody is waiting, so a slow back end may take its time


@dataclass(frozen=True, kw_only=True)
class Phase:
    """A stretch of the timeline: a term starting or ending, or a run of like decisions on one finding."""

    what: str  # term, term_ended, approve, reject, escalate or clean
    scope: str
    finding: str
    first_date: date
    last_date: date
    memories: Sequence[Memory]
    overrides: bool = False  # it goes against the phase before it on the same finding

    @property
    def memory_ids(self) -> list[int]:
        return [memory.pk for memory in self.memories]


@dataclass(frozen=True, kw_only=True)
class Reflection:
    """An account of what changed when, oldest first, with the memories that it rests on."""

    text: str
    phases: Sequence[Phase]
    memories: Sequence[Memory]
    reading: str = ""  # the part of `text` that Hindsight wrote; the rest is worded from the rows

    @property
    def changed(self) -> bool:
        return any(phase.overrides for phase in self.phases)
