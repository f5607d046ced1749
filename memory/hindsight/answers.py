"""Recall and reflect through Hindsight. Each hit is checked against its row; on a failure the rows answer alone."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from threading import BoundedSemaphore
from typing import TypeVar

from django.utils import timezone

from core.queue import enqueue
from memory import tags
from memory.builtin import BuiltIn, branches_for, terms_first
from memory.hindsight import mirror, service
from memory.hindsight.service import HindsightUnavailable, TagGroups
from memory.models import STANDING, Kind, Memory
from memory.records import Question, Reflection

log = logging.getLogger(__name__)
Result = TypeVar("Result")

RECALL_SECONDS = 4
REFLECT_SECONDS = 10
PATIENCE = 5
MOST_LATER_DAYS = 400
LONGEST_READING = 4000
_slots = BoundedSemaphore(4)  # of a web process's 16 threads


class Hindsight:
    name = "hindsight"

    def recall(self, question: Question) -> list[Memory]:
        local = BuiltIn().recall(question)
        seconds, query = RECALL_SECONDS * (PATIENCE if question.patient else 1), _query(question)
        scope = _scope(question) + [_any_of([tag]) for tag in question.tags]
        if question.findings and not question.text.strip():
            scope.append(_any_of([tags.exception(finding) for finding in question.findings]))
        sources = _ask(lambda bank: service.recall(bank, query, scope=scope, as_of=question.as_of, seconds=seconds))
        if not sources:
            return local
        rows = _rows(question, sources)
        hits = [rows[source] for source in sources if source in rows]
        # Likeness would bury a contract under old approvals, and cannot find what is still waiting to be mirrored.
        sure = [memory for memory in local if memory.kind == Kind.TERM or not memory.mirrored]
        chosen = list(dict.fromkeys([*sure, *hits, *local]))[: question.limit]
        return chosen if question.text.strip() else terms_first(chosen)

    def reflect(self, question: Question) -> Reflection:
        timeline = BuiltIn().reflect(question)
        whole = Question(vendor=question.vendor, as_of=question.as_of)
        # Its reading would miss a new memory, or rest on a withdrawn one.
        unmirrored = mirror.waiting().exclude(tags__contains=[tags.AUTOMATIC])
        if (
            not timeline.memories
            or (unmirrored.filter(scope__in=_scopes(whole)) if whole.vendor else unmirrored).exists()
        ):
            return timeline
        seconds, query = REFLECT_SECONDS * (PATIENCE if question.patient else 1), _query(question)
        reading = _ask(lambda bank: service.reflect(bank, query, scope=_scope(whole), seconds=seconds))
        if not (reading and reading.text and reading.sources):
            return timeline
        rows = _rows(whole, [source for source in reading.sources if source])
        # Prose cannot be unpicked, so one fact that we would have dropped voids all of it.
        if not all(source in rows for source in reading.sources):
            return timeline
        text = reading.text[:LONGEST_READING]
        memories = list(dict.fromkeys([*timeline.memories, *rows.values()]))
        return replace(
            timeline, text=f"{timeline.text}\n\nHindsight's reading: {text}", reading=text, memories=memories
        )

    def follow(self) -> None:
        enqueue("memory.tasks.mirror_memories")


def _ask(call: Callable[[str], Result]) -> Result | None:
    state = mirror.state()
    if not mirror.is_set_up(state) or mirror.is_paused(state, timezone.now()) or not _slots.acquire(blocking=False):
        return None
    try:
        with mirror.health_noted(state):
            return call(state.bank)
    except HindsightUnavailable as failure:
        log.warning("The built-in memory answers in Hindsight's place: %s.", failure)
        return None
    finally:
        _slots.release()


def _rows(question: Question, sources: Sequence[str]) -> dict[str, Memory]:
    """Those that stand, are this vendor's or company policy, and were true by the question's date."""
    terms, decisions = branches_for(question)
    wanted = [source for source in sources if "\x00" not in source]
    return {memory.source: memory for memory in (terms | decisions).filter(source__in=wanted)}


def _query(question: Question) -> str:
    about = " and ".join(question.findings).replace("_", " ") or "invoices"
    usual = f"What applies to {about}, how was it decided before, and what changed when?"
    return " ".join(question.text.split()) or usual


def _scopes(question: Question) -> list[str]:
    return [tags.vendor(question.vendor), tags.POLICY]


def _scope(question: Question) -> TagGroups:
    scope, later = [], Memory.objects.filter(STANDING)
    if question.vendor:
        scope, later = [_any_of(_scopes(question))], later.filter(scope__in=_scopes(question))
    if question.as_of:
        days = later.filter(true_date__gt=question.as_of).order_by("true_date").values_list("true_date", flat=True)
        if marks := [service.day_tag(day) for day in days.distinct()[:MOST_LATER_DAYS]]:
            scope.append({"not": _any_of(marks)})
    return scope


def _any_of(marks: list[str]) -> dict[str, object]:
    # Plain "any" would also match whatever has no tags.
    return {"tags": marks, "match": "any_strict"}
