"""Which of the guest's requests a message points at."""

from collections.abc import Sequence

from conversations.language.clauses import Clause, any_has
from conversations.language.lexicon import Mention
from hotel.agent.briefing import Request
from hotel.planner.draft import Draft
from hotel.planner.vocabulary import CHECKIN, CHECKOUT, STAY_TIMES, THINGS, read_guest
from hotel.planner.wanted_time import kind_of

NAMES = (*STAY_TIMES, *THINGS, "repair", "housekeeper")


def code_of(thing: Mention) -> str:
    return "cleaning" if thing.is_a("cleaning") else thing.name


def own_requests(draft: Draft) -> list[Request]:
    return [request for request in draft.briefing.requests if request.kind != "emergency"]


def named(words: Sequence[Mention], draft: Draft) -> list[Request]:
    """The requests, open or not, that these words name."""
    return [request for request in own_requests(draft) if any(_names(word, request, draft) for word in words)]


def _names(word: Mention, request: Request, draft: Draft) -> bool:
    if word.is_a(*STAY_TIMES):
        return request.kind == kind_of(word, draft)
    if word.is_a("repair", "housekeeper"):
        return request.kind == ("maintenance" if word.is_a("repair") else "housekeeping")
    codes = {code for code, _ in request.items}
    if request.kind == "maintenance" and not word.is_a("item"):
        # A fault is stored under one thing, but "the shower" and "the drain" may be the same trouble.
        codes |= {thing.name for thing in read_guest(request.note, draft.reading.language).find("fixture", "fault")}
    return code_of(word) in codes


def referred(clauses: Sequence[Clause], draft: Draft) -> list[Request]:
    """The requests meant by "that", "the other one", "the first" or "both". Several means that it is unclear."""
    requests = own_requests(draft)
    standing = [request for request in requests if request.is_open]
    by_key = {request.key: request for request in requests}
    recent = [by_key[key] for key in draft.briefing.mentioned if key in by_key]
    focus = recent[0] if recent else None
    if any_has(clauses, "all"):
        return standing
    if any_has(clauses, "other"):
        others = [request for request in standing if request != focus]
        return [request for request in recent[1:2] if request in others] or others
    for word, place in (("first", 0), ("second", 1), ("last", len(standing) - 1)):
        if any_has(clauses, word):
            return standing[place : place + 1]
    if focus and not focus.is_open and focus.kind in (CHECKOUT, CHECKIN):
        return [request for request in standing if request.kind == focus.kind] or [focus]
    return [focus] if focus else standing
