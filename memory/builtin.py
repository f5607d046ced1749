"""Recall and reflect in PostgreSQL. Each branch of a query reads a short run of an index, at any size of bank."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

from django.db.models import Q, QuerySet

from core.words import plain_words
from memory import tags
from memory.models import STANDING, Kind, Memory
from memory.records import Question, Reflection
from memory.timeline import reflect_on

MOST_WORDS = 12
HITS_PER_WORD = 50
RECENT = 200
TIMELINE_LENGTH = 120


class BuiltIn:
    name = "built-in"

    def recall(self, question: Question) -> list[Memory]:
        branches = branches_for(question)
        if question.text.strip():
            return _best_matches(branches, question)
        return terms_first(_newest(branches, question.limit))[: question.limit]

    def reflect(self, question: Question) -> Reflection:
        branches = branches_for(question)
        if question.vendor and question.findings:
            # Clean invoices show whether the vendor keeps to a new term.
            branches.append(_standing(question, Kind.DECISION).filter(_own(question), tags__contains=[tags.CLEAN]))
        return reflect_on(_newest(branches, TIMELINE_LENGTH), question)

    def follow(self) -> None:
        """The rows are this back end's only copy."""


def terms_first(memories: Iterable[Memory]) -> list[Memory]:
    return sorted(memories, key=lambda memory: (memory.kind == Kind.TERM, *_age(memory)), reverse=True)


def _standing(question: Question, kind: Kind) -> QuerySet[Memory]:
    rows = Memory.objects.filter(STANDING, kind=kind)
    if question.as_of:
        rows = rows.filter(true_date__lte=question.as_of)
    return rows.filter(tags__contains=list(question.tags)) if question.tags else rows


def _own(question: Question) -> Q:
    return Q(scope=tags.vendor(question.vendor))


def branches_for(question: Question) -> list[QuerySet[Memory]]:
    """The terms and the decisions that the question may be answered from, whatever its text."""
    terms, decisions = _standing(question, Kind.TERM), _standing(question, Kind.DECISION)
    if question.vendor:
        terms = terms.filter(_own(question) | Q(scope=tags.POLICY))
        decisions = decisions.filter(_own(question))
    if question.findings:
        on_finding = Q(tags__overlap=[tags.exception(finding) for finding in question.findings])
        # A vendor's term that has only text could bear on any finding.
        only_text = _own(question) & ~Q(tags__icontains=tags.exception(""))
        terms, decisions = terms.filter(on_finding | only_text), decisions.filter(on_finding)
    return [terms, decisions]


def _newest(branches: Sequence[QuerySet[Memory]], limit: int, also: Sequence[QuerySet[Memory]] = ()) -> list[Memory]:
    first, *rest = (branch.order_by("-true_date", "-id")[:limit] for branch in branches)
    return list({memory.pk: memory for memory in first.union(*rest, *also, all=True)}.values())


def _best_matches(branches: Sequence[QuerySet[Memory]], question: Question) -> list[Memory]:
    asked = plain_words(question.text)[:MOST_WORDS]
    if not asked:
        return []
    # A branch per word, so that a common word cannot crowd out the one old memory that holds a rare one.
    # Those are unordered: told to sort, PostgreSQL walks the whole date index in search of a rare word.
    most = max(HITS_PER_WORD, question.limit)
    per_word = [branch.filter(words__contains=[word])[:most] for word in asked for branch in branches]
    found = [memory for memory in _newest(branches, RECENT, per_word) if not set(asked).isdisjoint(memory.words)]
    shared = {memory.pk: set(asked).intersection(memory.words) for memory in found}
    hits = Counter(word for words in shared.values() for word in words)

    def rank(memory: Memory) -> tuple[float, ...]:
        score = math.fsum(1 / math.log(2 + hits[word]) for word in shared[memory.pk])
        return (score, memory.kind == Kind.TERM, *_age(memory))

    return sorted(found, key=rank, reverse=True)[: question.limit]


def _age(memory: Memory) -> tuple[int, int]:
    return memory.true_date.toordinal(), memory.pk
