import json

import pytest
import time_machine
from django.core.management import CommandError, call_command
from django.db import connection
from rest_framework.test import APIClient

from hotel.chat.links import issue_link
from hotel.models import Stay
from hotel.services.handbook import note_unanswered
from tests.hotel.factories import DAY, ArrivalFactory, at
from tests.hotel.steps import decide, load

ROW = {
    "reference": "R-1",
    "guest": "Zed Private",
    "email": "private@example.com",
    "room": "1",
    "room_type": "Double",
    "arrival": "2026-10-12",
    "departure": DAY,
}


@pytest.fixture
def guest(staff):
    """A guest who has left traces everywhere, with a notice still in the queue."""
    with time_machine.travel(at("08:00"), tick=False):
        load("reservations", ROW)
        stay = Stay.objects.get()
        ArrivalFactory(room=stay.room, guest="Next Person", arrival_time="18:00")
        token = issue_link(stay=stay, actor=None, now=at("08:00")).token
        stay.phone = APIClient(headers={"Authorization": f"Bearer {token}"})
        for text in ("Can I check out at 3pm please", "The shower is leaking on my private suitcase"):
            assert stay.phone.post("/api/v1/chat/messages/", {"text": text, "client_id": text[:3]}).status_code == 201
        note_unanswered(stay_id=stay.pk, text="A private question", language="en", now=at("08:00"))
        decide(stay.approvals.get(), "approve", staff(), note="A private favour")
        yield stay


def tables_that_mention(word):
    with connection.cursor() as cursor:
        found = set()
        for table in connection.introspection.table_names():
            cursor.execute(f'SELECT t::text FROM "{table}" t')
            text = " ".join(row for (row,) in cursor.fetchall()).lower()
            if word.lower() in text or word.encode().hex() in text:
                found.add(table)
        return found


def test_an_export_holds_the_guests_data_and_no_other_guests(guest, api_as, staff):
    assert api_as(staff("front_desk")).get("/api/v1/reservations/R-1/export/").status_code == 403
    held = api_as(staff("duty_manager")).get("/api/v1/reservations/R-1/export/").json()
    assert (held["reservation"]["email"], held["approvals"][0]["status"]) == ("private@example.com", "applied")
    assert len(held["chat"]["messages"]) == 4
    assert all(words in json.dumps(held) for words in ("private suitcase", "A private question"))
    assert "Next Person" not in json.dumps(held)


def test_erasure_leaves_the_guest_in_no_table_and_imports_do_not_bring_them_back(guest, api_as, staff, run_queue):
    manager = api_as(staff("duty_manager"))

    def edit():
        return manager.patch("/api/v1/reservations/R-1/", {"language": "tr"}, headers={"Idempotency-Key": "k"})

    edit()
    answer = manager.post(
        f"/api/v1/conversations/{guest.chat.conversation_id}/messages/",
        {"text": "Good morning, Mr Private"},
        headers={"Idempotency-Key": "reply"},
    )
    assert answer.status_code == 201
    assert {"hotel_stay", "hotel_task", "conversations_message", "core_storedanswer"} <= tables_that_mention("Private")
    assert manager.post("/api/v1/reservations/R-1/erase/").json()["checkout_at"] == "2026-10-14T15:00:00+00:00"
    run_queue()
    load("reservations", ROW)
    assert edit().status_code == 410
    assert tables_that_mention("Private") == set()
    assert guest.phone.get("/api/v1/chat/messages/?after=0").status_code == 401
    assert guest.notices.get().status == "dropped"


def test_the_console_exports_a_file_and_erases(guest, client, staff):
    client.force_login(staff("duty_manager"))
    download = client.post(f"/admin/hotel/stay/{guest.pk}/export/")
    assert download["Content-Disposition"] == 'attachment; filename="guest-r-1.json"'
    assert download.json()["reservation"]["guest"] == "Zed Private"
    assert b"Erased guest" in client.post(f"/admin/hotel/stay/{guest.pk}/erase/", follow=True).content


def test_the_command_finds_every_stay_of_an_address_and_erases_only_when_told_to(guest, capsys):
    load("reservations", ROW | {"reference": "R-2", "room": "2"})
    call_command("guest_data", "export", "PRIVATE@example.com")
    assert [held["reservation"]["reference"] for held in json.loads(capsys.readouterr().out)] == ["R-1", "R-2"]
    for arguments, message in [(["private@example.com"], "R-1, R-2.*--yes"), (["", "--yes"], "No reservation")]:
        with pytest.raises(CommandError, match=message):
            call_command("guest_data", "erase", *arguments)
    assert not Stay.objects.exclude(erased_at=None).exists()
    call_command("guest_data", "erase", "private@example.com", "--yes")
    assert tables_that_mention("Private") == set()
