"""Things to bring, cleaning and faults."""

from conversations.agent import Question
from conversations.language.clock import count_at
from hotel.agent.briefing import Request
from hotel.agent.wording import stamp
from hotel.planner import errands
from hotel.planner.draft import Draft
from hotel.reader.meaning import Span

MOST_LINES, MOST = 12, 999


def request_housekeeping(draft: Draft, sure: bool) -> None:
    meaning = draft.meaning
    asked = {name for name in ("bring", "clean", "more") if meaning.chance(name) >= 0.5}
    asked = asked or {meaning.likeliest(["bring", "clean", "more"])}
    counted = _counted(meaning.marked("bring"), draft) if asked != {"clean"} else {}
    if "more" in asked and not counted:
        if (last := _last_delivery(draft)) is None or len(last.items) > 1:
            draft.ask(Question("ask.what_item"), asked="item")
            return
        counted = {last.items[0][0]: _count(next(iter(meaning.marked("n")), None), draft) or 1}
    if not counted and asked == {"bring"} and meaning.chance("chase", "cancel", "amount", "fault") >= 0.5:
        return  # it names no second thing
    counted = counted or ({"other": None} if "bring" in asked else {})
    counted |= {"cleaning": None} if "clean" in asked else {}
    standing = next((one for one in reversed(draft.requests) if one.is_open and _brings(one, *counted)), None)
    adds = "more" in asked or (draft.says("more") and all(counted.values()))
    if standing and not adds and len(counted) == 1 and (count := _raised(counted, standing)):
        draft.write("change_quantity", sure, request=standing.key, item=next(iter(counted)), quantity=count)
        return
    alone = meaning.chance(*errands.INTENTS, "checkout", "checkin") < 0.5
    found = errands.wanted_at("", meaning.marked("at", "by") if alone else (), draft, tomorrow=draft.says("tomorrow"))
    draft.write(
        "request_housekeeping",
        sure,
        items=[{"item": code, "quantity": count or 1} for code, count in counted.items()][:MOST_LINES],
        note=draft.note,
        add_to=standing.key if standing and adds else None,
        at=stamp(found[0]) if len(found) == 1 else None,
    )


def change_amount(draft: Draft, sure: bool) -> None:
    spans = draft.meaning.marked("about", "bring")
    standing = [one for one in draft.requests if one.is_open and one.kind == "housekeeping"]
    lines = [(one, code) for one in standing for code, _ in one.items if code != "cleaning"]
    counted = {code: count for code, count in _counted(spans, draft).items() if count}
    if not counted and (count := _count(next(iter(draft.meaning.marked("n")), None), draft)):
        latest = [code for one, code in lines if one.key in draft.briefing.mentioned[:1]] or [code for _, code in lines]
        counted = {latest[0]: count} if len(latest) == 1 else {}
    if not counted:
        draft.ask(Question("ask.what_item"), asked="item")
    for code, count in counted.items():
        if request := next((one for one, held in reversed(lines) if held == code), None):
            draft.write("change_quantity", sure, request=request.key, item=code, quantity=count)
        elif draft.meaning.chance("bring") < 0.5:
            draft.write("request_housekeeping", sure, items=[{"item": code, "quantity": count}], note=draft.note)


def report_faults(draft: Draft, sure: bool) -> None:
    if draft.settled:
        draft.ask(Question("ask.what_fault"), asked="fault")
        return
    first, *more = list(dict.fromkeys(span.code for span in draft.meaning.marked("broken")))[:MOST_LINES] or ["other"]
    draft.write("report_fault", sure, thing=first, also=more or None, description=draft.note)


def _counted(things: list[Span], draft: Draft) -> dict[str, int | None]:
    """Each thing, with the count that stands nearest to it."""
    counted: dict[str, int | None] = dict.fromkeys(thing.code for thing in things)
    free = list(things)
    counts = draft.meaning.marked("n")
    # "Towels x2, pillows x3": where the first count follows its thing, so do the others.
    trailing = bool(counts and things) and things[0].start < counts[0].start and things[-1].start < counts[-1].start
    for number in counts:
        beside = [thing for thing in free if (thing.start < number.start) == trailing] or free
        if thing := min(beside, key=lambda one: max(one.start - number.end, number.start - one.end), default=None):
            free.remove(thing)
            if count := _count(number, draft):
                counted[thing.code] = min(MOST, (counted[thing.code] or 0) + count)
    return counted


def _count(span: Span | None, draft: Draft) -> int | None:
    count = span and count_at(draft.meaning.text, span.start, span.end, draft.language)
    return min(count, MOST) if count else None


def _brings(request: Request, *codes: str) -> bool:
    return request.kind == "housekeeping" and "other" not in codes and set(codes) <= set(dict(request.items))


def _last_delivery(draft: Draft) -> Request | None:
    deliveries = [one for one in draft.requests if one.kind == "housekeeping" and dict(one.items).keys() - {"cleaning"}]
    spoken_of = [one for key in draft.briefing.mentioned for one in deliveries if one.key == key]
    return next(iter([*spoken_of, *reversed(deliveries)]), None)


def _raised(counted: dict[str, int | None], standing: Request) -> int | None:
    """ "Four towels" while two are on their way means four in all."""
    ((code, count),) = counted.items()
    return count if count and count > dict(standing.items)[code] else None
