"""A yes or a no: to the planner's own question, or to one of the hotel's offers."""

from conversations.agent import Question, Say
from conversations.language.clauses import Clause, any_has
from conversations.language.consent import Stance, stance
from hotel.agent.briefing import OpenOffer
from hotel.planner.draft import Draft
from hotel.planner.vocabulary import CHECKIN, CHECKOUT, SERVICES, STAY_TIMES, WONDERING

ANOTHER_MATTER = ("later", "earlier", "more", "leave", "lack", "symptom", "complaint", "staff", "event", "booking")


def take_answer(draft: Draft) -> None:
    clauses = [clause for clause in draft.unclaimed if not clause.has(*SERVICES)]
    answer = stance(clauses)
    if answer is None or "kind" in draft.notes:
        return
    if answer in (Stance.OKAY, Stance.UNSURE) and any_has(clauses, *WONDERING, "progress", "waiting"):
        return
    if any_has(clauses, "progress", "hearsay") and answer is Stance.YES:
        answer = Stance.UNSURE  # "the manager agreed, so go ahead" is about the time that was not offered
    if answer is Stance.OKAY and any_has(clauses, *ANOTHER_MATTER):
        answer = Stance.UNSURE
    if answer is Stance.OKAY and len(clauses) < len(draft.reading.clauses):
        return  # "ok, and what about breakfast?"
    pending = any_has(clauses, "will_wait") and any(one.status == "pending" for one in draft.briefing.requests)
    if any_has(clauses, "usual") or (pending and not any_has(clauses, "meanwhile")):
        answer = Stance.UNSURE if answer is Stance.YES else Stance.NO
    if draft.recalled.get("asked") == "consent" or (draft.recalled.get("proposal") and not draft.briefing.offers):
        _answer_proposal(answer, clauses, draft)
    elif draft.briefing.offers:
        _answer_offer(answer, clauses, draft)
    elif answer is Stance.YES and draft.is_empty and not draft.reading.has(*STAY_TIMES, *SERVICES, "more", "same"):
        draft.say("say.nothing_to_confirm")
        draft.claim(clauses)


def _answer_proposal(answer: Stance, clauses: list[Clause], draft: Draft) -> None:
    proposal = draft.recalled["proposal"]
    if answer is Stance.YES or (answer is Stance.OKAY and draft.recalled.get("asked") == "consent"):
        draft.call(proposal["tool"], "They confirm it.", **proposal["arguments"])
    elif answer is Stance.NO and draft.is_empty:
        draft.say("say.acknowledged")
    else:
        return
    draft.claim(clauses)


def _answer_offer(answer: Stance, clauses: list[Clause], draft: Draft) -> None:
    named = [kind for kind in (CHECKOUT, CHECKIN) if any_has(clauses, kind)]
    offers = [offer for offer in draft.briefing.offers if not named or offer.kind in named]
    waiting = {one.kind for one in draft.briefing.requests if one.status == "pending"}
    if answer is Stance.NO:
        gives_up = any_has(clauses, "cancel", "usual", "anymore") or not any_has(
            clauses, "no", "will_wait", "not", "keep"
        )
        if (gives_up and any(one.is_open for one in draft.briefing.requests)) or not draft.is_empty:
            return
        for offer in offers:
            draft.call("answer_offer", "They decline the offer.", offer=offer.id, accept=False)
    elif len(offers) != 1:
        buttons = [Say(f"button.{offer.kind}_at", {"time": offer.time}) for offer in draft.briefing.offers]
        draft.ask(Question("ask.which_offer", choices=buttons))
    elif _accepts(answer, offers[0], clauses, draft, waiting=offers[0].kind in waiting):
        draft.call("answer_offer", "They accept the offer.", offer=offers[0].id, accept=True)
    elif draft.is_empty and not any_has(clauses, "later", "earlier"):
        phrase, values = f"ask.confirm_{offers[0].kind}", {"time": offers[0].time}
        draft.propose(phrase, values, "answer_offer", offer=offers[0].id, accept=True)
    else:
        return
    draft.notes["kind"] = (offers or draft.briefing.offers)[0].kind
    draft.claim(clauses)


def _accepts(answer: Stance, offer: OpenOffer, clauses: list[Clause], draft: Draft, *, waiting: bool) -> bool:
    if any(clause.times and not clause.has("event") for clause in clauses) or any_has(clauses, "other_day"):
        return False  # a time that was not understood as the offer's
    if draft.recalled.keys() & {"aside", "task"} and not any_has(clauses, offer.kind, "offer"):
        return False
    if not draft.recalled and answer is Stance.OKAY and _a_task_was_just_done(draft):
        return False
    # With a request before the manager, "ok" may mean "I'll wait", and "confirm it" may mean that request.
    if waiting and not any_has(clauses, "meanwhile"):
        return answer is Stance.YES and draft.reading.unknown <= 1 and not draft.reading.has("staff", "hearsay")
    return answer in (Stance.YES, Stance.OKAY)


def _a_task_was_just_done(draft: Draft) -> bool:
    return any(one.status == "done" and [one.key] == draft.briefing.mentioned[:1] for one in draft.briefing.requests)
