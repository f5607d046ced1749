from datetime import time

import pytest

from core.errors import Conflict, Forbidden, Refusal
from hotel import selectors
from hotel.models import Fee, Task
from hotel.services.approvals import revoke_grant
from hotel.services.stays import check_out
from hotel.services.sweep import sweep
from tests.hotel.factories import ArrivalFactory, StayFactory, at, set_policy
from tests.hotel.steps import approvals_of, ask, decide, deliver, load, row_of, say_yes, time_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def stay():
    return StayFactory()


@pytest.fixture
def manager(staff):
    return staff("duty_manager")


def test_approving_moves_the_time_and_ends_the_offer_made_meanwhile(stay, manager):
    outcome = ask(stay, "16:00")
    decide(outcome.approval, "approve", manager)
    assert say_yes(outcome.offer).result == "no_offer"
    assert (time_of(stay), approvals_of(stay), deliver()) == ("16:00", [("16:00", "applied")], ["approval_applied"])


def test_a_second_click_changes_nothing_and_names_who_decided(stay, manager, staff):
    approval = ask(stay, "15:00").approval
    decide(approval, "approve", manager)
    with pytest.raises(Conflict, match=f"{manager} already approved this at 08:10"):
        decide(approval, "reject", staff())
    assert (time_of(stay), deliver()) == ("15:00", ["approval_applied"])


def test_the_desk_may_not_decide(stay, staff):
    with pytest.raises(Forbidden):
        decide(ask(stay, "15:00").approval, "approve", staff("front_desk"))


def test_an_approval_that_the_rule_no_longer_allows_is_stale(stay, manager):
    approval = ask(stay, "15:00").approval
    ArrivalFactory(room=stay.room)
    sweep(now=at("08:05"))
    approval = decide(approval, "approve", manager)
    assert (approval.status, approval.decision, approval.reason) == ("stale", "approve", "room_not_ready")
    assert (time_of(stay), deliver()) == ("12:00", ["approval_stale"])


def test_an_approval_expires_whether_or_not_the_sweep_has_run(stay, manager):
    approval = ask(stay, "15:00").approval
    with pytest.raises(Conflict, match="expired at 15:00"):
        decide(approval, "approve", manager, at("15:00"))
    assert ask(stay, "16:00", now=at("15:01")).withdrawn is None
    assert approvals_of(stay) == [("15:00", "expired"), ("16:00", "pending")]


def test_after_a_rejection_only_new_facts_open_a_new_approval(stay, manager):
    arrival = ArrivalFactory(room=stay.room, arrival_time=time(17))
    decide(ask(stay, "15:00").approval, "reject", manager)
    assert [ask(stay, clock).reason for clock in ("15:00", "16:00")] == ["rejected_before"] * 2
    load("reservations", row_of(arrival, status="cancelled"))
    assert ask(stay, "15:00").result == "pending"


@pytest.mark.parametrize("answer", [say_yes, lambda offer: ask(offer.stay, "15:00")], ids=["yes", "names it"])
def test_a_managers_other_time_needs_only_the_guests_yes(stay, manager, answer):
    decide(ask(stay, "16:00").approval, "reject", manager, offer_time=time(15))
    assert (time_of(stay), deliver()) == ("12:00", ["approval_rejected"])
    assert answer(selectors.open_offers(stay.pk, at("11:00")).get()).result == "granted"
    assert (time_of(stay), approvals_of(stay)) == ("15:00", [("16:00", "rejected"), ("15:00", "applied")])


def test_a_managers_other_time_is_checked_when_made_and_when_taken(stay, manager):
    approval = ask(stay, "16:00").approval
    with pytest.raises(Refusal, match="17:00 cannot be offered"):
        decide(approval, "reject", manager, offer_time=time(17))
    decide(approval, "reject", manager, offer_time=time(15))
    deliver()
    ArrivalFactory(room=stay.room)
    assert say_yes(selectors.open_offers(stay.pk, at("09:00")).get(), at("09:00")).result == "refused"


def test_when_nobody_decides_it_is_escalated_and_the_guest_is_warned_once(stay):
    ask(stay, "15:00")
    escalations = Task.objects.active().filter(topic="undecided")
    for clock, count, notices in [
        ("08:29", 0, []),
        ("08:30", 1, []),
        ("11:29", 1, []),
        ("11:30", 1, ["approval_waiting"]),
        ("11:31", 1, []),
        ("15:00", 0, ["approval_expired"]),
        ("15:01", 0, []),
    ]:
        for _ in range(3):
            sweep(now=at(clock))
        assert (escalations.count(), deliver(at(clock))) == (count, notices), clock


def test_nothing_is_sent_to_a_guest_who_has_left(stay, manager):
    decide(ask(stay, "15:00").approval, "approve", manager)
    check_out(stay_id=stay.pk, actor=manager, now=at("08:11"))
    assert deliver() == []


def test_a_yes_that_was_since_given_up_is_not_announced(stay, manager):
    decide(ask(stay, "15:00").approval, "approve", manager)
    ask(stay, "12:00")
    assert deliver() == []


def test_only_a_manager_revokes_a_promise_and_the_guest_is_told(stay, manager, staff):
    set_policy(checkout_fee=30)
    say_yes(ask(stay, "14:00").offer)
    with pytest.raises(Forbidden):
        revoke_grant(stay_id=stay.pk, kind="checkout", manager=staff("front_desk"), now=at("09:00"))
    revoke_grant(stay_id=stay.pk, kind="checkout", manager=manager, now=at("09:00"))
    assert (time_of(stay), deliver(), Fee.objects.get().voided_at) == ("12:00", ["grant_revoked"], at("09:00"))
