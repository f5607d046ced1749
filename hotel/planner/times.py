"""Late checkouts and early check-ins: request one when the guest plainly asks, and otherwise explain or ask."""

from conversations.agent import Question, Say
from conversations.language.clauses import Clause, any_has
from conversations.language.clock import Certainty
from hotel.agent.briefing import Request
from hotel.planner.doubts import is_in_doubt, only_wonders
from hotel.planner.draft import Draft
from hotel.planner.vocabulary import CHECKOUT, SERVICES, WITHDRAWING
from hotel.planner.wanted_time import Candidate, anchors_in, kind_in_focus, kind_of, usual_kind, wanted_times


def request_named_times(draft: Draft) -> None:
    wanted = wanted_times(draft)
    for kind in dict.fromkeys(one.kind for one in wanted):
        choices = [one for one in wanted if one.kind == kind]
        about = [clause for clause in draft.unclaimed if clause is choices[0].clause or not clause.has(*SERVICES)]
        if len(choices) > 1:
            buttons = [Say(f"button.{kind}_at", {"time": one.time}) for one in choices[:4]]
            draft.ask(Question("ask.which_time", choices=buttons), asked="time")
        elif not _request(choices[0], about, draft):
            continue
        draft.notes["kind"] = kind
    if "kind" in draft.notes:
        draft.claim(clause for clause in draft.unclaimed if not clause.has(*SERVICES, "bring", "broken", "dirty"))


def _request(wanted: Candidate, about: list[Clause], draft: Draft) -> bool:
    """Act on one time. Returns False if it turns out to be only a remark."""
    kind, time, clause = wanted.kind, wanted.time, wanted.clause
    standard = getattr(draft.briefing, f"standard_{kind}")
    if (time <= standard if kind == CHECKOUT else time >= standard) and not _settles_for(wanted, about):
        return False
    if time == standard and draft.briefing.offers and not _standing(kind, draft):
        draft.call("answer_offer", "They keep the usual time.", offer=draft.briefing.offers[0].id, accept=False)
    elif clause.has("stay_info") and not clause.has("change"):
        draft.call("show_stay", "They ask what their time is.")
    elif any_has(about, "progress") and (same := [one for one in _standing(kind, draft) if one.time == time]):
        draft.call("show_requests", "They ask after a time that they have requested.", request=same[0].key)
    elif only_wonders(clause, about):
        draft.call("explain_times", "They only want to know.", kind=kind, time=time)
        draft.notes["proposal"] = {"tool": f"request_{kind}", "arguments": {"time": time}}
    elif is_in_doubt(wanted, about, draft) or not (_asks(clause, about) or _goes_without_saying(wanted, about, draft)):
        draft.propose(f"ask.confirm_{kind}", {"time": time}, f"request_{kind}", time=time)
    elif offer := _offer_taken(wanted, about, draft):
        draft.call("answer_offer", "They name the time that was offered.", offer=offer, accept=True)
    else:
        draft.call(f"request_{kind}", f"They ask for {time}.", time=time)
    return True


def _standing(kind: str, draft: Draft) -> list[Request]:
    return [request for request in draft.briefing.requests if request.kind == kind and request.is_open]


def _asks(clause: Clause, about: list[Clause]) -> bool:
    agrees = any(other.has("yes") and not other.is_question for other in about)
    return agrees or any_has(about, "ask", "please", "change") or clause.has("okay", "correction")


def _settles_for(wanted: Candidate, about: list[Clause]) -> bool:
    """A time that needs no favour would give up what was granted, so "I'll be back at 9" must not count."""
    clause = wanted.clause
    if not wanted.sure or any_has(about, "later" if wanted.kind == CHECKOUT else "earlier", "stay_info", "question"):
        return False
    if clause.negates(wanted.span) or (clause.is_question and (clause.has("decline") or not _asks(clause, about))):
        return False
    if wanted.anchor and wanted.anchor in clause.mentions and not clause.unknown:
        return not wanted.anchor.is_a("leave") or not any_has(about, "event")
    return clause.unknown < 1 and (_asks(clause, about) or any_has(about, *WITHDRAWING, "correction"))


def _goes_without_saying(wanted: Candidate, about: list[Clause], draft: Draft) -> bool:
    """Whether a clause with no word of request is one all the same, like "checkout 2 pm"."""
    clause, anchor = wanted.clause, wanted.anchor
    if clause.has("hearsay") or clause.unknown > (0 if clause.is_question else 1):
        return False
    too_early = clause.has("earlier") and wanted.kind == CHECKOUT
    if draft.briefing.offers and (clause.is_question or clause.has("only") or too_early):
        return False
    if anchor is None:
        return not clause.has("statement") or draft.recalled.get("asked") == "time"
    if getattr(wanted.span, "certainty", None) == Certainty.BARE and anchor.is_a("leave"):
        return False
    if kind_in_focus(draft):
        return True
    if any_has(about, "hearsay", "progress") or (clause.has("statement") and draft.reading.has("errand", "topic")):
        return False
    return not anchor.is_a("leave") or clause.has(CHECKOUT) or clause.is_question or any_has(about, "okay")


def _offer_taken(wanted: Candidate, about: list[Clause], draft: Draft) -> int | None:
    """Taking an offer leaves a request with the manager standing; naming a new time ends it."""
    waiting = any(request.status == "pending" for request in _standing(wanted.kind, draft))
    accepts = any_has(about, "yes") and not any_has(about, *WITHDRAWING, "correction", "instead_of", "no")
    if waiting and not accepts and not any_has(about, "meanwhile"):
        return None
    return next((one.id for one in draft.briefing.offers if (one.kind, one.time) == (wanted.kind, wanted.time)), None)


def discuss_times(draft: Draft) -> None:
    """Checkout or check-in is the subject, but no time is named."""
    if "kind" in draft.notes:
        return
    focus = kind_in_focus(draft)
    free = [clause for clause in draft.unclaimed if not clause.has(*SERVICES)]
    for clause in draft.unclaimed:
        anchors = [one for one in anchors_in(clause, draft) if not one.is_a("leave") or clause.has("later", "question")]
        stretches = clause.has("later", "earlier")
        if clause.has("extra_night") or (clause not in free and not stretches):
            continue
        follows_on = focus and clause in free and clause.unknown <= 1 and (stretches or clause.has("price"))
        if not anchors and not follows_on:
            continue
        kind = kind_of(anchors[0], draft) if anchors else focus or usual_kind(draft)
        standing = [one for one in draft.briefing.requests if one.kind == kind]
        if standing and any_has(free, "progress", "waiting"):
            draft.call("show_requests", "They ask after their request.", request=standing[-1].key)
        elif not stretches and any_has(free, "stay_info", "question", "keep") and not any_has(free, "price", "ask"):
            draft.call("show_stay", "They ask what their time is.")
        else:
            draft.call("explain_times", "They name no time, so show what is possible.", kind=kind)
            draft.notes["asked"] = "time"
        draft.notes["kind"] = kind
        draft.claim(other for other in draft.unclaimed if other in free or not other.has("topic", "errand"))
        draft.claim([clause])
        return
