"""The rule for two planners: a write needs the model and the reader to agree, or the guest's yes.

Either may raise an alarm. Where the reader is merely unsure, the model alone may make a write that is free and can be
undone.
"""

from collections.abc import Sequence

from conversations.agent import Call
from hotel.agent.briefing import Briefing
from hotel.agent.confirming import items_in, time_in
from hotel.planner.draft import Draft

# The writes that need agreement, by the matter that they are about.
_FREE = {
    "request_housekeeping": "housekeeping",
    "change_quantity": "housekeeping",
    "report_fault": "maintenance",
    "ask_desk": "desk",
    "call_staff": "desk",
    "decline_cleaning": "no_cleaning",
}
_SURE_OF_SOMETHING = 0.7


def vet(call: Call, draft: Draft) -> Call | None:
    """The write to make when the model calls for this one. None holds it for the guest's yes."""
    matter = matter_of(call, draft.briefing)
    if matter is None:
        return call
    sure = [other for other in draft.calls if matter_of(other, draft.briefing) == matter]
    for other in sure:
        if agreed := _agreed(call, other, draft.briefing):
            return agreed
    is_unsure = any(matter_of(other, draft.briefing) == matter for other in draft.held) or _is_lost(draft)
    return call if call.tool in _FREE and is_unsure and not sure else None


def passed_over(draft: Draft, tried: Sequence[Call]) -> list[Call]:
    """What the reader would write, on matters that the model has left alone."""
    left = [matter_of(call, draft.briefing) for call in tried]
    missed = []
    for call in [*draft.calls, *(draft.held if draft.asks_first and "lost" not in draft.notes else ())]:
        if (matter := matter_of(call, draft.briefing)) in left:
            left.remove(matter)
        elif (matter and call.tool != "answer_offer") or time_in(call, draft.briefing):
            missed.append(call)
    return missed


def matter_of(call: Call, briefing: Briefing) -> str | None:
    """None for a call that needs no agreement, such as one that could only be refused."""
    if wanted := time_in(call, briefing):
        return wanted[0]
    if call.tool == "cancel_request":
        ended = [
            one.key for one in briefing.requests if one.is_open and call.arguments["request"] in (one.key, one.kind)
        ]
        return f"cancel {' '.join(ended)}" if ended else None
    return _FREE.get(call.tool)


def _agreed(model: Call, reader: Call, briefing: Briefing) -> Call | None:
    """Of two calls on one matter, the one to make if they come to the same."""
    if time_in(model, briefing):
        # The same time may be a yes to an offer or a new request, and only the second ends a pending one.
        return reader if time_in(model, briefing) == time_in(reader, briefing) else None
    if model.tool == reader.tool == "request_housekeeping":
        ours, theirs = sorted(items_in(reader)), sorted(items_in(model))
        unnamed = any(code == "other" for code, _ in (*ours, *theirs))
        same_counts = sorted(count for _, count in ours) == sorted(count for _, count in theirs)
        return reader if ours == theirs else model if unnamed and same_counts else None
    if _FREE.get(model.tool) == "desk":
        times = {call.arguments.get("at") for call in (model, reader)} - {None}
        errands = {call.arguments.get("errand") for call in (model, reader)} - {None}
        if len(times) > 1 or (len(errands) > 1 and times):
            return None
        return max((model, reader), key=lambda call: (bool(call.arguments.get("at")), call.tool == "ask_desk"))
    if model.tool == "report_fault":
        return max((model, reader), key=lambda call: len(call.arguments.get("also") or ()))
    same = model.tool == "cancel_request" or (model.tool, model.arguments) == (reader.tool, reader.arguments)
    return model if same else None


def _is_lost(draft: Draft) -> bool:
    return "lost" in draft.notes or max(draft.meaning.intents.values(), default=0) < _SURE_OF_SOMETHING
