"""A model changes a guest's time only where the built-in planner reads the message the same way. Otherwise we ask."""

from collections.abc import Callable

from conversations.agent import Call, Doubt, Plan, Question
from hotel.agent.accounts import YES_OR_NO
from hotel.agent.briefing import Briefing
from hotel.agent.wording import name_of


def vet(call: Call, briefing: Briefing, built_in: Callable[[], Plan]) -> Call | Doubt:
    question = _question_behind(call, briefing)
    if question is None:
        return call
    for other in built_in().calls:
        if _question_behind(other, briefing) == question:
            # The same time may be a yes to an offer or a new request, and only the second ends a pending one.
            return call if other.tool == call.tool else other
    proposal = {"tool": call.tool, "arguments": dict(call.arguments)}
    return Doubt([question], {"proposal": proposal, "asked": "consent"})


def _question_behind(call: Call, briefing: Briefing) -> Question | None:
    """What the guest would have to say yes to. None if the call changes no time."""
    arguments = call.arguments
    if call.tool in ("request_checkout", "request_checkin"):
        return _confirm(call.tool.removeprefix("request_"), arguments["time"])
    if call.tool == "answer_offer" and arguments["accept"]:
        offers = (offer for offer in briefing.offers if offer.id == arguments["offer"])
        return next((_confirm(offer.kind, offer.time) for offer in offers), None)
    if call.tool == "cancel_request" and not arguments["request"].startswith("task:"):
        ended = [each for each in briefing.requests if each.is_open and arguments["request"] in (each.key, each.kind)]
        names = [name_of(request) for request in ended]
        return Question("ask.confirm_cancel", {"request": names}, YES_OR_NO) if names else None
    return None


def _confirm(kind: str, time: str) -> Question:
    return Question(f"ask.confirm_{kind}", {"time": time}, YES_OR_NO)
