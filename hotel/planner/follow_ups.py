"""Cancelling, chasing and asking after what the guest asked for before."""

from collections.abc import Sequence

from conversations.agent import Question, Say
from hotel.agent.briefing import Request
from hotel.agent.wording import name_of
from hotel.planner.answers import decline_offers
from hotel.planner.draft import Draft
from hotel.planner.references import codes_in, meant
from hotel.reader import labels

MOST_CHOICES = 5


def cancel(draft: Draft, sure: bool) -> None:
    codes = codes_in(draft)
    if (
        not codes
        and draft.recalled.get("asked") in ("consent", "time", "item", "fault")
        and "errand" not in draft.recalled
    ):
        draft.say("say.acknowledged")  # "never mind" drops the open question, not what was arranged before it
        return
    standing = [request for request in meant(draft) if request.is_open and request.kind != draft.notes.get("kind")]
    offered = {offer.kind for offer in draft.briefing.offers if offer.kind in codes or "aside" not in draft.recalled}
    if offered and not draft.notes.get("kind") and not any(one.kind in offered or codes for one in standing):
        decline_offers(draft)
    elif not codes and len({request.kind if request.time else request.key for request in standing}) > 1:
        _ask_which("cancel", standing, draft)
    elif standing:
        # One of two that are named may be the one to keep, and a bare "never mind" may be about something else.
        mixed = len(codes) > 1 and len(standing) > 1
        for request in standing:
            by_chance = request.time and not draft.meaning.marked("about") and draft.recalled.get("aside")
            _cancel(request, standing, codes, draft, sure and not mixed and not by_chance)
    elif sure and draft.meaning.chance("bring", "fault", "checkout", "checkin") < 0.5:
        anything_open = any(request.is_open for request in draft.requests)
        draft.say("say.acknowledged" if anything_open else "say.nothing_to_cancel")


def chase(draft: Draft, sure: bool) -> None:
    requests, codes = meant(draft), codes_in(draft)
    standing = [request for request in requests if request.is_open]
    if not codes and len({request.kind if request.time else request.key for request in standing}) > 1:
        _ask_which("chase", standing, draft)
    elif standing:
        for request in [one for one in standing if one.status != "granted"] or standing:
            draft.write("chase_request", sure, request=request.key)
    elif not draft.is_empty:
        return
    elif items := [{"item": code, "quantity": 1} for code in codes if code in (*labels.ITEMS, "cleaning")]:
        # They asked by phone, or it was marked as done and never came.
        draft.write("request_housekeeping", sure, items=items, note=draft.note)
    elif things := [code for code in codes if code in labels.THINGS]:
        draft.write("report_fault", sure, thing=things[0], description=draft.note)
    else:
        draft.write("call_staff", sure, reason=draft.note)


def show(draft: Draft, sure: bool) -> None:
    if not draft.calls:
        draft.call("show_requests")
        draft.notes |= {"kind": draft.recalled["kind"]} if "kind" in draft.recalled else {}


def _cancel(request: Request, standing: Sequence[Request], codes: Sequence[str], draft: Draft, sure: bool) -> None:
    lines = dict(request.items)
    if (named := lines.keys() & codes) and named != lines.keys():
        for code in named:
            draft.write("change_quantity", sure, request=request.key, item=code, quantity=0)
    elif request.status == "pending" and any(other.key == request.kind for other in standing):
        return  # giving up the granted time withdraws this as well
    else:
        draft.write("cancel_request", sure, request=request.key)


def _ask_which(action: str, requests: Sequence[Request], draft: Draft) -> None:
    buttons = [Say(f"button.{action}", {"request": name_of(request)}) for request in requests[-MOST_CHOICES:]]
    draft.ask(Question("ask.which_request", choices=buttons), asked=action)
