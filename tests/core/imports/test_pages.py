from datetime import timedelta
from pathlib import Path

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.html import strip_tags

from core.imports import drafts
from core.imports.kinds import all_kinds
from core.imports.models import ImportRun
from core.imports.services import import_file
from hotel.models import Room, Stay
from invoices.models import OrderLine

pytestmark = pytest.mark.django_db
FOREIGN = "Ref,Cat,arrival,departure,status\nR1,Double,03/05/2027,04/05/2027,<ZZ>\n"
ANSWERS = {"column:reference": "Ref", "column:room_type": "Cat", "date_order": "dmy", "word:status:<ZZ>": "cancelled"}


@pytest.fixture
def desk(client, staff):
    client.force_login(staff())
    return client


def upload(client, kind, text):
    return client.post("/admin/import/", {"kind": kind, "file": SimpleUploadedFile("file.csv", text.encode())}).url


def asked(page):
    selects = [select for _, select in page.context["column_selects"]]
    selects += page.context["reading_selects"] + page.context["word_selects"]
    return {select.name for select in selects if select.asked}


def test_the_preview_asks_until_the_file_can_be_read_and_remembers_the_mapping(desk):
    url = upload(desk, "reservations", FOREIGN)
    assert asked(desk.get(url)) == {"column:reference", "column:room_type"}
    page = desk.post(url, {"column:reference": "Ref", "column:room_type": "Cat", "start": ""}, follow=True)
    assert asked(page) == {"date_order", "word:status:<ZZ>"}
    assert "<ZZ>" not in page.text
    assert "Import 1 row" in desk.post(url, ANSWERS, follow=True).text
    assert not Stay.objects.exists()

    for _ in range(2):
        assert "Imported" in desk.post(url, ANSWERS | {"start": ""}, follow=True).text
    assert Stay.objects.get().status == "cancelled"
    assert bytes(ImportRun.objects.get().content) == b""
    assert asked(desk.get(upload(desk, "reservations", FOREIGN))) == {"date_order"}


def test_a_file_that_is_no_table_says_so(desk):
    assert "The file is a PDF" in desk.get(upload(desk, "rooms", "%PDF-1.7")).text


@pytest.mark.django_db(transaction=True)
def test_a_long_file_loads_in_the_background_and_reports_its_progress(desk, run_queue, monkeypatch):
    monkeypatch.setattr(drafts, "LONG_FILE_ROWS", 1)
    url = upload(desk, "rooms", "room,room_type\n1,Double\n2,Double\n")
    assert "<progress" in desk.post(url, {"start": ""}, follow=True).text
    run_queue()
    assert (Room.objects.count(), ImportRun.objects.get().status) == (2, "done")

    url = upload(
        desk,
        "reservations",
        "reference,room_type,arrival,departure\nA,Double,2027-01-05,2027-01-02\nB,Double,2027-01-01,2027-01-02\n",
    )
    desk.post(url, {"start": ""})
    run_queue()
    assert [fault["row"] for fault in desk.get(url).context["faults"]] == [2]
    assert ImportRun.objects.get(status="draft").percent >= 25  # written although the import rolled back


def test_a_draft_is_private_and_does_not_last(desk, staff):
    url = upload(desk, "rooms", "room,room_type\n1,Double\n")
    desk.force_login(staff())
    assert desk.get(url).status_code == 404
    drafts.discard_old_drafts(now=timezone.now() + timedelta(days=2))
    assert not ImportRun.objects.exists()


def test_each_role_is_offered_its_own_kinds(client, staff):
    client.force_login(staff("ap_clerk"))
    assert "rooms" not in [kind.name for kind in client.get("/admin/import/").context["kinds"]]
    client.force_login(staff("housekeeping"))
    assert client.get("/admin/import/").status_code == 403


def test_the_lists_of_imports_take_a_constant_number_of_queries(desk, staff, api_as):
    api, counts = api_as(staff()), []
    for _ in range(4):
        import_file("rooms", b"room,room_type\n1,Double\n", actor=staff(), now=timezone.now())
        with CaptureQueriesContext(connection) as queries:
            assert desk.get("/admin/import/").status_code == api.get("/api/v1/imports/").status_code == 200
        counts.append(len(queries))
    assert counts[1] == counts[3]


def as_posted(page, **answers):
    """Every select as the page shows it, which is what a browser sends."""
    selects = [select for _, select in page.context["column_selects"]] + page.context["word_selects"]
    return {select.name: select.chosen for select in selects} | answers


def test_a_doubt_is_not_answered_by_sending_the_preview_back(desk):
    import_file("vendors", b"code,name\nA,Alder\n", actor=None, now=timezone.now())
    text = "order,vendor,date,description,qty,Price (incl. VAT),VAT %,Rabatt,Fracht\nP,A,2026-09-01,Tea,1,120,20,10,5\n"
    url = upload(desk, "orders", text)
    page = desk.post(url, as_posted(desk.get(url), start=""), follow=True)
    assert asked(page) == {"column:discount_percent", "column:charges"}
    desk.post(url, as_posted(page, start="") | {"column:discount_percent": "Rabatt", "column:charges": ""})
    assert OrderLine.objects.get().unit_price == 90


def test_the_preview_offers_the_hotels_room_types_for_one_that_no_room_has(desk):
    import_file("rooms", b"room,room_type\n1,Double\n", actor=None, now=timezone.now())
    url = upload(desk, "reservations", "reference,room_type,arrival,departure\nA,DBL,2037-01-01,2037-01-02\n")
    (select,) = desk.get(url).context["word_selects"]
    assert list(select.choices) == ["", "Double"]
    desk.post(url, {select.name: "Double", "start": ""})
    assert Stay.objects.get().room_type.name == "Double"


def test_a_clerk_is_told_which_files_need_an_approver(client, staff):
    for role, told in (("ap_clerk", True), ("ap_approver", False), ("duty_manager", False)):
        client.force_login(staff(role))
        text = strip_tags(client.get("/admin/import/").text)
        kinds = "contract terms, or price lists, or past invoices and decisions"
        assert (f"Only an approver can import {kinds}." in text) is told


def test_each_result_links_to_the_files_own_rows(desk):
    for kind in all_kinds().values():
        sample = Path(settings.SEEDS_DIR, "samples", f"{kind.name}.csv").read_text(encoding="utf-8")
        result = desk.post(upload(desk, kind.name, sample), {"start": ""}, follow=True)
        listed = desk.get(result.context["rows_url"]).context["cl"]
        assert 0 < listed.result_count == len(result.context["run"].result["ids"]), kind.name
    result = desk.post(upload(desk, "rooms", "room,room_type\n7,Double\n"), {"start": ""}, follow=True)
    assert "See the imported rows" in result.text
    assert [room.number for room in desk.get(result.context["rows_url"]).context["cl"].result_list] == ["7"]
