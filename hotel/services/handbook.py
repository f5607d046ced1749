"""The handbook's gaps: questions that it could not answer, and what staff do about them."""

from datetime import datetime

from django.db import transaction

from core import audit
from core.access import require
from core.errors import Conflict, Missing
from core.models import User
from hotel.models import HandbookEntry, Question


def note_unanswered(*, stay_id: int, text: str, language: str, now: datetime) -> Question:
    """List a question for staff. The same guest asking the same thing again adds nothing."""
    asked = Question.objects.filter(stay_id=stay_id, text=text, status=Question.Status.OPEN).first()
    return asked or Question.objects.create(stay_id=stay_id, text=text, language=language, asked_at=now)


@transaction.atomic
def answer_question(
    *, question_id: int, topic: str, question: str, answer: str, actor: User, now: datetime
) -> Question:
    """Put the answer in the handbook, in the language of the question, for the next guest who asks."""
    require(actor, "hotel.add_handbookentry")
    asked = _settle(question_id, Question.Status.ANSWERED, actor, now)
    asked.entry, _ = HandbookEntry.objects.update_or_create(
        topic=topic, language=asked.language, question=question, defaults={"answer": answer}
    )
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
