"""The guest's routes over HTTP: a turn that writes, an empty poll, and a full hotel polling at once."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial
from itertools import cycle
from statistics import median, quantiles
from uuid import uuid4

from django.db import transaction
from django.utils import timezone

from hotel.chat.links import issue_link
from hotel.models import Room, Stay
from hotel.selectors import today
from hotel.services.locks import lock_hotel
from tests.benchmarks.rig import Http, settle
from tests.benchmarks.timing import Result, ratio, shown, side_by_side
from tests.hotel.chat.guests import MESSAGES
from tests.hotel.factories import ArrivalFactory, RoomFactory, StayFactory

GUESTS = 500
WARM_UP = 50
POLL_SECONDS = 3  # as the chat page does
CROWD_SECONDS = 60
CHECKOUT = ("Could I check out at 1:30 pm tomorrow?", "granted")
TOWELS = ("Could we have two more towels, please?", "opened")


@transaction.atomic
def full_hotel():
    """Each guest leaves tomorrow, and another arrives in their room that day. Returns the tokens of their links."""
    lock_hotel()
    now = timezone.now()
    tomorrow, nights = today(now) + timedelta(days=1), timedelta(days=3)
    stays = StayFactory.create_batch(GUESTS, arrival_date=tomorrow - nights, departure_date=tomorrow)
    for stay in stays:
        ArrivalFactory(room=stay.room, arrival_date=tomorrow, departure_date=tomorrow + nights)
    return [issue_link(stay=stay, actor=None, now=now).token for stay in stays]


def saying(http, tokens, text, status):
    """Each guest says it once, so every turn is the first of its kind and writes in full."""

    def say(token):
        reply = json.loads(http(MESSAGES, token, {"text": text, "client_id": uuid4().hex}))["reply"]
        assert [receipt["status"] for receipt in reply["receipts"]] == [status], reply

    return (partial(say, token) for token in tokens)


def updating(http):
    path = f"/bare/{RoomFactory().pk}/"
    return (partial(http, path, body={"status": status}) for status in cycle(Room.Status.values))


def turn(rig):
    with rig.database() as database, rig.serving(database) as port:
        tokens, http = full_hotel(), Http(port)
        settle()
        sides = updating(http), saying(http, tokens, *CHECKOUT), saying(http, tokens, *TOWELS)
        bare, checkout, towels = side_by_side(*sides, rounds=GUESTS - WARM_UP, warm_up=WARM_UP)
        assert Stay.objects.with_grant().count() == GUESTS
    against = "a bare DRF view with one locked-row update"
    yield ratio("A chat turn that grants a late checkout", checkout, bare, at_most=5, against=against)
    yield ratio("A chat turn that opens a task", towels, bare, at_most=5, against="the same")


def poll(rig):
    with rig.database() as database, rig.serving(database) as port:
        tokens, http, rooms = full_hotel(), Http(port), Room.objects.values_list("pk", flat=True)
        settle()
        polls, drf, plain = side_by_side(
            (partial(http, f"{MESSAGES}?after=0", token) for token in cycle(tokens)),
            (partial(http, f"/bare/{room}/") for room in cycle(rooms)),
            (partial(http, f"/plain/{room}/") for room in cycle(rooms)),
            rounds=1000,
            warm_up=WARM_UP,
        )
    yield ratio("An empty poll", polls, drf, at_most=1.5, against="a bare one-query DRF view")
    yield ratio("The same", polls, plain, at_most=1.5, against="that view without DRF")


def crowd(rig):
    """Each guest keeps a connection and a timetable of their own. A late poll counts from when it was due."""

    def guest(place, token):
        http, waits, errors = Http(port), [], []
        for number in range(CROWD_SECONDS // POLL_SECONDS):
            due = start + (number + place / GUESTS) * POLL_SECONDS
            time.sleep(max(due - time.monotonic(), 0))
            try:
                assert json.loads(http(f"{MESSAGES}?after=0", token))["results"] == []
            except Exception as error:
                errors.append(error)
                http.close()
            waits.append(time.monotonic() - due)
        http.close()
        return waits, errors

    with rig.database() as database, rig.serving(database) as port, ThreadPoolExecutor(GUESTS) as pool:
        tokens = full_hotel()
        settle()
        start = time.monotonic() + 2
        guests = list(pool.map(guest, range(GUESTS), tokens))
    waits, errors = ([each for guest in guests for each in guest[part]] for part in (0, 1))
    for error in errors[:3]:
        print(f"   {error!r}")
    spread = f"median {shown(median(waits))}, 99th percentile {shown(quantiles(waits, n=100)[-1])}"
    measured = f"**{len(errors)} errors** in {len(waits):,} polls ({spread})"
    yield Result(f"{GUESTS} guests polling for a minute", measured, "no error", not errors)
