from datetime import time

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext

from hotel.models import Stay, Task
from hotel.services.tasks import open_task
from tests.hotel.factories import ArrivalFactory, RoomFactory, StayFactory, at, set_policy
from tests.hotel.steps import approvals_of, ask, say_yes, time_of


@pytest.fixture
def console(client, staff):
    """console(path) is the page's text for a duty manager; with fields, it posts them and follows the redirect."""

    def visit(path, fields=None):
        url = f"/admin/{path}"
        response = client.get(url) if fields is None else client.post(url, fields, follow=True)
        assert response.status_code == 200
        return response.content.decode()

    with time_machine.travel(at("08:10"), tick=False):
        client.force_login(staff("duty_manager"))
        yield visit


def test_an_approval_shows_what_the_manager_needs(console):
    set_policy(checkout_fee=30)
    stay = StayFactory()
    ArrivalFactory(room=stay.room, arrival_time=time(17, 15))
    approval = say_yes(ask(stay, "15:30").offer).approval
    page = console("approvals/")
    assert all(fact in page for fact in ("17:15", "45 min", "30.00 USD", "7\xa0hours, 20\xa0minutes", "<option>15:15"))
    assert f"Room {stay.room} · Late checkout at 15:30" in console("")
    assert "is approved" in console(f"approvals/{approval.pk}/decide/", {"decision": "approve"})
    assert "already approved" in console(f"approvals/{approval.pk}/decide/", {"decision": "approve"})
    assert time_of(stay) == "15:30"


def test_a_manager_is_warned_before_and_after_a_stale_approval(console):
    stay = StayFactory()
    approval = ask(stay, "15:00").approval
    ArrivalFactory(room=stay.room)
    assert "Approving now would not move the time" in console("approvals/")
    assert "no longer possible" in console(f"approvals/{approval.pk}/decide/", {"decision": "approve"})
    assert approvals_of(stay) == [("15:00", "stale")]


def test_a_garbled_form_names_its_field(console):
    approval = ask(StayFactory(), "15:00").approval
    page = console(f"approvals/{approval.pk}/decide/", {"decision": "reject", "offer_time": "soon"})
    assert "Offer time: Enter a valid time" in page


def test_an_emergency_is_on_every_page_as_text_until_it_is_taken_on(console):
    task = open_task(stay_id=StayFactory().pk, kind="emergency", note="<b>Smoke</b>", now=at("08:00")).task
    assert f"Emergency, room {task.room}: &lt;b&gt;Smoke" in console("approvals/")
    console(f"tasks/{task.pk}/transition/", {"status": "in_progress"})
    assert "Emergency, room" not in console("approvals/")


def test_a_task_is_added_planned_and_listed_by_deadline(console, staff):
    room, cleaner = RoomFactory(), staff("housekeeping")
    for note in ("Fix the blind", "Bleed the radiator"):
        console("tasks/add/", {"kind": "maintenance", "room": room.number, "note": note})
    task = Task.objects.get(note="Bleed the radiator")
    page = console(f"tasks/{task.pk}/plan/", {"owner": cleaner.pk, "due_at": "2026-10-14T08:20"})
    assert page.index("Bleed the radiator") < page.index("Fix the blind")
    assert Task.objects.values_list("owner", "due_at").get(pk=task.pk) == (cleaner.pk, at("08:20"))


def test_the_desk_takes_a_stay_from_booking_to_checkout(console):
    room = RoomFactory()
    new = {
        "reference": "W-1",
        "room_type": room.room_type_id,
        "arrival_date": "2026-10-14",
        "departure_date": "2026-10-15",
    }
    console("hotel/stay/add/", new)
    stay = Stay.objects.get()
    base = f"hotel/stay/{stay.pk}"
    assert "has no room yet" in console(f"{base}/checkin/", {})
    console(f"{base}/move/", {"room": room.number})
    assert "Checked in" in console(f"{base}/checkin/", {})
    assert "14:00 would be granted at once" in console(f"{base}/time/", {"kind": "checkout", "time": "18:00"})
    assert "is now 14:00" in console(f"{base}/time/", {"kind": "checkout", "time": "14:00"})
    assert "is revoked" in console(f"{base}/revoke/", {"kind": "checkout"})
    ArrivalFactory(room=room, arrival_date="2026-10-15")
    assert "Another stay has that room" in console(f"{base}/change/", new | {"departure_date": "2026-10-16"})
    console(f"{base}/checkout/", {})
    assert Stay.objects.values_list("status", "granted_checkout").get(pk=stay.pk) == ("departed", None)


@pytest.mark.parametrize("path", ["", "approvals/", "tasks/", "hotel/stay/"])
def test_a_page_takes_the_same_queries_however_much_it_lists(console, path):
    set_policy(checkout_cap=50, checkout_fee=10, checkout_free_until=time(16))

    def queries_after_adding(count):
        for stay in StayFactory.create_batch(count):
            ArrivalFactory(room=None, arrival_time=time(18))
            ask(stay, "13:00"), ask(stay, "16:00"), ask(stay, "15:00")
            open_task(stay_id=stay.pk, kind="maintenance", items={"tv": 1}, now=at("08:00"))
        with CaptureQueriesContext(connection) as captured:
            console(path)
        return len([query for query in captured if "core_profile" not in query["sql"]])

    assert queries_after_adding(1) == queries_after_adding(4)
