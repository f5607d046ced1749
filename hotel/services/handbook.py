"""The handbook, and the questions that it could not answer."""

from datetime import datetime
from typing import Any

from django.db import transaction

from core import audit
from core.access import require
from core.editing import apply_changes
from core.errors import Conflict, Missing
from core.models import User
from hotel.models import HandbookEntry, Question
from hotel.services.locks import lock_hotel


@transaction.atomic
def save_entry(*, entry_id: int | None = None, actor: User | None, now: datetime, **changes: Any) -> HandbookEntry:
    require(actor, "hotel.change_handbookentry" if entry_id else "hotel.add_handbookentry")
    lock_hotel()
    entry = _find_entry(entry_id) if entry_id else HandbookEntry()
    changed = apply_changes(entry, changes)
    audit.record("handbook.changed" if entry_id else "handbook.added", entry, actor=actor, now=now, fields=[*changed])
    return entry


@transaction.atomic
def delete_entry(*, entry_id: int, actor: User | None, now: datetime) -> None:
    require(actor, "hotel.delete_handbookentry")
    lock_hotel()
    entry = _find_entry(entry_id)
    audit.record("handbook.deleted", entry, actor=actor, now=now, topic=entry.topic, language=entry.language)
    entry.delete()


def _find_entry(entry_id: int) -> HandbookEntry:
    entry = HandbookEntry.objects.filter(pk=entry_id).first()
    if entry is None:
        raise Missing("There is no such handbook entry.")
    return entry


def note_unanswered(*, stay_id: int, text: str, language: str, now: datetime) -> Question:
    """List a question for staff. The same guest asking the same thing again adds nothing."""
    asked = Question.objects.filter(stay_id=stay_id, text=text, status=Question.Status.OPEN).first()
    return asked or Question.objects.create(stay_id=stay_id, text=text, language=language, asked_at=now)


@transaction.atomic
def answer_question(
    *, question_id: int, topic: str, question: str, answer: str, actor: User, now: datetime
) -> Question:
    """Put the answer in the handbook, in the language of the question, for the next guest who asks."""
    lock_hotel()
    asked = _settle(question_id, Question.Status.ANSWERED, actor, now)
    entry = {"topic": topic, "language": asked.language, "question": question, "answer": answer}
    asked.entry = save_entry(actor=actor, now=now, entry_id=None, **entry)
    asked.save(update_fields=["entry"])
    return asked


@transaction.atomic
def dismiss_question(*, question_id: int, actor: User, now: datetime) -> Question:
    return _settle(question_id, Question.Status.DISMISSED, actor, now)


def _settle(question_id: int, status: Question.Status, actor: User, now: datetime) -> Question:
    require(actor, "hotel.change_question")
    question = Question.objects.select_for_update().filter(pk=question_id).first()
    if question is None:
        raise Missing("There is no such question.")
    if question.status != Question.Status.OPEN:
        raise Conflict(f"{question.settled_by} has already {question.status} this question.", code="not_open")
    question.status, question.settled_by = status, actor
    question.save(update_fields=["status", "settled_by"])
    audit.record(f"question.{status}", question, actor=actor, now=now)
    return question
