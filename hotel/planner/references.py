"""Which of the guest's requests a message points at."""

from collections.abc import Mapping

from conversations.agent import Entity
from conversations.entities.references import Form, Reference
from conversations.entities.registry import Registry
from conversations.entities.resolver import Resolver
from hotel.agent.briefing import Request
from hotel.planner.draft import Draft
from hotel.reader import labels

TYPE = "request"
POINTERS = {
    "other_one": Reference(Form.OTHER, "the other one"),
    "first_one": Reference(Form.ORDINAL, "the first", place=0),
    "second_one": Reference(Form.ORDINAL, "the second", place=1),
    "last_one": Reference(Form.ORDINAL, "the last", place=-1),
}
THAT = Reference(Form.ONE, "that")


def codes_in(draft: Draft) -> list[str]:
    """What the message names as an earlier request. A button names it by its key."""
    alone = draft.meaning.chance("bring", "fault") < 0.5
    spans = draft.meaning.marked("about") or draft.meaning.marked(*(("bring", "broken") if alone else ()))
    return list(dict.fromkeys(span.code for span in spans if span.code not in POINTERS))


def meant(draft: Draft) -> list[Request]:
    """What is named, or meant by "that", "the other one" or "both". Several may mean that it is unclear."""
    requests = {request.key: request for request in draft.requests}
    standing = [request for request in requests.values() if request.is_open]
    codes = codes_in(draft)
    if named := [code for code in codes if code != "all"]:
        return [request for request in requests.values() if _names(request).intersection(named)]
    if codes:
        return standing
    reference = next((POINTERS[span.code] for span in draft.meaning.marked("about") if span.code in POINTERS), THAT)
    form = reference.form
    found = Resolver(_registry(requests, draft, with_closed_focus=form is not Form.ORDINAL)).resolve(reference, [TYPE])
    chosen = [requests[entity.key] for entity in found.entities or found.candidates]
    if form is Form.ONE and len(chosen) == 1 and not chosen[0].is_open and chosen[0].time:
        return [request for request in standing if request.kind == chosen[0].kind] or chosen
    return chosen if chosen or form is not Form.ONE else standing


def _names(request: Request) -> set[str]:
    codes = {request.key, request.kind, *dict(request.items)}
    if request.kind == "maintenance":
        # A fault that was stored under no name answers to the name of any.
        return codes | {"repair", *(labels.THINGS if codes.isdisjoint(set(labels.THINGS) - {"other"}) else ())}
    return codes if request.items or request.kind != "housekeeping" else codes | {"other"}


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
