"""Real connections at the same moment. Each control shows that, without the lock, the test would catch it."""

from datetime import timedelta

import pytest
from django.db import IntegrityError, transaction
from django.db.transaction import TransactionManagementError

from core.errors import Conflict
from core.models import AuditEntry
from hotel import selectors
from hotel.models import Approval, Notice, Stay
from hotel.selectors.situation import situation
from hotel.services import approvals, locks, notices, times
from tests.hotel.factories import DAY, ArrivalFactory, StayFactory, at, set_policy
from tests.hotel.steps import ask, decide, time_of
from tests.races import meet_after, race

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(params=["with the lock", "control"])
def locked(request, monkeypatch, transactional_db):
    """Racers wait for each other once they have read the facts, so that without the lock both act on the same ones."""
    set_policy()
    holds = request.param == "with the lock"

    def arrange():
        for module in (times, approvals):
            monkeypatch.setattr(module, "situation", meet_after(situation, patience=0.3 if holds else 20))
            if not holds:
                monkeypatch.setattr(module, "lock_hotel", selectors.policy)
        return holds

    return arrange


def test_a_late_checkout_races_an_early_check_in(locked):
    leaving = StayFactory()
    arriving = ArrivalFactory(room=leaving.room)
    holds = locked()
    outcomes = race(lambda: ask(leaving, "14:00"), lambda: ask(arriving, "13:00", "checkin"))
    assert sorted(outcome.result for outcome in outcomes) == ["granted", "refused" if holds else "granted"]
    stored = time_of(leaving), time_of(arriving, "checkin")
    assert stored in ([("14:00", "15:00"), ("12:00", "13:00")] if holds else [("14:00", "13:00")])


def test_two_managers_decide_at_once(locked, staff):
    approval, first, second = ask(StayFactory(), "15:00").approval, staff(), staff()
    holds = locked()
    results = race(lambda: decide(approval, "approve", first), lambda: decide(approval, "reject", second))
    decisions = AuditEntry.objects.filter(action="approval.decided").count(), Notice.objects.count()
    assert decisions == ((1, 1) if holds else (2, 2))
    if holds:
        (lost,) = [result for result in results if isinstance(result, Conflict)]
        assert lost.details["decided_by"] == Approval.objects.get().decided_by.username


def test_two_rooms_race_for_the_last_place_under_a_cap(locked):
    set_policy(checkout_cap=1)
    first, second = StayFactory.create_batch(2)
    holds = locked()
    outcomes = race(lambda: ask(first, "14:00"), lambda: ask(second, "14:00"))
    assert sorted(outcome.result for outcome in outcomes) == ["granted", "pending" if holds else "granted"]


def test_two_workers_send_one_notice(staff):
    decide(ask(StayFactory(), "15:00").approval, "approve", staff())
    sent, notice = [], Notice.objects.get()
    race(*[lambda: notices.settle_notice(notice_id=notice.pk, post=sent.append, now=at("08:15"))] * 2)
    assert sent == [notice]


def test_the_lock_needs_a_transaction():
    with pytest.raises(TransactionManagementError):
        locks.lock_hotel()


def test_a_long_wait_for_the_lock_ends_in_a_clear_refusal(monkeypatch):
    stay = StayFactory()
    set_policy()
    monkeypatch.setattr(locks, "PATIENCE", "50ms")
    with transaction.atomic():
        locks.lock_hotel()
        (result,) = race(lambda: ask(stay, "13:00"))
    assert (result.code, time_of(stay)) == ("busy", "12:00")


def test_the_database_refuses_two_stays_in_a_room_on_one_night():
    stay = StayFactory()
    ArrivalFactory(room=stay.room)
    StayFactory(room=stay.room, status="cancelled")
    with pytest.raises(IntegrityError, match="one_stay_per_room_and_night"):
        StayFactory(room=stay.room, arrival_date=DAY - timedelta(days=1))


def test_the_database_lets_two_stays_swap_rooms():
    first, second = StayFactory.create_batch(2)
    with transaction.atomic():
        Stay.objects.filter(pk=first.pk).update(room=second.room)
        Stay.objects.filter(pk=second.pk).update(room=first.room)
    assert Stay.objects.get(pk=first.pk).room == second.room


def test_the_database_refuses_a_second_pending_approval():
    approval = ask(StayFactory(), "15:00").approval
    approval.pk = None
    with pytest.raises(IntegrityError, match="one_pending_approval"):
        approval.save()
