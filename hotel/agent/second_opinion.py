"""A model makes or ends a request only where the built-in planner reads the message the same way. Otherwise we ask."""

from collections.abc import Callable

from conversations.agent import Call, Doubt, Plan, Question
from hotel.agent.accounts import YES_OR_NO
from hotel.agent.briefing import Briefing
from hotel.agent.wording import name_of, names_of

_PLAIN = {"report_fault": "ask.confirm_fault", "call_staff": "ask.confirm_person"}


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
    """What the guest would have to say yes to. None if it needs no yes: an alarm must never wait for one."""
    arguments = call.arguments
    if call.tool in ("request_checkout", "request_checkin"):
        return _confirm(call.tool.removeprefix("request_"), arguments["time"])
    if call.tool == "answer_offer" and arguments["accept"]:
        offers = (offer for offer in briefing.offers if offer.id == arguments["offer"])
        return next((_confirm(offer.kind, offer.time) for offer in offers), None)
    if call.tool == "cancel_request":
        ended = [each for each in briefing.requests if each.is_open and arguments["request"] in (each.key, each.kind)]
        names = [name_of(request) for request in ended]
        return Question("ask.confirm_cancel", {"request": names}, YES_OR_NO) if names else None
    if call.tool == "request_housekeeping":
        items = sorted((line["item"], line.get("quantity", 1)) for line in arguments["items"])
        if any(code == "other" for code, _ in items):
            return Question("ask.confirm_other", {}, YES_OR_NO)
        return Question("ask.confirm_items", {"items": names_of("item", items)}, YES_OR_NO)
    return Question(_PLAIN[call.tool], {}, YES_OR_NO) if call.tool in _PLAIN else None


def _confirm(kind: str, time: str) -> Question:
    return Question(f"ask.confirm_{kind}", {"time": time}, YES_OR_NO)
