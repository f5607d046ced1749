from datetime import timedelta

import pytest
from django.db import connection

from conversations.language.packs import languages
from hotel import demo, selectors
from hotel.chat.links import find_guest
from hotel.models import Approval, HandbookEntry, Stay, Task
from hotel.services.stays import check_out
from hotel.services.sweep import sweep
from tests.hotel.factories import DAY, StayFactory, at
from tests.hotel.steps import ask

pytestmark = pytest.mark.django_db


def guest_of(url, now):
    token = url.replace("#", "/").rstrip("/").rpartition("/")[2]
    return selectors.find_stay(find_guest(token, now).stay_id)


@pytest.mark.parametrize("clock", ["00:00", "14:30", "23:59"])
def test_the_links_guest_can_ask_at_any_hour(clock):
    guest = guest_of(demo.load(now=at(clock)), at(clock))
    assert Stay.objects.exclude(granted_checkout=None, granted_checkin=None).count() == 3
    assert (Approval.objects.pending(at(clock)).count(), Task.objects.filter(topic="clash").count()) == (1, 0)
    assert [ask(guest, wanted, now=at(clock)).result for wanted in ("14:00", "16:00")] == ["granted", "pending"]


def test_loading_again_adds_nothing():
    counts = []
    for _ in range(2):
        demo.load(now=at("08:00"))
        counts.append([model.objects.count() for model in (Stay, Task, Approval, HandbookEntry)])
    assert counts[0] == counts[1]
    assert set(HandbookEntry.objects.values_list("language", flat=True)) == set(languages())


def test_the_stays_keep_up_with_the_date_around_a_visitors_own():
    url, later = demo.load(now=at("08:00")), at("00:01", days=30)
    room = guest_of(url, at("08:00")).room
    own = StayFactory(room=room, arrival_date=DAY + timedelta(days=32), departure_date=DAY + timedelta(days=33))
    demo.follow_today(now=later)
    sweep(now=later)
    connection.check_constraints()
    assert (selectors.find_stay(own.pk).room, Approval.objects.pending(later).count()) == (room, 1)
    assert ask(guest_of(url, later), "14:00", now=later).result == "granted"


def test_a_guest_whom_a_visitor_checked_out_is_back_at_the_next_start():
    guest = guest_of(demo.load(now=at("08:00")), at("08:00"))
    check_out(stay_id=guest.pk, actor=None, now=at("09:00"))
    assert ask(guest_of(demo.load(now=at("10:00")), at("10:00")), "14:00", now=at("10:00")).result == "granted"
