"""Waits for locks end, and requests that take several locks do not gather them. All on real connections."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.utils import timezone

from core import locks
from core.errors import Busy
from hotel.services import locks as hotel_locks
from invoices.intake import files
from invoices.models import Invoice, Vendor
from invoices.papers import storing
from invoices.services import reviews
from invoices.services.locking import lock_vendors
from tests.conversations.toy import Killed
from tests.hotel.chat.guests import GuestClient
from tests.hotel.factories import StayFactory, at, set_policy
from tests.hotel.steps import time_of
from tests.invoices.factories import load
from tests.races import meet_after, race

pytestmark = pytest.mark.django_db(transaction=True)
UPLOAD = "/api/v1/invoices/upload/"


def bill(vendor, number):
    line = {"description": "Linen", "quantity": "1", "unit_price": "10.00", "tax_rate": "0"}
    head = {"vendor": vendor, "number": number, "issue_date": "2026-09-01", "currency": "USD", "total": "10.00"}
    return json.dumps(head | {"lines": [line], "tax_total": "0.00"}).encode()


def upload(api, key, *bills):
    parts = [SimpleUploadedFile(f"{place}.json", content) for place, content in enumerate(bills)]
    return api.post(UPLOAD, {"file": parts}, format="multipart", headers={"Idempotency-Key": key})


@pytest.fixture
def vendors():
    load("vendors", *({"code": code, "name": f"Vendor {code}"} for code in "AB"))
    return list(Vendor.objects.order_by("code"))


def test_a_wait_for_any_row_or_name_ends_in_busy(vendors, staff, api_as, monkeypatch):
    monkeypatch.setattr(locks, "PATIENCE_SECONDS", 0.05)
    api = api_as(staff())
    with transaction.atomic():
        lock_vendors([vendors[0].id])
        locks.lock_name("a name")
        posted, updated, named = race(
            lambda: api.post("/api/v1/invoices/", json.loads(bill("A", "1"))),
            lambda: Vendor.objects.update(name="Other"),
            transaction.atomic(lambda: locks.lock_name("a name")),
        )
    assert (posted.status_code, posted.json()["error"]["code"]) == (409, "busy")
    assert (type(updated), type(named), Invoice.objects.count()) == (Busy, Busy, 0)


def test_patience_for_one_name_is_not_lent_to_the_next_lock():
    with transaction.atomic(), connection.cursor() as cursor:
        locks.lock_name("a name", seconds=600)
        assert cursor.execute("SHOW lock_timeout").fetchone() == ("15s",)


def test_keyed_uploads_that_name_vendors_in_opposite_orders_both_succeed(vendors, staff, api_as, monkeypatch):
    monkeypatch.setattr(files, "read_any", meet_after(files.read_any, patience=5))
    first, second = api_as(staff()), api_as(staff())
    answers = race(
        lambda: upload(first, "x", bill("A", "1"), bill("B", "2")),
        lambda: upload(second, "y", bill("B", "3"), bill("A", "4")),
    )
    assert [[each["error"] for each in answer.json()["files"]] for answer in answers] == [[None, None]] * 2


def test_a_keyed_upload_that_was_cut_off_stores_each_file_once(vendors, staff, api_as, monkeypatch):
    api, bills = api_as(staff()), [bill("A", "1"), bill("A", "1"), bill("B", "2")]

    def die_at_the_last(name, content, hotel, read=files.read_any):
        if name == "2.json":
            raise Killed
        return read(name, content, hotel)

    with monkeypatch.context() as dying, pytest.raises(Killed):  # noqa: PT012
        dying.setattr(files, "read_any", die_at_the_last)
        upload(api, "x", *bills)
    assert Invoice.objects.count() == 2
    finished, repeated = race(*[lambda: upload(api, "x", *bills)] * 2)
    assert finished.json() == repeated.json()
    assert [each["id"] for each in finished.json()["files"]] == sorted(Invoice.objects.values_list("id", flat=True))
    assert upload(api, "x", bill("B", "9")).json()["error"]["code"] == "key_reused"
    assert Invoice.objects.count() == 3


@pytest.mark.parametrize("locked", [True, False], ids=["with the lock", "control"])
def test_of_two_copies_from_an_unlisted_vendor_one_is_a_duplicate(monkeypatch, locked):
    # The first review of all makes the rows of settings, and a racer would wait for those.
    list(files.take_files([("first.json", bill("Baker", "1"))], actor=None, now=timezone.now()))
    monkeypatch.setattr(reviews, "assess_invoice", meet_after(reviews.assess_invoice, patience=0.3 if locked else 10))
    if not locked:
        monkeypatch.setattr(storing, "lock_unlisted", lambda: None)
    # Their bytes differ, since one file has a lock of its own.
    copies = [[("bill.json", bill("New Plumber Ltd", "7") + end)] for end in (b"", b" ")]
    race(*[lambda copy=copy: list(files.take_files(copy, actor=None, now=timezone.now())) for copy in copies])
    assert sorted(Invoice.objects.filter(number="7").values_list("is_duplicate", flat=True)) == [False, locked]


def test_a_guest_who_meets_a_busy_lock_is_told_to_try_again(monkeypatch, time_machine):
    time_machine.move_to(at("08:00"))
    monkeypatch.setattr(hotel_locks, "PATIENCE", "50ms")
    set_policy()
    guest = GuestClient(StayFactory())
    with transaction.atomic():
        hotel_locks.lock_hotel()
        [reply] = race(lambda: guest.use("request_checkout", time="13:00"))
    assert ("busy" in reply.text, "again" in reply.text, "can't do that" in reply.text) == (True, True, False)
    assert time_of(guest.stay) == "12:00"
