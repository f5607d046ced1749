"""The assistant for Python programs."""

from django.utils import timezone

from conversations.models import Message, Turn
from core.models import User
from invoices.assistant import services


class MemoryAgent:
    """One conversation of `user` with the assistant: a new one, or the earlier one with `conversation_id`."""

    def __init__(self, user: User, conversation_id: int | None = None) -> None:
        self.user = user
        self.conversation_id = conversation_id or services.start(user=user, now=timezone.now()).pk
        self.last_turn: Turn | None = None

    def run(self, text: str) -> str:
        """The answer's text."""
        return self.ask(text).text

    def ask(self, text: str) -> Message:
        """The whole answer: `text`, `about`, `asks`, `choices`, `tables` and `links`. See also `last_turn.steps`."""
        self.last_turn = services.ask(
            user=self.user, conversation_id=self.conversation_id, text=text, now=timezone.now()
        )
        assert self.last_turn.reply is not None
        return self.last_turn.reply
