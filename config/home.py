"""The console's first page: what needs a person now, and what is left to set up."""

from typing import Any

from django.http import HttpRequest
from django.utils import timezone

from core.console import signed_in
from core.console.sections import gather
from core.models import Profile
from core.profile import profile

NEARLY_DONE = 4  # steps left


def hotel_name(_request: HttpRequest) -> str:
    return profile().name


def home_context(request: HttpRequest, context: dict[str, Any]) -> dict[str, Any]:
    user, now = signed_in(request), timezone.now()
    cards = gather("attention", user, now)
    steps = sorted(gather("checklist"), key=lambda step: step.order) if user.has_perm("core.change_profile") else []
    left = [step for step in steps if not step.done]
    # Not the cached row: another process may have taken the click a moment ago.
    hidden = bool(left) and Profile.objects.filter(hides_checklist=True).exists()
    return context | {
        "title": "Today",
        "now": now,
        "waiting": sorted((card for card in cards if card.count), key=lambda card: card.tone != "bad"),
        "clear": [card for card in cards if not card.count],
        "steps": steps if left else [],
        "steps_done": len(steps) - len(left),
        "steps_left": left,
        "checklist": "" if not left else "hidden" if hidden else "short" if len(left) <= NEARLY_DONE else "whole",
    }
