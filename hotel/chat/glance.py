"""What the chat page shows above the conversation."""

from datetime import datetime
from typing import Any

from conversations.agent import Say
from hotel import selectors
from hotel.agent.reading import requests_of
from hotel.agent.wording import PHRASES, name_of, stage_of
from hotel.models import Kind, Stay


def stay_at_a_glance(stay_id: int, now: datetime, language: str = "") -> dict[str, Any]:
    """In the conversation's language, unless another is named."""
    stay, policy = Stay.objects.select_related("room", "chat__conversation").get(pk=stay_id), selectors.policy()
    conversation = stay.chat.conversation
    language = language or conversation.language
    return {
        "reference": stay.reference,
        "guest": stay.guest,
        "room": stay.room and stay.room.number,
        "status": stay.status,
        "checkin_at": stay.moment_for(Kind.CHECKIN, policy),
        "checkout_at": stay.moment_for(Kind.CHECKOUT, policy),
        "language": language,
        "taken_over": conversation.taken_over_by_id is not None,
        "requests": [
            {
                "target": request.key,
                "title": PHRASES.word(name_of(request), language),
                "stage": stage_of(request.kind, request.status),
            }
            for request in requests_of(stay, policy, now)
        ],
        "suggestions": [PHRASES.word(Say(f"button.{name}"), language) for name in _suggestions(stay)],
    }


def _suggestions(stay: Stay) -> list[str]:
    if stay.status == Stay.Status.BOOKED:
        return ["early_checkin", "my_stay", "person"]
    return ["late_checkout", "towels", "cleaning", "fault", "person"]
