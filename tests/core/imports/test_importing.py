import io
import json
from datetime import UTC, datetime
from pathlib import Path

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from core.errors import Forbidden
from core.imports.kinds import all_kinds
from core.imports.models import ImportMapping, ImportRun
from core.imports.services import DEMO_WARNING, FaultyFile, import_file
from core.models import AuditEntry, Profile
from core.profile import forget_profile, profile
from hotel.models import Room, Stay
from tests.races import race

pytestmark = pytest.mark.django_db
NOW = datetime(2026, 9, 30, 9, tzinfo=UTC)
FOREIGN = "Ref,Cat,In,Out,State\nR1,Double,03/05/2027,04/05/2027,ZZ\n"


def load(kind, text, **more):
    return import_file(kind, text.encode(), **{"actor": None, "now": NOW} | more).counts


def command(tmp_path, kind, text, *options):
    (path := tmp_path / "file.csv").write_text(text)
    output = io.StringIO()
    try:
        call_command("load", kind, str(path), *options, stdout=output, stderr=output)
    except CommandError as error:
        output.write(f"FAILED {error}")
    return output.getvalue()


def post(client, kind, text, **fields):
    upload = SimpleUploadedFile("file.csv", text.encode())
    return client.post(f"/api/v1/imports/{kind}/", {"file": upload, **fields}, format="multipart")


def test_a_staff_change_stays_until_the_file_changes_too():
    load("rooms", "room,room_type\n1,Double\n2,Suite\n")
    Room.objects.filter(number="1").update(room_type=Room.objects.get(number="2").room_type)
    again = load("rooms", "room,room_type\n1,Double\n")
    assert (again.created, again.updated, again.unchanged) == (0, 1, 1)
    assert dict(Room.objects.values_list("number", "room_type__name")) == {"1": "Suite", "2": "Suite"}
    assert load("rooms", "room,room_type\n1,Twin\n").unchanged == 0
    assert Room.objects.get(number="1").room_type.name == "Twin"


def test_a_faulty_file_loads_nothing_and_lists_errors_of_cells_and_of_records_together():
    text = "reference,room,room_type,arrival,departure\nA,,D,2027-01-01,2027-01-02\n"
    text += "B,,D,soon,2027-01-02\nC,,D,2027-01-05,2027-01-02\n"
    with pytest.raises(FaultyFile) as refusal:
        load("reservations", text)
    assert [(fault.row, fault.column) for fault in refusal.value.faults] == [(3, "arrival"), (4, "departure")]
    assert not Stay.objects.exists()
    assert not ImportRun.objects.exists()


def test_a_repeated_row_loads_once_and_a_contradicting_one_is_refused():
    assert load("rooms", "room,room_type\n1,Double\n1,Double\n").created == 1
    with pytest.raises(FaultyFile, match="Row 3, column room_type: Row 2 has the same room"):
        load("rooms", "room,room_type\n1,Double\n1,Twin\n")


def test_a_dry_run_counts_and_leaves_no_trace():
    assert load("rooms", "room,room_type\n1,Double\n", dry_run=True).created == 1
    assert [model.objects.count() for model in (Room, ImportRun, AuditEntry)] == [0, 0, 0]


def test_an_import_needs_the_permission_of_its_kind_and_is_audited(staff):
    with pytest.raises(Forbidden):
        load("rooms", "room,room_type\n1,Double\n", actor=staff("ap_clerk"))
    load("rooms", "room,room_type\n1,Double\n", actor=(admin := staff()))
    entry = AuditEntry.objects.get(action="file.imported")
    assert (entry.actor, entry.facts) == (admin, {"kind": "rooms", "created": 1, "updated": 0})


@pytest.mark.django_db(transaction=True)
def test_one_file_sent_twice_at_once_creates_its_records_once():
    results = race(*[lambda: load("vendors", "code,name\nA,Alder\n").created] * 2)
    assert sorted(results) == [0, 1]


def test_the_samples_load_in_order_and_again():
    for expected in ("created", "updated"):
        for kind in all_kinds():
            counts = load(kind, Path(settings.SEEDS_DIR, "samples", f"{kind}.csv").read_text(encoding="utf-8"))
            assert getattr(counts, expected) == counts.created + counts.updated > 0, kind


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_the_templates_load_as_they_are(staff, api_as, extension):
    client = api_as(staff())
    for kind in all_kinds():
        template = client.get(f"/api/v1/imports/{kind}/template/{extension}/").content
        assert import_file(kind, template, actor=None, now=NOW).rows == 1, kind


def test_the_command_names_the_option_for_each_doubt_and_remembers_the_mapping(tmp_path):
    assert "Settle it with --map reference=HEADER." in command(tmp_path, "reservations", FOREIGN)
    mapped = [
        f"--map={pair}" for pair in ("reference=Ref", "room_type=Cat", "arrival=In", "departure=Out", "status=State")
    ]
    output = command(tmp_path, "reservations", FOREIGN, *mapped)
    assert "--date-order dmy|mdy|ymd" in output
    assert "--value status:WORD=VALUE" in output
    output = command(tmp_path, "reservations", FOREIGN, *mapped, "--date-order=dmy", "--value=status:ZZ=cancelled")
    assert output.startswith("1 row: 1 created, 0 updated.")

    output = command(tmp_path, "reservations", FOREIGN.replace("R1", "R2").replace("04/05", "14/05"))
    assert "Mapped as last time" in output
    assert set(Stay.objects.values_list("status", "arrival_date__month")) == {("cancelled", 5)}
    assert ImportMapping.objects.count() == 1


def test_the_command_names_a_missing_file_and_a_wrong_option(tmp_path):
    with pytest.raises(CommandError, match="cannot be read: No such file"):
        call_command("load", "rooms", str(tmp_path / "none.csv"))
    assert 'no column "floor"' in command(tmp_path, "rooms", "room\n1\n", "--map=floor=room")


def test_the_command_says_how_to_leave_a_doubtful_column_out(tmp_path):
    text = "reference,room_type,arrival,departure,Rooms\nA,D,2037-01-01,2037-01-02,2\n"
    assert "Settle it with --map room_count= (for none)." in command(tmp_path, "reservations", text)
    assert command(tmp_path, "reservations", text, "--map=room_count=").startswith("1 row")


def test_a_second_file_in_one_request_is_refused_and_not_dropped(staff, api_as):
    files = [SimpleUploadedFile(f"{room}.csv", f"room,room_type\n{room},Double\n".encode()) for room in (1, 2)]
    answer = api_as(staff()).post("/api/v1/imports/rooms/", {"file": files}, format="multipart")
    assert (answer.status_code, answer.json()["error"]["message"]) == (400, "file: Send one file at a time.")


@pytest.mark.parametrize("address", ["/admin/import/", "/admin/payables/upload/", "/api/v1/imports/rooms/"])
def test_too_many_files_get_an_error_that_says_so(client, staff, api_as, address):
    client.force_login(user := staff())
    files = {"file": [SimpleUploadedFile("file.csv", b"room") for _ in range(101)]}
    answer = api_as(user).post(address, files, "multipart") if "api" in address else client.post(address, files)
    assert (answer.status_code, "at most 100 files" in answer.text) == (400, True)


def test_the_demo_warns(tmp_path, staff, api_as):
    Profile.objects.filter(pk=profile().pk).update(is_demo=True)
    forget_profile()
    assert command(tmp_path, "rooms", "room,room_type\n1,Double\n").startswith(DEMO_WARNING)
    assert DEMO_WARNING in post(api_as(staff()), "rooms", "room,room_type\n1,Double\n").json()["notes"]


def test_the_api_loads_or_lists_the_errors(staff, api_as):
    client = api_as(staff())
    columns = json.dumps({"reference": "Ref", "room_type": "Cat", "arrival": "In", "departure": "Out", "status": ""})
    refused = post(client, "reservations", FOREIGN, columns=columns)
    (error,) = refused.json()["error"]["details"]["errors"]
    assert (refused.status_code, error["row"], error["column"], error["option"]) == (400, 2, "arrival", "date_order")
    loaded = post(client, "reservations", FOREIGN, columns=columns, date_order="mdy")
    assert (loaded.status_code, loaded.json()["created"], loaded.json()["updated"]) == (200, 1, 0)
    assert [run["kind"] for run in client.get("/api/v1/imports/").json()["results"]] == ["reservations"]
    assert "reference" in [column["name"] for column in client.get("/api/v1/imports/reservations/").json()["columns"]]


def test_the_api_refuses_clearly(staff, api_as):
    client = api_as(staff())
    assert post(client, "pets", "a\n").status_code == 404
    assert "empty" in post(client, "rooms", "").json()["error"]["message"]
    assert post(client, "rooms", "room\n1\n", columns="[1]").status_code == 400
    assert post(api_as(staff("ap_clerk")), "rooms", "room,room_type\n1,D\n").status_code == 403


def test_a_long_file_takes_few_queries(django_assert_max_num_queries):
    text = "room,room_type\n" + "".join(f"{number},Double\n" for number in range(500))
    with django_assert_max_num_queries(30):
        assert load("rooms", text).created == 500
