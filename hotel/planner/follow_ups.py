"""Cancelling and chasing what the guest asked for before."""

from collections.abc import Sequence
from itertools import product

from conversations.agent import Question, Say
from conversations.language.clauses import Clause, any_has
from conversations.language.clock import ClockTime
from conversations.language.lexicon import Mention
from conversations.language.text import tokenize
from hotel.agent.briefing import Request
from hotel.agent.wording import PHRASES, name_of
from hotel.planner.draft import Draft
from hotel.planner.moods import mood_of, retraction_of
from hotel.planner.references import NAMES, POINTERS, named, own_requests, referred
from hotel.planner.vocabulary import CHECKIN, CHECKOUT, SERVICES, STAY_TIMES, THINGS, WITHDRAWING
from hotel.planner.wanted_time import kind_in_focus, usual_kind

POINTING = (*POINTERS, "all")
DOUBTS = ("if", "whatif", "price", "question", "hesitate")


def follow_button(draft: Draft) -> None:
    """A button sends its own label, which names one request exactly."""
    if not draft.reading.has("cancel", "progress"):
        return
    typed = tokenize(draft.text)
    for request, action in product(reversed(own_requests(draft)), ("cancel", "chase")):
        if typed == tokenize(PHRASES.word(_button(action, request), draft.reading.language)):
            draft.call(f"{action}_request", "They pressed its button.", request=request.key)
            draft.claim(draft.unclaimed)
            return


def _button(action: str, request: Request) -> Say:
    return Say(f"button.{action}", {"request": name_of(request)})


def cancel_named(draft: Draft) -> None:
    """Handle "no need for the towels", "the TV works now" and "cancel my late checkout"."""
    answering = draft.recalled.get("asked") == "cancel"
    for clause in draft.unclaimed:
        words = _objects(clause)
        retraction = retraction_of(clause, draft) if words or clause.times else None
        if not (retraction or (words and (answering or _withdraws(clause, draft)))):
            continue
        draft.claim(filter(None, (clause, retraction)))
        said = _times_in([clause], draft)
        standing = [one for one in named(words, draft) if one.is_open and (not said or one.time in ("", *said))]
        if standing:
            _cancel(standing, [clause], draft, sure=answering or _is_plain(words, clause, draft))
            draft.claim(other for other in draft.unclaimed if not other.has(*SERVICES, *POINTING))
        elif clause.has(*STAY_TIMES) and draft.briefing.offers:
            draft.call("answer_offer", "They no longer want it.", offer=draft.briefing.offers[0].id, accept=False)


def _objects(clause: Clause) -> list[Mention]:
    """What the clause could be calling off. In "no cleaning before we leave", the leaving only says when."""
    things, times = clause.find(*THINGS), clause.find(*STAY_TIMES)
    if things and not clause.has("later", "earlier", "all"):
        return things
    return [*things, *times] or clause.find(*NAMES)


def _is_plain(words: list[Mention], clause: Clause, draft: Draft) -> bool:
    """Giving up a time takes more than "don't" near "leave": "so we don't need to leave at 12?" keeps it."""
    if clause.has(*DOUBTS) or (clause.is_question and not clause.has("ask")):
        return False
    if not any(word.is_a(*STAY_TIMES) for word in words) or not clause.has("decline"):
        return True
    if clause.has("cancel", "later", "earlier") or _times_in([clause], draft):
        return clause.unknown <= 2
    return not clause.times and clause.unknown < 1 and not clause.has("leave")


def _withdraws(clause: Clause, draft: Draft) -> bool:
    if clause.has("broken", "fault") and not clause.has("cancel", "resolved"):
        return False  # "no need to come now the tap leaks only a little"
    names_a_change = clause.has(CHECKOUT, CHECKIN) and clause.has("later", "earlier")
    if clause.has("topic", "errand", "extra_night") and not clause.has(*THINGS) and not names_a_change:
        return False  # "no need for a receipt at checkout"
    return mood_of(clause, draft).has(*WITHDRAWING, "resolved")


def _times_in(clauses: Sequence[Clause], draft: Draft) -> set[str]:
    """What each time could mean, leaving out the standard ones: nobody cancels those."""
    spans = [span for clause in clauses if not clause.has("event") for span in clause.times]
    said = [
        {f"{one:%H:%M}" for one in span.readings} for span in spans if isinstance(span, ClockTime) and span.certainty
    ]
    standard = {draft.briefing.standard_checkout if usual_kind(draft) == CHECKOUT else draft.briefing.standard_checkin}
    return set().union(*(readings for readings in said if readings.isdisjoint(standard)))


def cancel_referred(draft: Draft) -> None:
    """Handle "cancel that", "not the other one" and "we'll leave at the usual time"."""
    clauses = [clause for clause in draft.unclaimed if _calls_something_off(clause, draft)]
    if not clauses or (draft.reading.has("keep") and not any_has(clauses, "cancel", "usual")):
        return
    if not draft.is_empty and not any_has(clauses, "cancel", *POINTING):
        return
    if draft.recalled.get("asked") in ("time", "item", "fault") and not draft.reading.has("usual", *POINTING):
        return  # "never mind" drops the open question, not what was arranged before it
    requests, by_name = _meant(clauses, draft)
    standing = [request for request in requests if request.is_open]
    if len({_key(request) for request in standing}) > 1 and not any_has(clauses, "all"):
        _ask_which("cancel", standing, draft)
    elif standing:
        # A granted time may not be there to ask for again, so no unknown word is let pass.
        vague = not by_name and all(one.unknown and not one.has("that", "usual") for one in clauses)
        risky = vague and any(request.status == "granted" for request in standing)
        _cancel(standing, clauses, draft, sure=not risky and _is_firm(clauses, draft, by_name=by_name))
    elif draft.is_empty and any_has(clauses, "cancel"):
        anything_open = any(request.is_open for request in own_requests(draft))
        draft.say("say.acknowledged" if anything_open else "say.nothing_to_cancel")
    draft.claim(clause for clause in draft.unclaimed if clause in clauses or not clause.has("topic", "errand"))


def _calls_something_off(clause: Clause, draft: Draft) -> bool:
    answers = draft.recalled.get("asked") == "cancel" and clause.has(*POINTING)
    if not (answers or clause.has(*WITHDRAWING, "usual", "resolved")) or clause.has(*SERVICES, "booking"):
        return False
    if draft.reading.has("nothing_else") and not clause.has("cancel", "usual", "resolved", *POINTING):
        return False
    if clause.has("event") and not (clause.has("delayed") and clause.has("cancel")):
        return False
    return clause.unknown <= (2 if clause.has("cancel", "usual") else 0.5 + clause.has("that", *POINTING))


def _is_firm(clauses: list[Clause], draft: Draft, *, by_name: bool) -> bool:
    explicit = by_name or (any_has(clauses, "cancel") and not any_has(clauses, "never_mind"))
    if any_has(clauses, *DOUBTS) or (draft.recalled.get("aside") and not explicit):
        return False
    if any_has(clauses, "on_time") and not draft.reading.has(*WITHDRAWING, "correction", "no", "change", "anymore"):
        return False  # "we'll be out on time" may mean the granted one
    plain = [clause for clause in clauses if clause.has("ask") or not clause.is_question]
    if by_name:
        return bool(plain)
    return any(one.unknown <= 1 and (not one.times or one.has("no") or not one.has("decline")) for one in plain)


def _meant(clauses: list[Clause], draft: Draft) -> tuple[list[Request], bool]:
    """The requests that the clauses are about, and whether the message says so itself."""
    requests = own_requests(draft)
    if any_has(clauses, *POINTING):
        return referred(clauses, draft), True
    said = _times_in(clauses, draft)
    if said:
        return [request for request in requests if request.time in said], True
    words = [word for clause in draft.reading.clauses if not clause.has("keep") for word in clause.find(*NAMES)]
    if any_has(clauses, "usual") and not any(word.is_a(*STAY_TIMES) for word in words):
        kind = kind_in_focus(draft)
        return [request for request in requests if request.kind == kind], False
    if words and all(word.is_a("fixture") for word in words) and not named(words, draft):
        # In "there's one behind the door, never mind" the door is only where it was found.
        return [request for request in referred(clauses, draft) if request.kind == "housekeeping"], False
    if words and draft.is_empty:
        return named([word for word in words if word.is_a(*THINGS)] or words, draft), True
    if any_has(clauses, *WITHDRAWING):
        return referred(clauses, draft), False
    return [request for request in referred(clauses, draft) if request.kind not in (CHECKOUT, CHECKIN)], False


def _key(request: Request) -> str:
    return request.kind if request.kind in (CHECKOUT, CHECKIN) else request.key


def _cancel(standing: Sequence[Request], clauses: Sequence[Clause], draft: Draft, *, sure: bool) -> None:
    for request in standing:
        key = _key(request)
        if request.status == "granted" and any(one.status == "pending" and _key(one) == key for one in standing):
            continue
        if request.status == "pending" and _spares_the_grant(request, clauses, draft):
            key = request.key
        if sure:
            draft.call("cancel_request", "They no longer want it.", request=key)
        else:
            draft.propose("ask.confirm_cancel", {"request": name_of(request)}, "cancel_request", request=key)
        if request.kind in (CHECKOUT, CHECKIN):
            draft.notes["kind"] = request.kind


def _spares_the_grant(request: Request, clauses: Sequence[Clause], draft: Draft) -> bool:
    """With one time granted and another waiting, "cancel that" and "cancel the 3 pm" mean only the second."""
    if not any(one.status == "granted" and one.kind == request.kind for one in draft.briefing.requests):
        return False
    if draft.reading.has("usual", "all"):
        return False
    return any(clause.times for clause in clauses) or not any_has(clauses, *STAY_TIMES)


def _ask_which(action: str, requests: Sequence[Request], draft: Draft) -> None:
    buttons = [_button(action, request) for request in requests[-5:]]
    draft.ask(Question("ask.which_request", choices=buttons), asked=action)


def chase(draft: Draft) -> None:
    clauses = [clause for clause in draft.unclaimed if _asks_after_a_request(clause, draft)]
    if not clauses or not draft.is_empty:
        return
    words = [word for clause in draft.unclaimed for word in clause.find(*NAMES)]
    requests = named(words, draft) if words else referred(clauses, draft)
    standing = [request for request in requests if request.is_open]
    if not words and not standing:
        standing = [one for one in own_requests(draft) if one.is_open and one.status != "granted"]
    if len(standing) == 1 or (words and standing):
        for request in standing:
            _remind(request, draft)
    elif len(standing) > 1 and any_has(clauses, "waiting"):
        _ask_which("chase", standing, draft)
    elif requests or own_requests(draft) or not draft.reading.unknown:
        draft.call("show_requests", "They ask how things stand.")
    else:
        return
    draft.claim(clause for clause in draft.unclaimed if clause in clauses or not clause.has("topic", "errand"))


def _asks_after_a_request(clause: Clause, draft: Draft) -> bool:
    if clause.has("errand", "event"):
        return False
    if clause.has("progress", "waiting"):
        return clause.has(*NAMES) or (not clause.has("topic") and clause.unknown <= 2)
    if draft.recalled.get("asked") == "chase":
        return clause.has(*NAMES, *POINTING)
    inquires = (clause.is_question or clause.has("question")) and not clause.has("how_to", "price", "whatif")
    return inquires and clause.has(*THINGS) and any(one.is_open for one in named(clause.find(*THINGS), draft))


def _remind(request: Request, draft: Draft) -> None:
    if request.key.startswith("task:"):
        draft.call("chase_request", "They are still waiting for it.", request=request.key)
    else:
        draft.call("show_requests", "They ask after their request.", request=request.key)
