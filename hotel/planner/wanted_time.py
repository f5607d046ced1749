"""Works out which of a message's times, if any, is the checkout or check-in that the guest wants."""

from dataclasses import dataclass, replace
from datetime import time

from conversations.language.clauses import Clause, any_has, between, distance
from conversations.language.clock import Certainty, ClockTime, Duration
from conversations.language.lexicon import Mention
from hotel.planner.draft import Draft
from hotel.planner.moods import retraction_of
from hotel.planner.vocabulary import CHECKIN, CHECKOUT, SERVICES, STAY_TIMES, SUPPLIES, WITHDRAWING

OTHER_OWNERS = ("event", "arrive", *SERVICES)
TIME_TALK = (
    *("ask", "please", "thanks", "yes", "okay", "no", "not", "change", "correction", "greeting", "hesitate", "price"),
    *("later", "earlier", "more", "only", "until", "from", "not_next", "not_previous", "instead_of", "otherwise"),
    *("and", "or", "but", "joint", "if", "whether", "that", "meanwhile", "offer", "someone", "statement", "room"),
    *("whatif", "question", "cancel", "decline", "noted", "no_meaning", "filler"),
    *("as_well", "tag", "again", "me"),
)
# Topics that come up as the reason for a time. Any other is a place where one might also "stay" or "leave" something.
REASONS = ("taxi", "airport", "transport", "breakfast", "restaurant", "reception", "housekeeping", "payment", "rental")
DAY = 24 * 60
# Where "at 3" and "at 9" fall: the twelve hours in which anyone would check out, or in.
FIRST_LIKELY_HOUR = {CHECKOUT: 8, CHECKIN: 6}
SMALL_HOURS_END = 5


@dataclass(frozen=True)
class Candidate:
    kind: str
    time: str
    clause: Clause
    span: ClockTime | Duration
    anchor: Mention | None
    sure: bool


def kind_of(anchor: Mention, draft: Draft) -> str:
    if anchor.is_a("room_time"):
        return usual_kind(draft)
    return CHECKIN if anchor.is_a(CHECKIN) else CHECKOUT


def usual_kind(draft: Draft) -> str:
    return CHECKIN if draft.briefing.status == "booked" else CHECKOUT


def kind_in_focus(draft: Draft) -> str | None:
    """Which of the two times the conversation was last about, if it was about one."""
    if draft.recalled.get("kind"):
        return str(draft.recalled["kind"])
    if draft.recalled.get("aside"):
        return None
    kinds = {request.key: request.kind for request in draft.briefing.requests}
    last = kinds.get(draft.briefing.mentioned[0]) if draft.briefing.mentioned else None
    return last if last in (CHECKOUT, CHECKIN) else next((offer.kind for offer in draft.briefing.offers), None)


def facilities_in(clause: Clause) -> list[Mention]:
    return [topic for topic in clause.find("topic") if topic.name not in REASONS]


def anchors_in(clause: Clause, draft: Draft) -> list[Mention]:
    """The words for the two times. To a guest who has checked in, "at check-in" is only a memory."""
    anchors = [one for one in clause.find(*STAY_TIMES) if not (one.is_a("leave") and facilities_in(clause))]
    if usual_kind(draft) == CHECKOUT and draft.reading.has(CHECKOUT, "leave", *SERVICES):
        return [anchor for anchor in anchors if not anchor.is_a(CHECKIN)]
    if draft.reading.has(CHECKIN) and usual_kind(draft) == CHECKIN:
        return [anchor for anchor in anchors if not anchor.is_a("leave")]
    return anchors


def wanted_times(draft: Draft) -> list[Candidate]:
    """The times that the guest may want, after dropping those that they reject, correct or say of something else."""
    found = [
        candidate
        for clause in draft.unclaimed
        if clause.times and not retraction_of(clause, draft)
        for span, owner in _owners(clause, draft)
        if not _is_rejected(span, clause) and (candidate := _candidate(span, owner, clause, draft))
    ] or _pointed_at(draft)
    return [one for kind in (CHECKOUT, CHECKIN) for one in _narrow([one for one in found if one.kind == kind], draft)]


def _pointed_at(draft: Draft) -> list[Candidate]:
    """In "the taxi comes at 2, can we check out then?" the time is another thing's, and "then" borrows it."""
    for clause in draft.unclaimed:
        anchors = anchors_in(clause, draft)
        before = [one for one in draft.reading.times if isinstance(one, ClockTime) and one.start < clause.end]
        if anchors and before and clause.has("then") and clause.has("ask") and not clause.has(*WITHDRAWING, "later"):
            sure = not clause.unknown and before[-1].certainty > Certainty.BARE
            return [_on_the_clock(Candidate(kind_of(anchors[0], draft), "", clause, before[-1], anchors[0], sure))]
    return []


def _owners(clause: Clause, draft: Draft) -> list[tuple[ClockTime | Duration, Mention | None]]:
    """Pair each time with the nearest thing that it could be the time of."""
    spans = [span for span in clause.times if not _is_quantity(span, clause)]
    others = clause.find(*OTHER_OWNERS)
    # "Meeting overran make it 2" moves the checkout, and "my flight was put back to 2" does not.
    moves_ours = clause.has("event") and not clause.has("topic") and clause.has("ask", "please", "that", "yes")
    ours = anchors_in(clause, draft) or [word for word in clause.find("change") if moves_ours]
    verb_last = draft.verb_last

    def cost(owner: Mention, span: ClockTime | Duration) -> float:
        wrong_side = (owner.start < span.start) == verb_last
        leads = (
            owner.is_a("event")
            and owner.start < span.start
            and not (verb_last and (clause.has("until") or spans[0].start < owner.start))
        )
        idle = sum(between(word, owner, span) for word in clause.find("until"))
        return distance(owner, span) - idle + wrong_side / 2 - leads * 0.75

    owners = {span: min([*ours, *others], key=lambda owner: cost(owner, span), default=None) for span in spans}
    for event in clause.find("event"):
        shared = [span for span in spans if owners[span] in ours]
        if len(shared) > 1 and not any(owner in others for owner in owners.values()):
            owners[min(shared, key=lambda span: distance(event, span))] = event
    return list(owners.items())


def _is_quantity(span: ClockTime | Duration, clause: Clause) -> bool:
    if isinstance(span, Duration) or span.certainty > Certainty.BARE:
        return False
    counts = span.readings[-1].hour != 12 and any(
        word.start == span.end for word in clause.find(*STAY_TIMES, *SERVICES)
    )
    if counts and len(span.readings) > 1 and not span.readings[0].minute:
        return True
    return clause.has(*SUPPLIES, "same") or clause.unknown > 1 or clause.beside(span, "room_number", "more", "unit")


def _is_rejected(span: ClockTime | Duration, clause: Clause) -> bool:
    """Whether the guest names the time only to turn it down: "not 3", "from 12 to", "2 is no good"."""
    following = min((other.start for other in clause.times if other.start > span.start), default=clause.end)
    ahead = clause.find("not_next", "instead_of", *(["from"] if following < clause.end else []))
    if any(0 <= span.start - word.end <= word.is_a("instead_of") for word in ahead):
        return True
    behind = [word for word in clause.find("not_previous", "no") if span.start < word.start < following]
    if any(distance(word, span) <= 2 for word in behind):
        return True
    if following < clause.end and any(word.end <= span.start for word in clause.find(*WITHDRAWING)):
        return True
    verb = clause.nearest(span, "change", *WITHDRAWING)
    return verb is not None and verb.is_a(*WITHDRAWING) and not (clause.has("change") and verb.end <= span.start)


def _candidate(span: ClockTime | Duration, owner: Mention | None, clause: Clause, draft: Draft) -> Candidate | None:
    named = [anchor for other in (clause, *draft.reading.neighbours(clause)) for anchor in anchors_in(other, draft)]
    anchor = owner if owner and owner.is_a(*STAY_TIMES) else next(iter(named), None)
    kind = kind_of(anchor, draft) if anchor else kind_in_focus(draft) or usual_kind(draft)
    if owner and owner.is_a(*OTHER_OWNERS):
        # "We arrive at 1, can we check in then?" names the check-in; "we land at 1" does not.
        wants_room = anchor or kind_in_focus(draft) or _asks_for_the_room(draft)
        arrives = owner.is_a("arrive") and kind == CHECKIN and not clause.has("event") and not _can_wait(draft)
        sure = True if arrives and wants_room else None
    elif owner and owner is anchor:
        # In "leave a parcel until 2" it is not the guest who leaves.
        sure = clause.unknown_between(owner, span) < (1 if owner.is_a("leave") else 2)
    else:
        sure = _is_ours(span, clause, draft, anchored=anchor is not None)
    if sure is None:
        return None
    candidate = Candidate(kind, "", clause, span, anchor, sure)
    return _shifted(candidate, draft) if isinstance(span, Duration) else _on_the_clock(candidate)


def _on_the_clock(candidate: Candidate) -> Candidate:
    span, sure = candidate.span, candidate.sure
    assert isinstance(span, ClockTime)
    clock = next((one for one in span.readings if one.hour >= FIRST_LIKELY_HOUR[candidate.kind]), span.readings[0])
    if clock.hour < SMALL_HOURS_END:
        clock, sure = time(clock.hour + 12, clock.minute), False
    return replace(candidate, time=f"{clock:%H:%M}", sure=sure)


def _is_ours(span: ClockTime | Duration, clause: Clause, draft: Draft, *, anchored: bool) -> bool | None:
    """Whether a time whose clause does not say what it is for is the checkout or check-in; False if it only may be."""
    reading, focus = draft.reading, kind_in_focus(draft)
    proposes = clause.has("ask", "change", "please", "yes", "okay", "correction")
    if anchored:
        return clause.unknown <= (2 if proposes else 0.5)
    # A service that has a time of its own does not lay claim to this one.
    rivals = [other for other in reading.clauses if other.has(*SERVICES) and (other is clause or not other.times)]
    if (rivals or (clause.has("bring") and clause.unknown)) and not (focus and clause.has("change", "yes", "okay")):
        return None
    expected = (
        clause.has("change", "yes", "okay")
        or reading.has("correction")
        or (proposes and draft.recalled.get("asked") == "time")
    )
    if (
        focus and clause.besides(*TIME_TALK, "exists") <= 0.5 + expected + clause.has("change")
    ) or _implies_a_stay_time(span, clause, draft):
        return True
    return None if clause.unknown > 2 or getattr(span, "certainty", None) == Certainty.BARE else False


def _asks_for_the_room(draft: Draft) -> bool:
    free = [clause for clause in draft.unclaimed if not clause.has(*SERVICES)]
    return any_has(free, "room") and any_has(free, "ask", "please")


def _can_wait(draft: Draft) -> bool:
    return any(clause.has("decline") and clause.has("room", *STAY_TIMES) for clause in draft.unclaimed)


def _implies_a_stay_time(span: ClockTime | Duration, clause: Clause, draft: Draft) -> bool:
    """Signs short of the word "checkout": "can we have until 2", "1 instead of 12", "two more hours, please"."""
    reading, kind = draft.reading, usual_kind(draft)
    if not reading.has("ask", "please", "okay", "yes", "bring", "change") or clause.unknown > 2:
        return False
    if isinstance(span, Duration):
        return clause.has("more", "later") and clause.unknown < 1 + reading.has("room")
    usual = time.fromisoformat(getattr(draft.briefing, kind))
    if any(isinstance(one, ClockTime) and one is not span and usual in one.readings for one in reading.times):
        return True
    until = kind == CHECKOUT and clause.has("until") and clause.has("ask", "please", "okay", "yes")
    if clause.has("room") and clause.has("ask"):
        return until or clause.unknown < 1
    return until and clause.unknown < 1


def _shifted(candidate: Candidate, draft: Draft) -> Candidate | None:
    """Count a duration from the time in force, or from now."""
    span, clause = candidate.span, candidate.clause
    assert isinstance(span, Duration)
    if span.from_now < 0 or span.minutes >= DAY / 2 or clause.has("waiting", "relative"):
        return None
    if span.from_now and not clause.has("more", "later", "earlier"):
        start, step, sure = draft.now.time(), 1, False
    else:
        start = time.fromisoformat(getattr(draft.briefing, candidate.kind))
        backwards = clause.has("earlier") if candidate.kind == CHECKOUT else not clause.has("later")
        step, sure = -1 if backwards else 1, candidate.sure
    minute = start.hour * 60 + start.minute + step * span.minutes
    return replace(candidate, time=f"{time(*divmod(minute, 60)):%H:%M}", sure=sure) if 0 <= minute < DAY else None


def _narrow(found: list[Candidate], draft: Draft) -> list[Candidate]:
    """Apply each preference in turn, skipping any that would leave nothing."""
    if len(found) < 2:
        return found
    reading, kind = draft.reading, found[0].kind
    known = (getattr(draft.briefing, f"standard_{kind}"), getattr(draft.briefing, kind))
    corrections = [word.start for word in reading.find("correction", "no") if word.start >= found[0].span.end]
    second_best = [one.start for one in reading.clauses if one.has("as_well") and one.has("okay", "yes")]
    fallback = min([reading.end, *second_best, *(word.start for word in reading.find("otherwise"))])
    turn = max((word.start for word in reading.find("but")), default=reading.end)
    for prefer in (
        lambda one: isinstance(one.span, ClockTime),
        lambda one: any(place <= one.span.start for place in corrections),
        lambda one: one.span.start < fallback,
        lambda one: one.span.start > turn and one.clause.has("okay", "yes", "change", "ask", "statement"),
        lambda one: one.time != known[0],
        lambda one: not one.clause.negates(one.span) and not one.clause.has("hearsay"),
        lambda one: one.sure,
        lambda one: not one.clause.has("arrive") or one.clause.has(CHECKIN),
        lambda one: one.time != known[1],
        lambda one: reading.has("or") or one.clause.has("change"),
        lambda one: reading.has("or") or one.clause.has("ask", "please", "yes", "okay"),
    ):
        found = [one for one in found if prefer(one)] or found
    if corrections and corrections[-1] <= found[-1].span.start:
        return found[-1:]
    return list({one.time: one for one in found}.values())
