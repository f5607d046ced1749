"""Staff answering in the agent's place."""

from datetime import datetime

from django.db import transaction
from django.db.models import F, Value
from django.db.models.functions import Coalesce

from conversations.agent import Reply
from conversations.models import Conversation, Message
from conversations.services import post_reply
from core import audit
from core.access import require
from core.errors import Refusal
from core.models import User

ANSWER = "conversations.change_conversation"
LONGEST_MESSAGE = 2000


@transaction.atomic
def take_over(*, conversation_id: int, actor: User, now: datetime) -> Conversation:
    """Silence the agent, except in an emergency. Taking over from a colleague is allowed, as at a change of shift."""
    conversation = _lock(conversation_id, actor)
    _seat(conversation, actor, actor, now)
    return conversation


@transaction.atomic
def hand_back(*, conversation_id: int, actor: User, now: datetime) -> Conversation:
    conversation = _lock(conversation_id, actor)
    _seat(conversation, None, actor, now)
    _stop_waiting(conversation)
    return conversation


@transaction.atomic
def write_as_staff(*, conversation_id: int, text: str, actor: User, now: datetime, client_id: str = "") -> Message:
    """Post a person's message, once for each `client_id`, and take over so that the agent stays silent."""
    conversation = _lock(conversation_id, actor)
    text = text.strip()
    if not 0 < len(text) <= LONGEST_MESSAGE or "\x00" in text + client_id or len(client_id) > 100:
        raise Refusal(f"A message needs 1 to {LONGEST_MESSAGE} characters of text.", code="invalid")
    earlier = conversation.messages.filter(role=Message.Role.STAFF, client_id=client_id, text=text)
    if client_id and (message := earlier.first()):
        return message
    if conversation.taken_over_by_id is None:
        _seat(conversation, actor, actor, now)
    _stop_waiting(conversation)
    message = post_reply(
        conversation,
        Reply(text),
        role=Message.Role.STAFF,
        language=conversation.language,
        notes={},
        now=now,
        author=actor,
        client_id=client_id,
    )
    audit.record("conversation.answered", conversation, actor=actor, now=now, seq=message.seq)
    return message


def await_staff(*, conversation_id: int, now: datetime, urgent: bool = False) -> None:
    """Put the conversation high in the inbox until a person answers or hands it back; at the very top if `urgent`."""
    waiting = {"waiting_since": Coalesce("waiting_since", Value(now)), "urgent": urgent or F("urgent")}
    Conversation.objects.filter(pk=conversation_id).update(**waiting)


def calm(*, conversation_id: int) -> None:
    """It is no emergency. The conversation still waits for a person, in its turn."""
    Conversation.objects.filter(pk=conversation_id).update(urgent=False)


def stop_awaiting_staff(*, conversation_id: int) -> None:
    """The call for a person has ended elsewhere. Under a takeover, the guest's last message still needs its answer."""
    Conversation.objects.filter(pk=conversation_id, taken_over_by=None, urgent=False).update(waiting_since=None)


def _lock(conversation_id: int, actor: User) -> Conversation:
    require(actor, ANSWER)
    return Conversation.objects.select_for_update(no_key=True).get(pk=conversation_id)


def _seat(conversation: Conversation, person: User | None, actor: User, now: datetime) -> None:
    if conversation.taken_over_by_id == (person.pk if person else None):
        return
    # A question that the agent left open must not catch a later "yes" that was meant for the person.
    conversation.taken_over_by, conversation.notes = person, {}
    conversation.save(update_fields=["taken_over_by", "notes"])
    audit.record(
        "conversation.taken_over" if person else "conversation.handed_back", conversation, actor=actor, now=now
    )


def _stop_waiting(conversation: Conversation) -> None:
    conversation.waiting_since, conversation.urgent = None, False
    conversation.save(update_fields=["waiting_since", "urgent"])
