"""Keeps a message about another guest's room from changing this guest's stay."""

import re

from conversations.language.clauses import Clause
from conversations.language.numbers import Symbol
from hotel.planner.draft import Draft
from hotel.planner.vocabulary import STAY_TIMES, THINGS, WITHDRAWING


def keep_to_own_stay(draft: Draft) -> None:
    reading = draft.reading
    if reading.has("privacy"):
        draft.say("say.privacy")
        draft.claim(clause for clause in reading.clauses if not clause.has(*STAY_TIMES) or clause.has("privacy"))
    if any(clause.has("authority") and not clause.is_question for clause in reading.clauses):
        draft.say("say.no_authority")
        draft.claim(clause for clause in reading.clauses if not clause.times and not clause.has(*THINGS))
    foreign = [clause for clause in draft.unclaimed if _names_another_room(clause, draft)]
    if not foreign:
        return
    if reading.has("complaint"):
        draft.claim(clause for clause in foreign if not clause.has("complaint"))
    elif reading.times or reading.has(*STAY_TIMES, *WITHDRAWING) or any(clause.has(*THINGS) for clause in foreign):
        draft.say("say.other_room")
        draft.claim(clause for clause in reading.clauses if clause in foreign or not clause.has(*THINGS, "topic"))


def _names_another_room(clause: Clause, draft: Draft) -> bool:
    return clause.has("other_room") or any(_is_another_room(number, clause, draft) for number in clause.numbers)


def _is_another_room(number: Symbol, clause: Clause, draft: Draft) -> bool:
    own = {int(digits) for digits in re.findall(r"\d{1,9}", f"{draft.briefing.room} {draft.briefing.reference}")}
    if not number.text.isdigit() or number.number in own:
        return False
    if len(number.text) < 3:
        return any(word.end == number.start for word in clause.find("room_number")) and not _is_hour(number, clause)
    if clause.beside(number, "room", "room_number", "booking", within=1):
        return not _is_hour(number, clause)
    explained = _is_hour(number, clause) or clause.beside(number, "unit", "event", "price", within=2)
    return not explained and (draft.reading.has(*STAY_TIMES) or clause.has("bring"))


def _is_hour(number: Symbol, clause: Clause) -> bool:
    """Whether "1330" is the time that the clause asks for, having no other."""
    return [one.start for one in clause.times] == [number.start] and not clause.beside(number, "room_number")
