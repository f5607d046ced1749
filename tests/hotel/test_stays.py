"""The desk's actions."""

from datetime import time, timedelta

import pytest
from django.db import connection

from core.errors import Conflict, Refusal
from hotel.models import Fee, PolicyChange, Stay, Task
from hotel.services.rooms import save_room
from hotel.services.stays import cancel_stay, check_in, check_out, move_stay, swap_rooms
from hotel.services.tasks import open_task
from tests.hotel.factories import DAY, ArrivalFactory, RoomFactory, StayFactory, at, set_policy
from tests.hotel.steps import approvals_of, ask, deliver, say_yes, time_of

pytestmark = pytest.mark.django_db


def do(service, stay, now=None, **arguments):
    return service(stay_id=stay.pk, actor=None, now=now or at("09:00"), **arguments)


def refusal(service, stay, now=None, **arguments):
    with pytest.raises(Conflict) as refused:
        do(service, stay, now, **arguments)
    return refused.value.code


def request(stay, kind, item):
    return open_task(stay_id=stay.pk, kind=kind, items={item: 1}, now=at("08:00")).task


def test_a_one_night_guest_checks_in_at_one_in_the_morning():
    stay = ArrivalFactory(arrival_date=DAY - timedelta(days=1), departure_date=DAY)
    stay = do(check_in, stay, at("01:00")).stay
    assert (stay.status, stay.departure_date) == ("in_house", DAY)
    assert ask(stay, "14:00", now=at("01:05")).result == "granted"


def test_check_in_waits_for_the_day_and_for_the_room():
    leaving = StayFactory()
    arriving = ArrivalFactory(room=leaving.room)
    assert refusal(check_in, arriving, at("23:00", days=-1)) == "wrong_day"
    assert refusal(check_in, arriving) == "room_occupied"
    do(check_out, leaving)
    do(check_in, arriving)
    assert refusal(check_in, arriving) == "wrong_status"


def test_checking_in_ends_a_request_for_an_early_check_in():
    stay = ArrivalFactory()
    ask(stay, "10:00", "checkin")
    do(check_in, stay)
    assert (approvals_of(stay), deliver()) == ([("10:00", "withdrawn")], [])


def test_checking_out_starts_the_turnover_and_frees_the_next_guests_time():
    leaving = StayFactory()
    arriving = ArrivalFactory(room=leaving.room)
    request(leaving, "housekeeping", "towel"), request(leaving, "maintenance", "tap")
    ask(leaving, "14:00")
    assert ask(arriving, "12:00", "checkin").result == "refused"
    do(check_out, leaving)
    assert {(task.title, task.due_at) for task in Task.objects.active()} == {
        ("Tap", at("09:00")),
        ("Turnover cleaning", at("10:00")),
    }
    assert deliver(at("09:01")) == ["time_freed"]


def test_leaving_early_frees_the_remaining_nights():
    stay = StayFactory(departure_date=DAY + timedelta(days=3))
    assert do(check_out, stay).stay.departure_date == DAY


def test_cancelling_voids_the_grant_and_its_fee():
    set_policy(checkin_fee=25)
    stay = ArrivalFactory()
    say_yes(ask(stay, "12:00", "checkin").offer)
    do(cancel_stay, stay)
    assert (time_of(stay, "checkin"), Fee.objects.get().voided_at, Task.objects.active().count()) == (
        "15:00",
        at("09:00"),
        0,
    )


def test_two_stays_swap_rooms():
    first, second = StayFactory.create_batch(2)
    ArrivalFactory(room=second.room, arrival_time=time(13))
    ask(first, "14:00")
    towels, tap = request(first, "housekeeping", "towel"), request(first, "maintenance", "tap")
    alerts = do(swap_rooms, first, other_id=second.pk).alerts
    connection.check_constraints()
    assert dict(Stay.objects.filter(status="in_house").values_list("pk", "room")) == {
        first.pk: second.room_id,
        second.pk: first.room_id,
    }
    assert [Task.objects.get(pk=task.pk).room for task in (towels, tap)] == [second.room, first.room]
    assert ([alert.topic for alert in alerts], time_of(first)) == (["clash"], "14:00")
    assert deliver() == ["room_changed"] * 2


def test_a_move_needs_a_room_that_is_free_and_in_service():
    stay, other = StayFactory.create_batch(2)
    assert refusal(move_stay, stay, room=other.room.number) == "room_taken"
    assert refusal(move_stay, stay, room=RoomFactory(status="out_of_service").number) == "out_of_service"
    assert Stay.objects.get(pk=stay.pk).room == stay.room


def test_after_two_moves_only_the_last_room_is_announced():
    stay = StayFactory()
    for room in RoomFactory.create_batch(2):
        do(move_stay, stay, room=room.number)
    assert deliver() == ["room_changed"]


def test_moving_a_guest_out_of_a_broken_room_ends_the_alert():
    stay = StayFactory()
    save_room(room_id=stay.room_id, status="out_of_service", actor=None, now=at("08:00"))
    do(move_stay, stay, room=RoomFactory().number)
    assert (Task.objects.get(topic="rehouse").status, deliver()) == ("cancelled", ["room_changed"])


def test_a_stricter_policy_keeps_promises_alerts_the_desk_and_has_a_history():
    stay = StayFactory()
    ArrivalFactory(room=stay.room)
    ask(stay, "14:00")
    set_policy(checkout_automatic_until=time(13), turnover_minutes=60, turnovers={"Double": 90})
    assert (time_of(stay), Task.objects.filter(topic="clash").count()) == ("14:00", 1)
    assert [
        tuple(change[name] for name in ("setting", "room_type", "old", "new"))
        for change in PolicyChange.objects.get().changes
    ] == [
        ("checkout_automatic_until", None, "14:00", "13:00"),
        ("turnover_minutes", "Double", None, "90"),
    ]


@pytest.mark.parametrize(
    "changes",
    [
        {"checkout_automatic_until": time(17)},
        {"checkin_manager_from": time(13)},
        {"checkout_fee": -1},
        {"slot_minutes": 0},
    ],
)
def test_a_policy_that_makes_no_sense_is_refused(changes):
    with pytest.raises(Refusal):
        set_policy(**changes)
    assert not PolicyChange.objects.exists()
