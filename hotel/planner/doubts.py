"""Reasons not to act on a time that a message names. A wrong change costs the guest more than a question does."""

from datetime import timedelta

from conversations.language.clauses import Clause, any_has
from hotel.planner.draft import Draft
from hotel.planner.vocabulary import CHECKOUT, STAY_TIMES
from hotel.planner.wanted_time import Candidate, facilities_in


def only_wonders(clause: Clause, about: list[Clause]) -> bool:
    """Musing on another time does not count, nor does a doubt that leads up to a request: "I may be late, can I"."""
    musing = [other for other in about if other is clause or not other.times or other.has("price")]
    if any_has(musing, "price", "whatif"):
        return True
    if any(other.has("hesitate") and (other.start >= clause.start or not clause.has("ask")) for other in musing):
        return True
    seeks_leave = clause.has("okay", "yes", "exists") or any_has(about, "ask", "please")
    of_fact = clause.has("question") or (clause.has("whether") and not seeks_leave)
    return of_fact and not clause.has("ask", "change")


def is_in_doubt(wanted: Candidate, about: list[Clause], draft: Draft) -> bool:
    return (
        not wanted.sure
        or wanted.clause.has("keep")
        or _is_another_day(wanted.kind, about, draft)
        or _is_anothers(wanted)
        or _is_conditional(wanted.clause, about)
        or _is_denied(wanted, about)
    )


def _is_another_day(kind: str, about: list[Clause], draft: Draft) -> bool:
    """A checkout "tomorrow" by a guest who leaves today is another night, which is not ours to give."""
    day = draft.briefing.departure if kind == CHECKOUT else draft.briefing.arrival
    said = [clause for clause in about if clause.has(*STAY_TIMES) or clause.times if not clause.has("event")]
    if (
        any_has(said, "tomorrow")
        and not draft.reading.has("today")
        and day is not None
        and day != draft.now.date() + timedelta(days=1)
    ):
        return True
    return any_has(said, "extra_night") or (any_has(about, "other_day") and day == draft.now.date())


def _is_anothers(wanted: Candidate) -> bool:
    """Whether it may be a friend, a dog or a parcel that is to stay, or an errand that is asked for."""
    clause, anchor = wanted.clause, wanted.anchor
    if anchor is None:
        return False
    if clause.has("other_person", "name") and not clause.has("event", "hearsay", "with_me"):
        return True
    if anchor not in clause.mentions:
        return False
    if any(word.start < anchor.start for word in (*facilities_in(clause), *clause.find("errand"))):
        return True
    asks = [ask for ask in clause.find("ask") if ask.end <= anchor.start]
    return anchor.is_a("leave") and bool(asks) and clause.unknown_between(asks[-1], anchor) >= 1


def _is_conditional(clause: Clause, about: list[Clause]) -> bool:
    """Whether it hangs on words that are not understood, or on what is not known yet: "if the meeting overruns"."""
    if clause.has("if") and not clause.has("ask") and any(other.unknown for other in about):
        return True
    return any(other.has("if") and other.has("event") and other.unknown and not other.times for other in about)


def _is_denied(wanted: Candidate, about: list[Clause]) -> bool:
    clause, anchor = wanted.clause, wanted.anchor
    if clause.has("until") and any_has(about, "ask") and clause.unknown <= 1 and not clause.has("change", "later"):
        return False  # "we can't be out until 2, is that all right?"
    named_here = anchor is not None and anchor in clause.mentions
    if len(clause.times) == 1 and _follows_a_refusal(wanted, *(["no"] if named_here else [])):
        return True
    # With no word of request to stop it, a "not" reaches across its whole clause.
    after_asking = any(ask.end <= word.start for ask in clause.find("ask") for word in clause.find("not"))
    reach = 3 if any_has(about, "ask", "please") and not after_asking else clause.end
    return clause.negates(wanted.span, within=2) or bool(anchor and named_here and clause.negates(anchor, within=reach))


def _follows_a_refusal(wanted: Candidate, *also: str) -> bool:
    """In "no need to move it to 2" the refusal stands. In "no need to wait can we do 2" a request ends it."""
    clause = wanted.clause
    for refusal in clause.find("decline", *also):
        if refusal.end <= wanted.span.start and (refusal.is_a("decline") or len(refusal.places) > 1):
            fresh = [word for word in clause.find("ask", "only", "please") if word.start > refusal.end]
            return not fresh
    return False
