"""Items and cleaning. One message makes one task."""

from typing import Any

from conversations.agent import Question, Say
from conversations.language.clauses import Clause, any_has, distance
from conversations.language.lexicon import Mention
from hotel.planner.draft import Draft
from hotel.planner.moods import mood_of
from hotel.planner.references import code_of, named, own_requests, referred
from hotel.planner.vocabulary import SERVICES, STAY_TIMES, SUPPLIES, THINGS, WONDERING

MOST_OF_AN_ITEM = 20
MOST_ITEMS = 12
SATISFIED = ("received", "praise", "thanks")


def request_housekeeping(draft: Draft) -> None:
    wanted: dict[str, int] = {}
    unsure: dict[str, int] = {}
    for clause in draft.unclaimed:
        if not (things := _things_in(clause, draft)):
            continue
        if _chased(things, clause, draft):
            draft.claim([clause])
        elif (sure := _is_wanted(clause, draft)) is not None:
            (wanted if sure else unsure).update({code_of(thing): _quantity(thing, clause) for thing in things})
            draft.claim([clause])
    if wanted:
        _order(wanted, draft)
        draft.claim(clause for clause in draft.unclaimed if not clause.has(*SERVICES, *STAY_TIMES, "cancel", "yes"))
    elif unsure:
        names = {"items": [Say(f"item.{code}") for code in unsure]}
        draft.propose("ask.confirm_items", names, "request_housekeeping", **_arguments(unsure, draft))


def _things_in(clause: Clause, draft: Draft) -> list[Mention]:
    # Whoever mends the kettle also replaces it.
    reported = {call.arguments.get("thing") for call in draft.calls}
    if things := clause.find(*SUPPLIES, "cleaning"):
        return [thing for thing in things if thing.name not in reported]
    reading = draft.reading
    if clause.has("dirty") and not clause.has("belonging", "topic", "event", *WONDERING):
        # In "new sheets please, these are stained" it is the sheets that are dirty.
        implied = clause.has("room", "place", "fixture") or not reading.has(*SUPPLIES, *STAY_TIMES)
    else:
        summoned = clause.has("housekeeper") and clause.has("ask", "bring", "please", "talk")
        implied = summoned and not reading.has(*THINGS)
    return [Mention("cleaning", (clause.start,))] if implied else []


def _chased(things: list[Mention], clause: Clause, draft: Draft) -> bool:
    """Asking again for what is on its way is a reminder, unless it asks for more."""
    standing = [one for one in named(things, draft) if one.is_open]
    impatient = draft.reading.has("waiting", "progress") or clause.has("question", "not", "lack")
    covered = all(any(one.is_open for one in named([thing], draft)) for thing in things)
    if not standing or not (impatient or (covered and not clause.has("more", "keep", *SATISFIED))):
        return False
    for request in standing:
        draft.call("chase_request", "That is already on its way.", request=request.key)
    return covered or not clause.has("bring", "ask")


def _is_wanted(clause: Clause, draft: Draft) -> bool | None:
    """True if the guest asks for the clause's things, False if they may, None if they only mention them."""
    mood = mood_of(clause, draft)
    elsewhere = [other for other in draft.reading.clauses if not other.has(*SERVICES, *STAY_TIMES)]
    if mood.has("whatif", "price", "how_to", "keep", "in_case", "other_day") or _is_about_a_facility(mood):
        return None
    overdue = mood.has("waiting") or (mood.has("progress") and mood.has("not"))
    if (overdue or mood.has("dirty", "lack", "broken", "no")) and not mood.has("praise"):
        return True
    if any_has(elsewhere, "bring", "lack") and not any_has(elsewhere, "not", "decline", "cancel"):
        return True
    if mood.has("question", "progress") and not mood.has("bring"):
        return None
    requests = mood.has("ask", "bring", "please", "more", "only") or bool(clause.numbers)
    if mood.has("received", "praise") or (mood.has("thanks") and not requests):
        return None
    if mood.has("exists") and not requests:
        return None if mood.has("room", "cleaning") or mood.unknown > 1 else False
    if any(mood.negates(word, within=1) for word in mood.find("bring", "cleaning")):
        return None
    if mood.has("bring", "symptom") or draft.recalled.get("asked") == "item":
        return True
    if requests or mood.has("not"):
        return mood.unknown <= 3
    if clause.has("statement", "hearsay", "fixture") or clause.unknown > 2:
        return None
    guessed = any(thing.start in draft.reading.respelled for thing in clause.find(*THINGS))
    if guessed and draft.reading.besides(*THINGS, "greeting", "please", "and", "filler"):
        return None
    if any_has(elsewhere, "ask", "please", "exists", "more"):
        return True
    return None if clause.is_question and clause.unknown else draft.reading.unknown <= 1


def _is_about_a_facility(clause: Clause) -> bool:
    """Whether the things are those of the pool or of breakfast, and not for the room."""
    places = {place for thing in clause.find(*THINGS) for place in thing.places}
    facility = any(places.isdisjoint(topic.places) for topic in clause.find("topic") if topic.name != "housekeeping")
    return (
        facility
        and not clause.has("bring", "room", "more", "lack")
        and not (clause.has("cleaning") and clause.has("ask"))
    )


def _quantity(thing: Mention, clause: Clause) -> int:
    numbers = [one for one in clause.numbers if one.number and not clause.beside(one, "room_number", "unit")]
    numbers = [one for one in numbers if not any(one.start in word.places for word in clause.find("joint"))]
    for number in sorted(numbers, key=lambda number: (number.start > thing.start, distance(number, thing))):
        ahead = [other for other in clause.find(*SUPPLIES) if other.start >= number.end]
        counted = ahead[0] if ahead and distance(ahead[0], number) <= 3 else clause.nearest(number, *SUPPLIES)
        if counted == thing and number.number and number.number <= MOST_OF_AN_ITEM:
            return number.number
    return 2 if thing.is_a(*SUPPLIES) and clause.beside(thing, "pair", within=2) else 1


def _arguments(counts: dict[str, int], draft: Draft) -> dict[str, Any]:
    items = [{"item": code, "quantity": quantity} for code, quantity in counts.items()]
    return {"items": items[:MOST_ITEMS], "note": draft.note}


def _order(counts: dict[str, int], draft: Draft) -> None:
    arguments = _arguments(counts, draft)
    for request in own_requests(draft):
        if request.kind == "housekeeping" and request.is_open and counts.keys() & dict(request.items).keys():
            arguments["add_to"] = request.key
    draft.call("request_housekeeping", "They ask for housekeeping.", **arguments)


def request_unnamed(draft: Draft) -> None:
    """Handle "two more of those", and things to bring that the vocabulary lacks."""
    if not draft.is_empty or (draft.reading.has(*SERVICES) and not draft.reading.has(*SATISFIED)):
        return
    for clause in draft.unclaimed:
        if clause.has(*SERVICES, *WONDERING, "not", "no", "decline", "staff"):
            continue
        wants = clause.has("ask", "bring", "please", "same") or bool(clause.numbers)
        to_the_room = clause.has("deliver") or (clause.has("bring") and clause.has("room"))
        if clause.has("more", "again", "same") and wants and _is_short(clause) and not clause.has("later"):
            _repeat(clause, draft)
        elif clause.unknown and (to_the_room or draft.recalled.get("asked") == "item"):
            _order({"other": 1}, draft)
        elif clause.has("bring") and 0 < clause.unknown <= 3:
            draft.propose("ask.confirm_other", {}, "request_housekeeping", **_arguments({"other": 1}, draft))
        else:
            continue
        draft.claim(draft.unclaimed)
        return


def _is_short(clause: Clause) -> bool:
    return clause.unknown <= (1 if clause.numbers or clause.has("same", "that") else 0.5)


def _repeat(clause: Clause, draft: Draft) -> None:
    counts = [one.number for one in clause.numbers if one.number and one.number <= MOST_OF_AN_ITEM]
    orders = [one for one in own_requests(draft) if one.kind == "housekeeping"]
    last = [one for one in referred([], draft) if one in orders] or orders
    items = {thing.name: 1 for thing in draft.reading.find(*SUPPLIES)} or dict(last[-1].items if last else ())
    if len(items) == 1 or (items and not counts):
        _order({code: counts[-1] if counts else quantity for code, quantity in items.items()}, draft)
    elif not items and clause.unknown and clause.has("ask", "bring", "please"):
        _order({"other": 1}, draft)
    else:
        draft.ask(Question("ask.what_item"), asked="item")
