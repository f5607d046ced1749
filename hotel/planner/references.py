"""Which of the guest's requests a message points at."""

from collections.abc import Mapping, Sequence

from conversations.agent import Entity
from conversations.entities.references import Form, Reference
from conversations.entities.registry import Registry
from conversations.entities.resolver import Resolver
from conversations.language.clauses import Clause, any_has
from conversations.language.lexicon import Mention
from hotel.agent.briefing import Request
from hotel.planner.draft import Draft
from hotel.planner.vocabulary import STAY_TIMES, THINGS, read_guest
from hotel.planner.wanted_time import kind_of

NAMES = (*STAY_TIMES, *THINGS, "repair", "housekeeper")
TYPE = "request"
POINTERS = {
    "other": Reference(Form.OTHER, "the other one"),
    "previous": Reference(Form.PREVIOUS, "the one before"),
    "first": Reference(Form.ORDINAL, "the first", place=0),
    "second": Reference(Form.ORDINAL, "the second", place=1),
    "last": Reference(Form.ORDINAL, "the last", place=-1),
}
THAT = Reference(Form.ONE, "that")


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
    """The requests meant by "that", "the other one", "the first" or "both". Several may mean that it is unclear."""
    requests = {request.key: request for request in own_requests(draft)}
    if any_has(clauses, "those") and not any_has(clauses, "all"):
        requests = {key: request for key, request in requests.items() if not request.time}
    standing = [request for request in requests.values() if request.is_open]
    if any_has(clauses, "all"):
        return standing
    reference = next((pointer for word, pointer in POINTERS.items() if any_has(clauses, word)), THAT)
    form = reference.form
    found = Resolver(_registry(requests, draft, with_closed_focus=form is not Form.ORDINAL)).resolve(reference, [TYPE])
    draft.thoughts.append(str(found))
    meant = [requests[entity.key] for entity in found.entities or found.candidates]
    if form is Form.ONE and len(meant) == 1 and not meant[0].is_open and meant[0].time:
        return [request for request in standing if request.kind == meant[0].kind] or meant
    return meant if meant or form is not Form.ONE else standing


def _registry(requests: Mapping[str, Request], draft: Draft, *, with_closed_focus: bool) -> Registry:
    """The open requests in the order they were made, then as they were spoken of. The last reply's are in focus."""
    spoken_of = [key for key in draft.briefing.mentioned if key in requests]
    focus = spoken_of[: draft.recalled.get("writes", 1)]
    kept = [key for key, request in requests.items() if request.is_open or (with_closed_focus and key in focus)]
    runs = [[key] for key in (*kept, *reversed(spoken_of)) if key in kept] if spoken_of else [kept]
    registry = Registry()
    for seq, keys in enumerate([*runs, [key for key in kept if key in focus]], 1):
        registry.note(seq, [Entity(TYPE, key) for key in keys])
    return registry
