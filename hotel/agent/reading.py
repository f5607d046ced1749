"""Reads a stay's rows into a briefing."""

from datetime import datetime
from functools import partial
from typing import Any, cast

from django.utils.functional import SimpleLazyObject

from conversations.models import Conversation
from hotel import selectors
from hotel.agent.briefing import Briefing, OpenOffer, Request
from hotel.agent.wording import hhmm
from hotel.models import Approval, Kind, Policy, Stay, Task


def brief(conversation: Conversation, now: datetime) -> Briefing:
    stay = Stay.objects.select_related("room").get(chat__conversation=conversation)
    policy = selectors.policy()
    return Briefing(
        stay_id=stay.pk,
        status=stay.status,
        reference=stay.reference,
        room=stay.room.number if stay.room else "",
        arrival=stay.arrival_date,
        departure=stay.departure_date,
        checkout=hhmm(stay.time_for(Kind.CHECKOUT, policy)),
        checkin=hhmm(stay.time_for(Kind.CHECKIN, policy)),
        standard_checkout=hhmm(stay.standard_time(Kind.CHECKOUT, policy)),
        standard_checkin=hhmm(stay.standard_time(Kind.CHECKIN, policy)),
        offers=cast(Any, SimpleLazyObject(partial(_offers, stay, now))),
        requests=cast(Any, SimpleLazyObject(partial(requests_of, stay, policy, now))),
        mentioned=list(dict.fromkeys(key for kind, key in conversation.mentioned if kind == "request")),
    )


def requests_of(stay: Stay, policy: Policy, now: datetime) -> list[Request]:
    """Granted times, then approvals and tasks from the oldest. An applied approval appears as its grant."""
    grants = [
        Request(kind, kind, "granted", hhmm(stay.time_for(kind, policy)))
        for kind in Kind.values
        if stay.time_for(kind, policy) != stay.standard_time(kind, policy)
    ]
    approvals = selectors.approvals_of(stay.pk).exclude(status=Approval.Status.APPLIED)
    dated = [
        (row.created_at, Request(f"approval:{row.pk}", row.kind, row.status_at(now).value, hhmm(row.requested_time)))
        for row in approvals
    ]
    dated += [(task.created_at, task_request(task)) for task in selectors.guest_tasks(stay.pk)]
    return grants + [request for _, request in sorted(dated, key=lambda pair: pair[0])]


def task_request(task: Task) -> Request:
    return Request(
        f"task:{task.pk}", str(task.kind), str(task.status), items=tuple(task.quantities.items()), note=task.note
    )


def _offers(stay: Stay, now: datetime) -> list[OpenOffer]:
    return [OpenOffer(offer.pk, offer.kind, hhmm(offer.time)) for offer in selectors.open_offers(stay.pk, now)]
