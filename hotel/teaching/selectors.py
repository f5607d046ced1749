from dataclasses import dataclass
from datetime import datetime

from django.db.models import Case, Count, Exists, OuterRef, Q, QuerySet, Value, When

from conversations.models import Message, Receipt, Turn
from hotel.agent.wording import AGENT_NAME
from hotel.models import Correction

_TO_A_PERSON = ("call_staff", "pass_on_question")
_OUTCOMES = ("handled", "asked", "handed_over")


@dataclass(frozen=True)
class Tally:
    language: str
    handled: int
    asked: int
    handed_over: int

    @property
    def messages(self) -> int:
        return self.handled + self.asked + self.handed_over


def corrections() -> QuerySet[Correction]:
    return Correction.objects.select_related("message__conversation__chat__stay", "made_by")


def tallies(since: datetime) -> list[Tally]:
    """What came of guests' messages, by the language of the reply, the busiest first.

    Handed over: the agent called a person, listed a question for one, or was silent because one had taken over.
    Asked: it changed nothing, and asked the guest something. Handled: all others.
    """
    receipts = Receipt.objects.filter(turn=OuterRef("pk"))
    outcome = Case(
        When(Q(reply=None) | Exists(receipts.filter(tool__in=_TO_A_PERSON)), then=Value("handed_over")),
        When(Q(reply__asks=True) & ~Exists(receipts.exclude(tool="flag_worry")), then=Value("asked")),
        default=Value("handled"),
    )
    turns = Turn.objects.filter(
        conversation__agent=AGENT_NAME, message__role=Message.Role.GUEST, message__sent_at__gte=since, leased_until=None
    )
    spoken = Case(When(reply=None, then="message__language"), default="reply__language")
    rows = turns.alias(outcome=outcome).values(language=spoken)
    counted = rows.annotate(**{name: Count("pk", filter=Q(outcome=name)) for name in _OUTCOMES})
    return sorted(
        (Tally(*row) for row in counted.values_list("language", *_OUTCOMES)),
        key=lambda tally: (-tally.messages, tally.language),
    )


def total(of: list[Tally]) -> Tally:
    return Tally("", *(sum(getattr(tally, name) for tally in of) for name in _OUTCOMES))
