"""Reads a stay's rows into a briefing."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Any

from django.utils.functional import SimpleLazyObject

from conversations.models import Conversation
from core.errors import Missing
from hotel import selectors
from hotel.agent.briefing import Briefing, OpenOffer, Request
from hotel.agent.wording import hhmm, stamp
from hotel.models import Approval, Correction, HandbookEntry, Kind, Policy, Stay, Task
from hotel.reader.lessons import Lesson

MOST_LESSONS = 1000

# Every turn starts here. Most stays have no request and no offer, and knowing that saves three queries.
_STAY = """
    SELECT stay.*, (SELECT number FROM hotel_room WHERE id = stay.room_id) AS room_number,
        EXISTS (SELECT FROM hotel_offer WHERE stay_id = stay.id AND status = 'open') AS has_offers,
        EXISTS (SELECT FROM hotel_approval WHERE stay_id = stay.id)
            OR EXISTS (SELECT FROM hotel_task WHERE stay_id = stay.id AND topic = 'request') AS has_requests,
        EXISTS (SELECT FROM hotel_correction) AS has_lessons
    FROM hotel_stay stay JOIN hotel_chat chat ON chat.stay_id = stay.id
    WHERE chat.conversation_id = %s
"""


def brief(conversation: Conversation, now: datetime) -> Briefing:
    stay: Any = next(iter(Stay.objects.raw(_STAY, [conversation.pk])), None)
    if stay is None:
        raise Missing("That conversation no longer exists.")
    policy = selectors.policy()
    return Briefing(
        stay_id=stay.pk,
        status=stay.status,
        reference=stay.reference,
        room=stay.room_number or "",
        arrival=stay.arrival_date,
        departure=stay.departure_date,
        checkout=hhmm(stay.time_for(Kind.CHECKOUT, policy)),
        checkin=hhmm(stay.time_for(Kind.CHECKIN, policy)),
        standard_checkout=hhmm(stay.standard_time(Kind.CHECKOUT, policy)),
        standard_checkin=hhmm(stay.standard_time(Kind.CHECKIN, policy)),
        offers=_on_first_use(_offers, stay, now) if stay.has_offers else (),
        requests=_on_first_use(requests_of, stay, policy, now) if stay.has_requests else _grants(stay, policy),
        mentioned=list(dict.fromkeys(key for kind, key in conversation.mentioned if kind == "request")),
        handbook=_on_first_use(list, HandbookEntry.objects.order_by("pk")),
        lessons=_on_first_use(_lessons) if stay.has_lessons else (),
    )


def requests_of(stay: Stay, policy: Policy, now: datetime) -> list[Request]:
    """Granted times, then approvals and tasks from the oldest. An applied approval appears as its grant."""
    approvals = selectors.approvals_of(stay.pk).exclude(status=Approval.Status.APPLIED)
    dated = [
        (row.created_at, Request(f"approval:{row.pk}", row.kind, row.status_at(now).value, hhmm(row.requested_time)))
        for row in approvals
    ]
    dated += [(task.created_at, _task(task)) for task in selectors.guest_tasks(stay.pk)]
    return _grants(stay, policy) + [request for _, request in sorted(dated, key=lambda pair: pair[0])]


def _task(task: Task) -> Request:
    items, at = tuple(task.quantities.items()), stamp(task.wanted_at) if task.wanted_at else ""
    return Request(f"task:{task.pk}", str(task.kind), str(task.status), items=items, note=task.note, at=at)


def _lessons() -> list[Lesson]:
    latest = Correction.objects.order_by("-made_at", "-pk")[:MOST_LESSONS]
    return [Lesson(*row) for row in latest.values_list("message__text", "intent", "code")]


def _offers(stay: Stay, now: datetime) -> list[OpenOffer]:
    return [OpenOffer(offer.pk, offer.kind, hhmm(offer.time)) for offer in selectors.open_offers(stay.pk, now)]


def _grants(stay: Stay, policy: Policy) -> list[Request]:
    return [
        Request(kind, kind, "granted", hhmm(stay.time_for(kind, policy)))
        for kind in Kind.values
        if stay.time_for(kind, policy) != stay.standard_time(kind, policy)
    ]


def _on_first_use(read: Callable[..., Any], *arguments: Any) -> Any:
    return SimpleLazyObject(partial(read, *arguments))
