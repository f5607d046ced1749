"""Reads a timeline of memories as phases, and says what changed when. Pure."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from itertools import groupby

from memory import tags
from memory.models import Kind, Memory
from memory.records import Phase, Question, Reflection

NOTHING = "Memory holds nothing on this."
_PAST = {"approve": "approved", "reject": "rejected", "escalate": "escalated"}
_ACCEPTS = {"approve": True, "allow": True, "reject": False, "forbid": False}


def reflect_on(memories: Sequence[Memory], question: Question) -> Reflection:
    terms = sorted(_term_phases(memories, question.as_of), key=_order)
    decisions = sorted((m for m in memories if m.kind == Kind.DECISION), key=lambda m: (m.true_date, m.pk))
    runs = [*_decision_runs(decisions, terms, question.findings), *_clean_runs(decisions, terms)]
    phases = list(_mark_changes(sorted([*terms, *runs], key=_order)))
    cited = {memory.pk: memory for phase in phases for memory in phase.memories}
    sentences = [describe(phase, name_vendor=not question.vendor) for phase in phases]
    return Reflection(text=" ".join(sentences) or NOTHING, phases=phases, memories=list(cited.values()))


def describe(phase: Phase, *, name_vendor: bool) -> str:
    """One phase as an English sentence."""
    owner = "".join(f" ({code})" for code in tags.values([phase.scope], "vendor")) if name_vendor else ""
    count, first = len(phase.memories), phase.memories[0]
    if phase.what == "term":
        change = "the rule changed" if phase.overrides else "a term applies"
        return f"From {_day(phase.first_date)} {change}{owner}: {first.text.rstrip('.')}."
    if phase.what == "term_ended":
        return f"After {_day(phase.first_date - timedelta(days=1))} this ended{owner}: {first.text.rstrip('.')}."
    when = f"Between {_day(phase.first_date)} and {_day(phase.last_date)}"
    if phase.first_date == phase.last_date:
        when = f"On {_day(phase.first_date)}"
    if phase.what == "clean":
        return f"{when} {count} {'invoice' if count == 1 else 'invoices'}{owner} came with no finding."
    times = {1: "once", 2: "twice"}.get(count, f"{count} times")
    turn = ", against what held before" if phase.overrides else ""
    return f"{when} {phase.finding.replace('_', ' ')}{owner} was {_PAST[phase.what]} {times}{turn}."


def _day(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def _order(phase: Phase) -> tuple[date, int, int]:
    return phase.first_date, {"term_ended": 0, "term": 1}.get(phase.what, 2), phase.memories[0].pk


def _phase(what: str, finding: str, memories: Sequence[Memory]) -> Phase:
    first, last = memories[0], memories[-1]
    return Phase(
        what=what,
        scope=first.scope,
        finding=finding,
        first_date=first.true_date,
        last_date=last.true_date,
        memories=memories,
    )


def _term_phases(memories: Sequence[Memory], as_of: date | None) -> Iterator[Phase]:
    for term in memories:
        if term.kind == Kind.TERM:
            start = _phase("term", "".join(tags.values(term.tags, "exception")[:1]), [term])
            yield start
            if term.until_date and term.until_date < (as_of or date.max):
                day = term.until_date + timedelta(days=1)
                yield replace(start, what="term_ended", first_date=day, last_date=day)


def _bears_on(term: Phase, scope: str, finding: str) -> bool:
    if term.finding:
        return term.finding == finding and term.scope in (scope, tags.POLICY)
    return term.scope == scope


def _decision_runs(decisions: Sequence[Memory], terms: Sequence[Phase], asked: Sequence[str]) -> Iterator[Phase]:
    """Like decisions in a row make one phase, until a term that bears on them starts or ends."""
    series: dict[tuple[str, str], list[tuple[tuple[str, int], Memory]]] = {}
    for memory in decisions:
        for verdict in _PAST.keys() & tags.values(memory.tags, "decision"):
            for finding in tags.values(memory.tags, "exception"):
                if not asked or finding in asked:
                    era = sum(t.first_date <= memory.true_date and _bears_on(t, memory.scope, finding) for t in terms)
                    series.setdefault((memory.scope, finding), []).append(((verdict, era), memory))
    for (_, finding), entries in series.items():
        for (verdict, _), run in groupby(entries, key=lambda entry: entry[0]):
            yield _phase(verdict, finding, [memory for _, memory in run])


def _clean_runs(decisions: Sequence[Memory], terms: Sequence[Phase]) -> Iterator[Phase]:
    """Each vendor's clean invoices since its latest term: whether it keeps to it."""
    clean = [memory for memory in decisions if tags.CLEAN in memory.tags]
    for scope in dict.fromkeys(memory.scope for memory in clean):
        since = max((term.first_date for term in terms if term.scope == scope), default=date.min)
        if run := [memory for memory in clean if memory.scope == scope and memory.true_date >= since]:
            yield _phase("clean", "", run)


def _stance(phase: Phase) -> bool | None:
    """Whether the phase accepts its finding; None if it does not say. An exception made once takes no side."""
    if phase.what == "term":
        return _ACCEPTS.get("".join(tags.values(phase.memories[0].tags, "effect")))
    return None if all(tags.ONCE in memory.tags for memory in phase.memories) else _ACCEPTS.get(phase.what)


def _mark_changes(phases: Sequence[Phase]) -> Iterator[Phase]:
    stances: dict[tuple[str, str], bool] = {}
    for phase in phases:
        stance = _stance(phase)
        if stance is None:
            yield phase
            continue
        own = (phase.scope, phase.finding)
        reached = [key for key in stances if _bears_on(phase, *key)] or [(tags.POLICY, phase.finding)]
        yield replace(phase, overrides=any(stances.get(key, stance) != stance for key in reached))
        stances |= dict.fromkeys([own, *(key for key in reached if _bears_on(phase, *key))], stance)
