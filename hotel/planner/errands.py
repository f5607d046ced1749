"""The rest of a stay: what the desk arranges, with the time that it is wanted at."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from conversations.agent import Question
from conversations.language.clock import clock_at, minutes_at
from hotel.agent.wording import hhmm, stamp
from hotel.planner.draft import Draft
from hotel.reader import serving
from hotel.reader.meaning import Span
from hotel.rules.errands import DAWN, ERRANDS, moments

INTENTS = (*ERRANDS, "person")
_TIMED = ("taxi", "wakeup", "table", "food", "parking", "luggage", "service", "late_arrival")


def pass_to_desk(draft: Draft, sure: bool) -> None:
    meaning = draft.meaning
    best = meaning.likeliest(INTENTS)
    # Sure that the desk is wanted but not what for, we name nothing: staff have the guest's words.
    wanted = [name for name in INTENTS if meaning.chance(name) >= 0.5] or [
        best if meaning.chance(best) >= 0.5 * meaning.chance(*INTENTS) else "person"
    ]
    timed = [name for name in wanted if name in _TIMED]
    spans = _shared_out(timed, draft)
    for name in wanted:
        if name == "person":
            draft.write("call_staff", sure, reason=draft.note)
        else:
            pass_on(name, spans.get(name, ()), draft, sure)
    if "flood" in wanted:
        draft.calls[:] = [call for call in draft.calls if call.tool != "report_fault"]
        draft.held[:] = [call for call in draft.held if call.tool != "report_fault"]
        draft.write("report_fault", sure, thing="flood", description=draft.note)


def pass_on(errand: str, spans: Sequence[Span], draft: Draft, sure: bool) -> None:
    """The desk hears of it at once. A time that is missing or unclear is asked for, and added when it comes."""
    tomorrow = draft.says("tomorrow") or (draft.recalled.get("errand") == errand and "tomorrow" in draft.recalled)
    found = wanted_at(errand, spans, draft, tomorrow=tomorrow)
    draft.write("ask_desk", sure, errand=errand, at=stamp(found[0]) if len(found) == 1 else None, note=draft.note)
    if errand in _TIMED:
        draft.notes |= {"errand": errand} | ({"tomorrow": True} if tomorrow else {})
    lacks_time = ERRANDS[errand].needs_time and not found and not draft.says("other_day")
    if not draft.held and (lacks_time or len(found) > 1):
        draft.ask(Question("ask.time", choices=[hhmm(moment.time()) for moment in found[:4]]), asked="time")


def wanted_at(code: str, spans: Sequence[Span], draft: Draft, *, tomorrow: bool) -> list[datetime]:
    """Every moment that may be meant. One on a named weekday is left for staff to read."""
    found: list[datetime] = []
    for span in () if draft.says("other_day") else spans:
        place = draft.meaning.text, span.start, span.end, draft.language
        if span.role == "by" and (minutes := minutes_at(*place)):
            found.append(draft.now + timedelta(minutes=min(minutes, 24 * 60)))
        elif span.role != "by" and (clock := clock_at(*place)):
            found += moments(
                code, clock.readings, _start(code, draft), tomorrow=tomorrow and _start(code, draft) == draft.now
            )
    return list(dict.fromkeys(found))


def decline_cleaning(draft: Draft, sure: bool) -> None:
    day = draft.now.date() + timedelta(days=draft.says("tomorrow") and draft.now.time() >= DAWN)
    draft.write("decline_cleaning", sure, day=day.isoformat())
    for request in draft.requests:
        if request.is_open and "cleaning" in dict(request.items) and day == draft.now.date():
            draft.write("change_quantity", sure, request=request.key, item="cleaning", quantity=0)


def _start(code: str, draft: Draft) -> datetime:
    """A late arrival is on the stay's first day, however long before it we are told."""
    arrival = draft.briefing.arrival
    if code == "late_arrival" and arrival and arrival > draft.now.date():
        return datetime.combine(arrival, DAWN, draft.now.tzinfo)
    return draft.now


def _shared_out(timed: Sequence[str], draft: Draft) -> dict[str, Sequence[Span]]:
    """Which time is whose, in "wake us at 6, and a taxi at 7". The reader is given each half by itself."""
    stay_times = draft.meaning.chance("checkout", "checkin") >= 0.5
    spans = draft.meaning.marked("at", *([] if stay_times else ["by", "out", "in"]))
    if len(timed) == 1:
        return {timed[0]: spans}
    if len(timed) != 2 or len(spans) != 2:
        return {}
    text = draft.meaning.text
    halves = [(serving.read(text[:cut]), serving.read(text[cut:])) for cut in (spans[0].end, spans[1].start)]
    order = max((timed, timed[::-1]), key=lambda two: max(a.chance(two[0]) * b.chance(two[1]) for a, b in halves))
    return {name: [span] for name, span in zip(order, spans, strict=True)}
