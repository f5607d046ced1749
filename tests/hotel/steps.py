"""Short ways to act in tests. Unless a test says otherwise, it is 08:00 on DAY."""

import csv
import io
from datetime import time

from core.imports.services import import_file
from hotel import selectors
from hotel.models import Notice
from hotel.services import times
from hotel.services.approvals import decide_approval
from hotel.services.notices import settle_notice
from tests.hotel.factories import at


def ask(stay, clock, kind="checkout", now=None):
    return times.request_time(stay_id=stay.pk, kind=kind, time=time.fromisoformat(clock), now=now or at("08:00"))


def say_yes(offer, now=None):
    return times.accept_offer(stay_id=offer.stay_id, offer_id=offer.pk, now=now or at("08:05"))


def decide(approval, decision, manager, now=None, **options):
    now = now or at("08:10")
    return decide_approval(approval_id=approval.pk, decision=decision, manager=manager, now=now, **options)


def time_of(stay, kind="checkout"):
    return f"{selectors.find_stay(stay.pk).time_for(kind, selectors.policy()):%H:%M}"


def approvals_of(stay):
    return [(f"{row.requested_time:%H:%M}", row.status) for row in selectors.approvals_of(stay.pk)]


def deliver(now=None):
    """Settle every due notice, and return the kinds of those that were sent."""
    sent = []
    for notice_id in Notice.objects.order_by("id").values_list("id", flat=True):
        settle_notice(notice_id=notice_id, post=lambda notice: sent.append(notice.kind), now=now or at("08:15"))
    return sent


def load(kind, *rows, now=None):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(dict.fromkeys(name for row in rows for name in row)))
    writer.writeheader()
    writer.writerows(rows)
    return import_file(kind, text.getvalue().encode(), actor=None, now=now or at("08:00"), name=f"{kind}.csv").counts


def row_of(stay, **changes):
    """The stay as a row of a reservations file."""
    return {
        "reference": stay.reference,
        "room": stay.room.number if stay.room else "",
        "room_type": stay.room_type.name,
        "arrival": stay.arrival_date,
        "departure": stay.departure_date,
        "status": stay.status,
    } | changes
