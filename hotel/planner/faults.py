"""Faults for maintenance."""

from conversations.agent import Question
from conversations.language.clauses import Clause, any_has
from conversations.language.lexicon import Mention
from hotel.planner.draft import Draft
from hotel.planner.moods import mood_of
from hotel.planner.references import named, own_requests
from hotel.planner.vocabulary import ASKING, BREAKABLE, SERVICES, STAY_TIMES, SUPPLIES, THINGS, WITHDRAWING

PLUMBING = ("shower", "bath", "toilet", "sink", "tap", "drain", "hot_water", "air_conditioning", "heating")
LONGEST_REMARK = 7  # unknown words
CONTENT = ("praise", "thanks", "okay", "received", "resolved")


def report_faults(draft: Draft) -> None:
    faults = {clause: things for clause in draft.unclaimed if (things := _broken_in(clause, draft)) is not None}
    if not faults and _answers_what_is_broken(draft):
        faults = dict.fromkeys(draft.unclaimed, draft.reading.find(*BREAKABLE))
    if not faults:
        return
    things = [thing for found in faults.values() for thing in found]
    _report(things, draft)
    for clause in draft.unclaimed:
        about_it = clause in faults or any(thing in clause.mentions for thing in things)
        also_orders = clause.has("item") and clause.has("bring", "ask", "lack", "please", "more")
        if (about_it and not also_orders) or not clause.has(*SERVICES, *STAY_TIMES, "dirty", "cancel", "yes"):
            draft.claim([clause])


def _answers_what_is_broken(draft: Draft) -> bool:
    reading = draft.reading
    says_something = reading.has(*BREAKABLE) or bool(reading.unknown)
    return draft.recalled.get("asked") == "fault" and says_something and not reading.has("no", *WITHDRAWING, *ASKING)


def _report(things: list[Mention], draft: Draft) -> None:
    reading = draft.reading
    earlier = [one for one in own_requests(draft) if one.kind == "maintenance"]
    standing = [one for one in earlier if one.is_open]
    known = [one for one in named(things, draft) if one in standing] if things else standing[-1:]
    fresh = [thing.name for thing in things if not any(one in standing for one in named([thing], draft))]
    if not things and earlier and not reading.unknown:
        fresh = [code for code, _ in earlier[-1].items if not standing]  # "it's broken again"
    if known and (not fresh or (len(fresh) < len(things) and reading.has("waiting", "progress", "again"))):
        draft.call("chase_request", "That fault is already reported.", request=known[-1].key)
    elif fresh or reading.unknown or reading.has("room", "place"):
        draft.call("report_fault", "Something is broken.", description=draft.note, thing=next(iter(fresh), "other"))
    else:
        draft.ask(Question("ask.what_fault"), asked="fault")


def _broken_in(clause: Clause, draft: Draft) -> list[Mention] | None:
    """What the clause says is broken: None if it says no such thing, and nothing if it does not say what."""
    if clause.has("whatif", "in_case", "price", "resolved") or (clause.has("belonging") and not clause.has(*THINGS)):
        return None
    if any(_denies(word, broken, draft) for word in clause.find("not") for broken in clause.find("broken")):
        return None
    if _is_over(clause, draft):
        return None
    if things := clause.find("fault", *BREAKABLE):
        return things if clause.has("fault") or _is_faulty(things, clause, draft) else None
    if not clause.has("broken", "repair", "symptom") or clause.has(*THINGS, "topic", "errand", "event", *STAY_TIMES):
        return None
    if not clause.has("broken", "symptom") and _thanks_for_a_repair(clause, draft):
        return None
    for other in draft.reading.neighbours(clause):
        if other not in draft.claimed and other.has(*BREAKABLE) and not other.has("praise"):
            return other.find(*BREAKABLE)
    if draft.reading.has("belonging", "item") or clause.has(*ASKING) or not clause.has("broken", "repair"):
        return None
    if "kind" in draft.notes or (draft.briefing.offers and not clause.unknown):
        return None  # "that doesn't work"
    return [] if clause.unknown <= 3 or clause.has("room", "place") else None


def _is_over(clause: Clause, draft: Draft) -> bool:
    """Whether the message ends by saying that all is well: "it was broken, but it's fine now"."""
    last = draft.reading.clauses[-1]
    past = clause.has("hearsay") and last.has("but") and last.has("okay")
    calm = not last.unknown and not last.has(*THINGS, "not", "ask", "please", "broken", "symptom", "if", "again")
    return last is not clause and calm and (past or (last.has("resolved") and last.has("but")))


def _denies(word: Mention, broken: Mention, draft: Draft) -> bool:
    """Whether this is "nothing's broken", or "bozuk değil"."""
    return word.end == broken.start or (draft.verb_last and word.start == broken.end)


def _thanks_for_a_repair(clause: Clause, draft: Draft) -> bool:
    reported = any(one.kind == "maintenance" for one in own_requests(draft))
    pleased = clause.has("thanks", "praise", "received") or draft.reading.has("resolved", "praise")
    return reported and pleased and not clause.has("ask", "again")


def _is_faulty(things: list[Mention], clause: Clause, draft: Draft) -> bool:
    mood = mood_of(clause, draft)
    if mood.has("broken", "repair"):
        return True
    if clause.has("dirty", "cleaning", "praise", "exists", "how_to") or (clause.has("bring") and clause.has(*SUPPLIES)):
        return False
    if mood.has("symptom") or (
        clause.has("bring") and clause.has("fixture") and not clause.has("topic") and clause.unknown <= 1
    ):
        return True
    if clause.has("item"):
        return _is_about_plumbing(clause)
    if clause.has("fixture") and clause.has("lack", "no", "waiting"):
        return True
    if not clause.has("lack", "waiting") and any(clause.negates(thing, within=4) for thing in things):
        return True
    return _is_a_remark_on(things[0], clause, draft)


def _is_about_plumbing(clause: Clause) -> bool:
    """Next to a shower or a toilet, water is not the bottled kind."""
    wet = any(thing.name in PLUMBING for thing in clause.find("fixture"))
    return wet and clause.find("item") == clause.find("item.water") and not clause.has(*ASKING, "ask")


def _is_a_remark_on(thing: Mention, clause: Clause, draft: Draft) -> bool:
    """Nobody writes to the desk about a tap that works: "the tap is ..." is a fault, whatever words follow."""
    reading = draft.reading
    if any_has(reading.clauses, *CONTENT) and not reading.has("ask", "please", "but"):
        return False
    if clause.is_question or clause.has(*ASKING, "ask", "event", "hearsay", "plain", *STAY_TIMES):
        return False
    if thing.name == "furniture" and reading.has("item.sheets", "cleaning"):
        return False  # it is the bedding that needs seeing to
    if reading.unknown > LONGEST_REMARK or len("".join(reading.tokens[thing.start : thing.end])) == 1:
        return False  # a long story, or one Chinese character that may be part of any name
    leads = clause.unknown_before(thing) < 1 or clause.has("room", "place")
    return leads and clause.unknown > 0 and not any(word.places != thing.places for word in clause.find("topic"))
