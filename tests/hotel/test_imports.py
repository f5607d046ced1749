from datetime import time, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from core.errors import Refusal
from core.imports.services import import_file
from hotel.models import Fee, HandbookEntry, Room, RoomType, Stay, Task
from hotel.services.staff_tasks import transition_task
from hotel.services.stays import check_in, move_stay
from tests.hotel.factories import DAY, ArrivalFactory, RoomFactory, StayFactory, at, set_policy
from tests.hotel.steps import approvals_of, ask, deliver, load, row_of, say_yes, time_of

pytestmark = pytest.mark.django_db


def booking(reference, arrival, departure, **others):
    dates = {"arrival": DAY + timedelta(days=arrival), "departure": DAY + timedelta(days=departure)}
    return {"reference": reference, "room_type": "Double"} | dates | others


def errors(kind, *rows):
    with pytest.raises(Refusal) as refused:
        load(kind, *rows)
    return [(error["row"], error["column"]) for error in refused.value.details["errors"]]


def statuses():
    return list(Stay.objects.order_by("reference").values_list("status", flat=True))


def test_with_no_status_column_the_status_follows_the_dates():
    rows = booking("A", -3, -1), booking("B", -1, 0), booking("C", 0, 2)
    assert load("reservations", *rows).created == 3
    assert statuses() == ["departed", "in_house", "booked"]
    load("reservations", *rows, now=at("08:00", days=1))
    assert statuses() == ["departed", "departed", "in_house"]


def test_a_missing_row_or_column_and_an_empty_file_change_nothing():
    load("reservations", booking("A", 0, 1, room="1", status="cancelled", guest="Kept"), booking("B", 0, 1))
    load("reservations", booking("A", 0, 1))
    import_file("reservations", b"reference,room_type,arrival,departure\n", actor=None, now=at("08:00"))
    assert statuses() == ["cancelled", "booked"]
    assert Stay.objects.values_list("guest", "room__number").get(reference="A") == ("Kept", "1")


def test_what_the_desk_changed_stays_until_the_file_changes_too():
    row = booking("A", 0, 2, room="1", status="booked")
    load("reservations", row)
    stay, other = Stay.objects.get(), RoomFactory()
    move_stay(stay_id=stay.pk, room=other.number, actor=None, now=at("09:00"))
    check_in(stay_id=stay.pk, actor=None, now=at("09:00"))
    load("reservations", row)
    assert Stay.objects.values_list("room", "status").get() == (other.pk, "in_house")
    load("reservations", row | {"room": "3"})
    assert Stay.objects.get().room.number == "3"


def test_a_file_has_one_date_order_and_asks_when_it_cannot_tell():
    sure = {"reference": "A", "room_type": "Double", "arrival": "12/01/2026", "departure": "12/31/2026"}
    assert errors("reservations", sure | {"departure": "12/02/2026"})
    load("reservations", sure)
    assert str(Stay.objects.get().arrival_date) == "2026-12-01"


def test_every_error_names_its_row_and_nothing_is_loaded():
    stay = StayFactory()
    assert errors(
        "reservations",
        booking("A", 2, 1),
        booking("B", -1, 1, room=stay.room.number),
        booking("C", 0, 9, room="7"),
        booking("D", 1, 2, room="7"),
        booking("E", 3, 4, room="7", language="not one"),
    ) == [(2, "departure"), (3, "room"), (5, "room"), (6, "language"), (6, "room")]
    assert (Stay.objects.count(), Room.objects.count()) == (1, 1)


def test_a_file_may_swap_two_rooms():
    first, second = StayFactory.create_batch(2)
    load("reservations", row_of(first, room=second.room.number), row_of(second, room=first.room.number))
    connection.check_constraints()
    assert deliver() == ["room_changed"] * 2


def test_the_same_departure_date_keeps_a_grant_and_another_voids_it():
    stay = StayFactory()
    set_policy(checkout_fee=30)
    say_yes(ask(stay, "14:00").offer)
    ask(stay, "15:00")
    load("reservations", row_of(stay, guest="Renamed"))
    assert (time_of(stay), approvals_of(stay), deliver()) == ("14:00", [("15:00", "pending")], [])
    load("reservations", row_of(stay, departure=DAY + timedelta(days=1)))
    assert (time_of(stay), approvals_of(stay), deliver()) == ("12:00", [("15:00", "withdrawn")], ["grant_void"])
    assert Fee.objects.get().voided_at


def test_an_arrival_that_clashes_with_a_grant_is_stored_and_alerts_the_desk_once(staff):
    stay = StayFactory()
    ask(stay, "14:00")
    row = booking("NEXT", 0, 1, room=stay.room.number, arrival_time="14:00")
    assert "60 minutes too late" in load("reservations", row).notes[0]
    alerts = Task.objects.filter(topic="clash", kind="desk", stay=stay)
    transition_task(task_id=alerts.get().pk, status="done", actor=staff(), now=at("08:00"))
    load("reservations", row)
    assert (time_of(stay), alerts.count(), Stay.objects.get(reference="NEXT").arrival_time) == ("14:00", 1, time(14))


def test_an_alert_is_called_off_when_the_clash_goes():
    stay = StayFactory()
    ask(stay, "14:00")
    arrival = ArrivalFactory(room=stay.room)
    for clock in ("13:00", "15:00", "13:00"):
        load("reservations", row_of(arrival, arrival_time=clock))
    assert list(Task.objects.filter(topic="clash").order_by("id").values_list("status", flat=True)) == [
        "cancelled",
        "open",
    ]


def test_a_room_that_goes_out_of_service_tells_its_guest_and_the_desk_once():
    stay = StayFactory()
    row = {"room": stay.room.number, "room_type": "double", "status": "out of order"}
    load("rooms", row)
    load("rooms", row)
    assert (deliver(), Task.objects.get().topic, RoomType.objects.count()) == (["room_out_of_service"], "rehouse", 1)
    assert ask(stay, "13:00").reason == "out_of_service"
    load("rooms", row | {"status": "in_service"})
    assert (deliver(), Task.objects.get().status) == (["time_freed"], "cancelled")


def test_a_longer_file_takes_no_more_queries():
    def queries(count):
        rows = [booking(f"{count}-{n}", 3, 5, room=f"{count}-{n}") for n in range(count)]
        with CaptureQueriesContext(connection) as captured:
            load("reservations", *rows)
            load("reservations", *(row | {"status": "cancelled"} for row in rows))
        return len(captured)

    queries(1)
    assert queries(3) == queries(60)


def test_the_handbook_is_keyed_by_topic_language_and_question():
    load("handbook", {"topic": "Pool", "answer": "Old"}, {"topic": "pool", "language": "Türkçe", "answer": "Eski"})
    counts = load("handbook", {"topic": "pool", "language": "en-GB", "answer": "New"})
    assert (counts.created, counts.updated) == (0, 1)
    assert dict(HandbookEntry.objects.values_list("language", "answer")) == {"en": "New", "tr": "Eski"}
    assert errors("handbook", {"topic": "a", "answer": "1"}, {"topic": "A", "answer": "2"})[0][0] == 3
