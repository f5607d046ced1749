"""Talking to the assistant. The console, the API, the terminal and Python all come through here."""

from datetime import datetime
from uuid import uuid4

from django.db.models import QuerySet

from conversations.model_planner import model_planner
from conversations.models import Conversation, Turn
from conversations.services import start_conversation
from conversations.turns import take_turn
from core.access import require
from core.errors import Conflict, Missing, Refusal
from core.models import User
from invoices.assistant.agent import ASSISTANT

PERMISSION = "invoices.view_invoice"
LONGEST_MESSAGE = 2000


def conversations_of(user: User) -> QuerySet[Conversation]:
    """A conversation is its user's alone; not even an administrator reads it."""
    return Conversation.objects.filter(agent=ASSISTANT.name, user=user)


def conversation_of(user: User, conversation_id: int) -> Conversation:
    require(user, PERMISSION)
    if (conversation := conversations_of(user).filter(pk=conversation_id).first()) is None:
        raise Missing("You have no such conversation.")
    return conversation


def start(*, user: User, now: datetime) -> Conversation:
    require(user, PERMISSION)
    return start_conversation(agent=ASSISTANT, user=user, now=now)


def checked(text: str) -> str:
    text = text.replace("\x00", "").encode(errors="replace").decode().strip()
    if not 0 < len(text) <= LONGEST_MESSAGE:
        raise Refusal(f"Write a question of at most {LONGEST_MESSAGE} characters.", code="invalid")
    return text


def ask(*, user: User, conversation_id: int, text: str, client_id: str = "", now: datetime) -> Turn:
    """Answer one message. The same `client_id` again gets the first answer."""
    conversation, text = conversation_of(user, conversation_id), checked(text)
    turn = take_turn(
        agent=ASSISTANT,
        conversation_id=conversation.pk,
        text=text,
        client_id=client_id or uuid4().hex,
        now=now,
        model=model_planner(ASSISTANT),
    )
    if turn.message.text != text:
        raise Conflict("That key was already used for another message.", code="key_reused")
    return turn
