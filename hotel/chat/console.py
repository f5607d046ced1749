"""The inbox's place in the sidebar and on the home page."""

from datetime import datetime

from django.urls import reverse
from django.utils.text import Truncator
from django.utils.timezone import localtime

from core.console import Card, Link, Row
from core.models import User
from hotel.chat import selectors

INBOX_LINK = Link("Inbox", "admin:inbox", "forum", selectors.READ, "Guests")


def waiting_guests(user: User, now: datetime) -> list[Card]:
    if not user.has_perm(selectors.READ):
        return []
    waiting = selectors.inbox().filter(waiting_since__isnull=False)
    rows = [
        Row(
            conversation.chat.stay.guest or conversation.chat.stay.reference,
            reverse("admin:inbox_chat", args=[conversation.chat.stay_id]),
            Truncator(vars(conversation)["last_text"] or "").chars(80),
            "Urgent" if conversation.urgent else f"Since {localtime(conversation.waiting_since):%H:%M}",
            "bad" if conversation.urgent else "warn",
        )
        for conversation in waiting[:5]
    ]
    return [
        Card("Guests waiting in chat", waiting.count(), reverse("admin:inbox") + "?view=waiting", "forum", rows=rows)
    ]
