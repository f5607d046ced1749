"""Faults for maintenance, and items and cleaning for housekeeping."""

from conversations.agent import Question, Say
from conversations.language.clauses import Clause, any_has, distance
from conversations.language.lexicon import Mention
from conversations.language.packs import pack
from hotel.planner.draft import Draft
from hotel.planner.references import code_of, named, own_requests, referred
from hotel.planner.vocabulary import BREAKABLE, GUEST, SERVICES, STAY_TIMES, SUPPLIES, THINGS, WONDERING

MOODS = (*GUEST.predicates, "exists", "symptom", "waiting", "progress", "not", "no", "praise", "thanks", "keep")
LONGEST_NOTE = 2000
MOST_OF_AN_ITEM = 20
MOST_ITEMS = 12


def mood_of(clause: Clause, draft: Draft) -> Clause:
    """The clause that says what is to be done with this one's things: in "bring soap and towels", the first."""
    if clause.has(*MOODS, "please", "more") or not clause.has(*THINGS) or clause.unknown > 1 or clause.has("but"):
        return clause
    verb_last = pack(draft.reading.language, "language").get("verb_last", False)
    kin = ("fixture", "device") if clause.has("fixture") else (*SUPPLIES, "cleaning")
    for other in draft.reading.neighbours(clause, following_first=verb_last):
        if other.sentence == clause.sentence and other.has(*kin) and other.has(*MOODS):
            return other
    return clause


def report_faults(draft: Draft) -> None:
    faults = {clause: things for clause in draft.unclaimed if (things := _broken_in(clause, draft)) is not None}
    if not faults:
        if draft.recalled.get("asked") == "fault" and not draft.reading.has("no", "cancel", "decline", *WONDERING):
            things = draft.reading.find(*BREAKABLE)
            faults = dict.fromkeys(draft.unclaimed, things) if things or draft.reading.unknown else {}
        if not faults:
            return
    draft.claim(clause for clause in faults if not clause.has("bring") or not clause.has("item"))
    things = [thing for found in faults.values() for thing in found]
    draft.claim(
        clause
        for clause in draft.unclaimed
        if any(thing in clause.mentions for thing in things) and not clause.has("item")
    )
    standing = [one for one in own_requests(draft) if one.kind == "maintenance" and one.is_open]
    known = [one for one in named(things, draft) if one in standing] if things else standing[-1:]
    fresh = [thing for thing in things if not any(one in standing for one in named([thing], draft))]
    if known and (not fresh or draft.reading.has("waiting", "progress")):
        draft.call("chase_request", "That fault is already reported.", request=known[-1].key)
    elif things or draft.reading.unknown or draft.reading.has("room", "place"):
        thing = (fresh or things)[0].name if things else "other"
        draft.call("report_fault", "Something is broken.", description=draft.text[:LONGEST_NOTE], thing=thing)
    else:
        draft.ask(Question("ask.what_fault"), asked="fault")
    draft.claim(clause for clause in draft.unclaimed if not clause.has(*SERVICES, *STAY_TIMES, "dirty", "cancel"))


def _broken_in(clause: Clause, draft: Draft) -> list[Mention] | None:
    """What the clause says is broken: None if it says no such thing, and nothing if it does not say what."""
    if clause.has("whatif", "in_case", "price", "resolved") or (clause.has("belonging") and not clause.has(*THINGS)):
        return None
    things = clause.find("fault", *BREAKABLE)
    if clause.has("fault"):
        return things
    if things:
        mood = mood_of(clause, draft)
        if mood.has("broken", "repair"):
            return things
        if clause.has("dirty", "cleaning", "praise", "exists", "how_to") or (
            clause.has("bring") and clause.has(*SUPPLIES)
        ):
            return None
        missing = clause.has("lack", "no") and clause.has("fixture") and not clause.has(*SUPPLIES)
        negated = any(
            clause.negates(thing, within=4)
            for thing in things
            if thing.is_a("fixture") or not clause.has("lack", "waiting")
        )
        return things if mood.has("symptom") or missing or (negated and not clause.has("item")) else None
    if not clause.has("broken", "repair", "symptom") or clause.has("item", "topic", "errand", "event", *STAY_TIMES):
        return None
    for other in draft.reading.neighbours(clause):
        if other not in draft.claimed and other.has(*BREAKABLE) and not other.has("praise"):
            return other.find(*BREAKABLE)
    if draft.reading.has("belonging", "item") or clause.has("question") or not clause.has("broken", "repair"):
        return None
    if "kind" in draft.notes or draft.briefing.offers and not clause.unknown:
        return None  # "that doesn't work"
    return [] if clause.unknown <= 3 or clause.has("room", "place") else None


def request_housekeeping(draft: Draft) -> None:
    wanted: dict[str, int] = {}
    unsure: dict[str, int] = {}
    for clause in draft.unclaimed:
        things = _things_for_housekeeping(clause, draft)
        if not things and not (clause.has("dirty") and not clause.has("belonging", "topic", *WONDERING)):
            continue
        counts = {code_of(thing): _quantity(thing, clause) for thing in things} or {"cleaning": 1}
        if _chased(things, clause, draft):
            draft.claim([clause])
        elif (sure := _is_wanted(clause, draft)) is not None:
            (wanted if sure else unsure).update(counts)
            draft.claim([clause])
    if (
        len(wanted) > 1
        and not draft.reading.has("cleaning")
        and not any(clause.has("dirty") and clause.has("room", "place", "fixture") for clause in draft.reading.clauses)
    ):
        wanted.pop("cleaning", None)  # "new sheets please, these are stained"
    if wanted:
        _order(wanted, draft)
        draft.claim(clause for clause in draft.unclaimed if not clause.has(*SERVICES, *STAY_TIMES, "cancel", "yes"))
    elif unsure:
        names = {"items": [Say(f"item.{code}") for code in unsure]}
        draft.propose("ask.confirm_items", names, "request_housekeeping", **_arguments(unsure, draft))


def _things_for_housekeeping(clause: Clause, draft: Draft) -> list[Mention]:
    things = clause.find(*SUPPLIES, "cleaning")
    if any(call.tool == "report_fault" for call in draft.calls):
        # Whoever mends the kettle replaces it, and mops up after the leak.
        reported = {call.arguments.get("thing") for call in draft.calls}
        things = [thing for thing in things if thing.name not in reported]
    if not things and clause.has("housekeeper") and clause.has("ask", "bring", "please"):
        if not draft.reading.has(*THINGS) and not clause.has("talk"):
            return [Mention("cleaning", word.places) for word in clause.find("housekeeper")]
    return things


def _chased(things: list[Mention], clause: Clause, draft: Draft) -> bool:
    """Asking again for what is on its way is a reminder, unless it asks for more."""
    things = things or [Mention("cleaning", (clause.start,))]
    standing = [one for one in named(things, draft) if one.is_open]
    impatient = draft.reading.has("waiting", "progress") or clause.has("question", "not", "lack")
    covered = all(any(one.is_open for one in named([thing], draft)) for thing in things)
    if not standing or clause.has("received", "thanks", "praise", "keep") and not impatient:
        return False
    if not impatient and (not covered or clause.has("more")):
        return False
    for request in standing:
        draft.call("chase_request", "That is already on its way.", request=request.key)
    return covered or not clause.has("bring")


def _is_wanted(clause: Clause, draft: Draft) -> bool | None:
    """True if the guest asks for the clause's things, False if they may, None if they are only mentioned."""
    mood = mood_of(clause, draft)
    elsewhere = [other for other in draft.reading.clauses if not other.has(*SERVICES, *STAY_TIMES)]
    if mood.has("whatif", "price", "how_to", "keep", "in_case") or (
        mood.has("topic") and not clause.has("bring", "room") and not _only_things(mood)
    ):
        return None
    if mood.has("dirty", "lack", "broken", "waiting", "no") and not mood.has("praise"):
        return True
    if any_has(elsewhere, "bring", "lack") and not any_has(elsewhere, "not", "decline", "cancel"):
        return True
    if mood.has("question", "progress") and not mood.has("bring"):
        return None
    if mood.has("received", "praise") or (
        mood.has("thanks") and not mood.has("ask", "bring", "please", "more") and not clause.numbers
    ):
        return None
    if mood.has("exists"):
        if mood.has("more", "bring", "please", "ask"):
            return True
        return None if mood.has("room", "cleaning") or mood.unknown > 1 else False
    if any(mood.negates(word, within=1) for word in mood.find("bring", "cleaning")):
        return None
    if mood.has("bring", "not") or draft.recalled.get("asked") == "item":
        return mood.has("bring") or mood.unknown <= 2
    if mood.has("ask", "please", "more") or clause.numbers:
        return mood.unknown <= 3
    if clause.unknown <= 1 and not clause.has("statement", "hearsay"):
        return any_has(elsewhere, "ask", "please") or draft.reading.unknown <= 1 or clause.has("symptom")
    return None


def _only_things(clause: Clause) -> bool:
    """Whether each topic is merely another reading of a thing: "towels" is both, "the pool" is not."""
    things = clause.find(*THINGS)
    return all(
        any(distance(topic, thing) == 0 and topic.start < thing.end and thing.start < topic.end for thing in things)
        for topic in clause.find("topic")
    )


def _quantity(thing: Mention, clause: Clause) -> int:
    others = [other for other in clause.find(*SUPPLIES) if other.places != thing.places]
    for number in sorted(clause.numbers, key=lambda number: (number.start > thing.start, distance(number, thing))):
        reach = distance(number, thing)
        taken = any(0 <= other.start - number.end < (reach if number.start < thing.start else 3) for other in others)
        if reach <= 3 and not taken and number.number and not clause.beside(number, "room_number"):
            return number.number if number.number <= MOST_OF_AN_ITEM and thing.is_a(*SUPPLIES) else 1
    return 2 if clause.beside(thing, "pair", within=2) else 1


def _arguments(counts: dict[str, int], draft: Draft) -> dict[str, object]:
    items = [{"item": code, "quantity": quantity} for code, quantity in counts.items()]
    return {"items": items[:MOST_ITEMS], "note": draft.text[:LONGEST_NOTE]}


def _order(counts: dict[str, int], draft: Draft) -> None:
    arguments = _arguments(counts, draft)
    for request in own_requests(draft):
        if request.kind == "housekeeping" and request.is_open and counts.keys() & dict(request.items).keys():
            arguments["add_to"] = request.key
    draft.call("request_housekeeping", "They ask for housekeeping.", **arguments)


def request_unnamed(draft: Draft) -> None:
    """ "Two more of those", and things to bring that the vocabulary lacks."""
    clauses = [clause for clause in draft.unclaimed if not clause.has(*SERVICES, *WONDERING, "not", "no", "decline")]
    if not draft.is_empty or draft.reading.has(*SERVICES) and not draft.reading.has("received", "praise", "thanks"):
        return
    for clause in clauses:
        counted = [number.number for number in clause.numbers if number.number and number.number <= MOST_OF_AN_ITEM]
        wants = bool(counted) or clause.has("ask", "bring", "please", "same")
        if clause.has("more", "same") and wants and clause.unknown <= 1 and not clause.times[len(counted) :]:
            errands = [one for one in own_requests(draft) if one.kind == "housekeeping" and one.items]
            last = [one for one in referred([], draft) if one in errands] or errands[-1:]
            codes = [code_of(thing) for thing in draft.reading.find(*SUPPLIES)]
            items = {code: 1 for code in codes} or dict(last[-1].items if last else ())
            if len(items) == 1 or (items and not counted):
                _order({code: counted[-1] if counted else quantity for code, quantity in items.items()}, draft)
            else:
                draft.ask(Question("ask.what_item"), asked="item")
        elif clause.unknown and (
            draft.recalled.get("asked") == "item" or clause.has("bring") and clause.has("room", "deliver")
        ):
            _order({"other": 1}, draft)
        elif clause.has("bring") and clause.unknown <= 3:
            draft.propose("ask.confirm_other", {}, "request_housekeeping", **_arguments({"other": 1}, draft))
        else:
            continue
        draft.claim(draft.unclaimed)
        return
