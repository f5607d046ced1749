"""Long files: they load whole, and hold their locks only briefly."""

from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from config import heartbeat
from core import given_up, locks
from core.errors import Conflict
from core.imports import drafts, progress, stretches
from core.imports.models import ImportRun
from core.imports.services import FaultyFile, import_file
from core.models import AuditEntry, GivenUpWork
from core.queue import BULK, OUTSIDE, URGENT
from hotel.imports import stays
from hotel.models import Room, Stay
from hotel.services import locks as hotel_locks
from hotel.services.stays import check_out
from invoices.imports import storing
from invoices.models import Invoice, Order, Status
from invoices.services import backlog
from tests.config.running import wait_for
from tests.conversations.toy import Killed
from tests.hotel.factories import DAY, RoomFactory, StayFactory, at, set_policy
from tests.hotel.steps import ask, time_of
from tests.invoices.factories import Supplier, as_csv, found, load, settle
from tests.races import race
from tests.worker import run_due, run_to_the_end

pytestmark = pytest.mark.django_db
on_real_connections = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _two_rows_are_many(monkeypatch):
    monkeypatch.setattr(stretches, "ROWS_UNDER_LOCK", 1)
    monkeypatch.setattr(stays, "ROWS_UNDER_LOCK", 1)
    monkeypatch.setattr(storing, "REVIEWED_AT_ONCE", 1)
    monkeypatch.setattr(drafts, "LONG_FILE_BYTES", 1)
    monkeypatch.setattr(locks, "PATIENCE_SECONDS", 1)
    monkeypatch.setattr(hotel_locks, "PATIENCE", "1s")


def while_saving(kind, rows, meanwhile, now=None):
    """Import the rows, and return what `meanwhile` did on another connection as the first of them were saved."""
    done = []
    with progress.watched_by(lambda stage, _: stage == "Saving" and not done and done.extend(race(meanwhile))):
        import_file(kind, as_csv(rows), actor=None, now=now or timezone.now())
    [result] = done
    assert not isinstance(result, Exception), result
    return result


def booking(reference, first=-2, last=0, **cells):
    dates = {"arrival": DAY + timedelta(days=first), "departure": DAY + timedelta(days=last)}
    return {"reference": reference, "room_type": "Double", **dates, **cells}


def bills(*numbers, **cells):
    usual = {"vendor": "MER", "date": "2025-03-01", "description": "Linen sets", "item": "LINEN", "tax_rate": "8"}
    return [usual | {"invoice": number, "quantity": "60", "unit_price": "20.00"} | cells for number in numbers]


@on_real_connections
def test_a_guest_is_served_while_reservations_load_and_a_clash_with_the_file_is_told():
    set_policy()
    stay = StayFactory()
    rows = [booking("NEXT", 0, 2, room=stay.room.number, arrival_time="13:00"), booking("OLD", -9, -7)]
    while_saving("reservations", rows, lambda: ask(stay, "14:00"), at("08:00"))
    assert (time_of(stay), Stay.objects.count()) == ("14:00", 3)
    assert [task.topic for task in stay.tasks.filter(kind="desk", topic="clash")] == ["clash"]


@on_real_connections
def test_what_the_desk_does_while_reservations_load_is_not_overwritten():
    set_policy()
    room = RoomFactory().number
    rows = [booking(name, room=number, status="in_house") for name, number in (("A", room), ("B", ""))]
    import_file("reservations", as_csv(rows), actor=None, now=at("07:00"))
    leaver = Stay.objects.get(reference="A")
    rows = [rows[0] | {"guest": "Mina"}, rows[1] | {"status": "cancelled"}, booking("OLD", -9, -7)]
    while_saving("reservations", rows, lambda: check_out(stay_id=leaver.pk, actor=None, now=at("08:00")), at("08:00"))
    stored = Stay.objects.order_by("reference").values_list("guest", "status")
    assert list(stored) == [("Mina", "departed"), ("", "cancelled"), ("", "departed")]


def test_a_new_stay_may_take_the_room_that_the_same_long_file_frees():
    known, other = StayFactory(), RoomFactory()
    rows = [booking("NEW", room=known.room.number), booking(known.reference, room=other.number)]
    counts = import_file("reservations", as_csv(rows), actor=None, now=at("08:00")).counts
    assert (counts.created, counts.updated, Stay.objects.get(room=known.room).reference) == (1, 1, "NEW")


@on_real_connections
@pytest.mark.parametrize("kind", ["invoices", "orders", "history"])
def test_a_vendors_invoice_is_taken_while_a_long_file_of_theirs_loads(kind):
    supplier = Supplier()
    document = supplier.document()
    more = {"orders": {"order": "PO-1"}, "history": {"total": "9.00", "decision": "approve"}}.get(kind, {})
    assert while_saving(kind, bills("A-1", "A-2", **more), lambda: receive(document)).status == Status.APPROVED


def receive(document):
    return storing.receive(document=document, actor=None, now=timezone.now())


@on_real_connections
def test_a_copy_that_comes_in_before_a_long_file_commits_is_found_out(monkeypatch):
    document, lock = Supplier().document(number="A-2", order="", day="2025-03-01"), storing.lock_vendors
    monkeypatch.setattr(storing, "lock_vendors", lambda ids: race(lambda: receive(document)) and lock(ids))
    load("invoices", *bills("A-1", "A-2"))
    run_due()
    assert list(Invoice.objects.order_by("id").values_list("is_duplicate", flat=True)) == [False, False, True]


def test_an_error_in_a_known_order_undoes_the_new_ones_written_ahead():
    known = Supplier().order()
    rows = [*bills("", order="PO-1"), *bills("", order=known, line=1), *bills("", order=known, line=1, quantity="7")]
    with pytest.raises(FaultyFile, match="also line 1"):
        load("orders", *rows)
    assert Order.objects.count() == 1


def test_a_long_file_of_invoices_is_decided_as_a_short_one_is(monkeypatch):
    def decided(supplier):
        notes = load("invoices", *bills("A-1", "A-2", "A-3", vendor=supplier.code, order=supplier.order())).notes
        invoices = Invoice.objects.filter(vendor=supplier.row).order_by("id")
        trails = [AuditEntry.objects.filter(target_type="invoices.invoice", target_id=each.id) for each in invoices]
        trails = [list(trail.order_by("id").values_list("action", "facts__total")) for trail in trails]
        return notes, [(each.status, found(each), each.imported["number"]) for each in invoices], trails

    long = decided(Supplier("LONG"))
    monkeypatch.setattr(storing, "REVIEWED_AT_ONCE", 50)
    assert long == decided(Supplier("SHORT"))
    assert long[0] == ["Approved automatically: 1. Waiting: 2."]


def started(user, kind, rows):
    run = drafts.keep_draft(kind=kind, name="long.csv", data=as_csv(rows), actor=user, now=timezone.now())
    drafts.start(run, now=timezone.now())
    return run


def test_an_invoice_that_is_not_yet_reviewed_can_be_seen_and_not_approved(staff, client, api_as):
    Supplier()
    user = staff()
    drafts.finish(started(user, "invoices", bills("A-1", "A-2")).pk, now=timezone.now())
    first = Invoice.objects.earliest("id")
    client.force_login(user)
    for path in ("/admin/", "/admin/invoices/invoice/", f"/admin/invoices/invoice/{first.id}/change/"):
        assert client.get(path).status_code == 200
    assert api_as(user).get(f"/api/v1/invoices/{first.id}/").json()["status"] == "reviewing"
    for outcome in ("approve", "escalate"):
        with pytest.raises(Conflict):
            settle(first, outcome)
    run_due(BULK)
    assert {each.status for each in Invoice.objects.all()} == {Status.NEEDS_REVIEW}


def test_terms_over_many_waiting_invoices_queue_one_task_and_none_in_the_other_lanes(monkeypatch):
    supplier = Supplier()
    load("invoices", *bills("A-1", "A-2", "A-3"))
    run_due()
    for month in range(1, 6):
        supplier.term(f"2024-0{month}-01", "allow")
    assert (run_due(URGENT), run_due(OUTSIDE), backlog.due().count()) == (0, 0, 3)
    monkeypatch.setattr(backlog, "SECONDS_A_TURN", 0)
    monkeypatch.setattr(backlog, "AT_A_TIME", 2)
    assert (run_due(BULK), backlog.due().count()) == (3, 0)  # each turn hands on what is left


def post(api, kind, rows):
    file, key = SimpleUploadedFile("a.csv", as_csv(rows)), {"Idempotency-Key": kind}
    return api.post(f"/api/v1/imports/{kind}/", {"file": file}, format="multipart", headers=key)


ROOMS = [{"room": number, "room_type": "Double"} for number in (1, 2)]


@on_real_connections
def test_the_api_hands_a_long_file_to_the_worker_and_waits(staff, api_as):
    heartbeat.beat("worker")
    api = api_as(staff())

    def work():
        wait_for(ImportRun.objects.exists)
        assert not Room.objects.exists()
        return run_due(BULK)

    answer, ran = race(lambda: post(api, "rooms", ROOMS), work)
    assert (answer.status_code, answer.json()["created"], ran) == (200, 2, 1)


@on_real_connections
def test_without_a_worker_the_api_answers_a_long_file_as_a_short_one(staff, api_as, monkeypatch):
    api, faulty = api_as(staff()), [booking("A", 3, 1), booking("B")]
    refused = post(api, "reservations", faulty)
    assert (ImportRun.objects.count(), post(api, "rooms", ROOMS).json()["created"]) == (0, 2)
    monkeypatch.setattr(drafts, "LONG_FILE_BYTES", 10**6)
    as_short = post(api, "reservations", faulty[:1])
    assert (refused.status_code, refused.json()) == (400, as_short.json())


@pytest.mark.parametrize(
    ("seconds", "note"), [(60, "Approved automatically: 0. Waiting: 2."), (0, "Stored, and being")]
)
def test_the_api_waits_for_a_long_files_reviews_but_not_for_ever(staff, api_as, monkeypatch, seconds, note):
    Supplier()
    monkeypatch.setattr(drafts, "FOLLOW_UP_SECONDS", seconds)
    assert post(api_as(staff()), "invoices", bills("A-1", "A-2")).json()["notes"][0].startswith(note)


@on_real_connections
@pytest.mark.parametrize("long_from", [1, 10**6], ids=["long", "short"])
def test_a_keyed_import_that_dies_before_it_answers_loads_once(staff, api_as, monkeypatch, long_from):
    def die(_):
        raise Killed

    api = api_as(staff())
    monkeypatch.setattr(drafts, "LONG_FILE_BYTES", long_from)
    with monkeypatch.context() as dying:
        dying.setattr(drafts, "followed_up", die)
        with pytest.raises(Killed):
            post(api, "rooms", ROOMS)
    assert (post(api, "rooms", ROOMS).json()["created"], ImportRun.objects.count()) == (2, 1)


def test_an_import_that_is_given_up_on_says_so_on_its_page_and_can_be_sent_again(
    staff, client, monkeypatch, time_machine
):
    user = staff()
    monkeypatch.setattr(drafts, "LONG_FILE_ROWS", 1)
    run = started(user, "rooms", ROOMS)
    with monkeypatch.context() as broken:
        broken.setattr(drafts, "load", lambda *_, **__: 1 / 0)
        run_to_the_end(time_machine)
    client.force_login(user)
    assert "Nothing was imported. It failed with ZeroDivisionError." in client.get(f"/admin/import/{run.pk}/").text
    given_up.send_again(work_id=GivenUpWork.objects.get().id, actor=user, now=timezone.now())
    run_due()
    assert (Room.objects.count(), ImportRun.objects.get().status) == (2, "done")
