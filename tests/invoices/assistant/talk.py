from datetime import UTC, datetime

from conversations.agent import Situation
from invoices.assistant import services
from invoices.assistant.agent import ASSISTANT

NOW = datetime(2026, 10, 20, 9, tzinfo=UTC)


class Talk:
    """talk("…") is the answer's text; `reply` and `steps` are the rest of the last turn."""

    def __init__(self, user, now=NOW):
        self.user, self.now = user, now
        self.conversation = services.start(user=user, now=now)

    def __call__(self, text):
        turn = services.ask(user=self.user, conversation_id=self.conversation.pk, text=text, now=self.now)
        self.reply, self.steps = turn.reply, turn.steps.all()
        return turn.reply.text

    @property
    def vendors(self):
        return [entity["key"] for entity in self.reply.about if entity["type"] == "vendor"]

    def situation(self, text):
        """What a planner would be given if this were said next."""
        self.conversation.refresh_from_db()
        talk = self.conversation
        briefing = ASSISTANT.brief(talk, self.now)
        return Situation(talk, text, talk.language, self.now, briefing, talk.notes, talk.last_seq + 1)
