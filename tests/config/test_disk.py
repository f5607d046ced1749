"""A full disk is named: this machine's, and that of a database elsewhere."""

import shutil
import sys

import pytest
from django.db import OperationalError, connection

from config import cli, disk, heartbeat
from config.errors import StartError
from tests.llm.test_status import doctor

pytestmark = pytest.mark.django_db
NO_SPACE = "DO $$ BEGIN RAISE 'could not extend file: No space left on device' USING ERRCODE = 'disk_full'; END $$"


@pytest.fixture(autouse=True)
def _running(db, settings, monkeypatch):
    settings.EMBEDDING_MODEL = ""
    monkeypatch.setattr(disk, "_full_until", 0.0)
    heartbeat.beat("worker")


def fill_this_disk(monkeypatch):
    usage = shutil.disk_usage(".")._replace(free=4096)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)


def health(client):
    response = client.get("/api/v1/health/")
    return response.status_code, [problem["code"] for problem in response.json().get("problems", ())]


def test_this_machines_disk_shows_in_health_the_console_and_doctor(client, staff, monkeypatch):
    assert (health(client), doctor()[1]) == ((200, []), True)
    fill_this_disk(monkeypatch)
    assert health(client) == (503, ["disk_full"])
    assert "Down: disk." in doctor()[0]
    client.force_login(staff("front_desk"))
    assert disk.FULL in client.get("/admin/").text


@pytest.mark.parametrize("full", [True, False])
def test_a_database_that_has_stopped_is_put_down_to_the_disk_only_if_that_is_full(client, monkeypatch, full):
    def lost():
        raise OperationalError("connection refused")

    monkeypatch.setattr("core.middleware.hotel_zone", lost)
    if full:
        fill_this_disk(monkeypatch)
    response = client.get("/api/v1/vendors/")
    assert (response.status_code, response.json()["error"]["code"]) == (503, "disk_full" if full else "unavailable")


def test_a_command_that_cannot_start_the_database_names_the_disk(monkeypatch, capsys):
    def fail(_):
        raise StartError("PostgreSQL did not start.")

    fill_this_disk(monkeypatch)
    monkeypatch.setattr(cli, "_run", fail)
    monkeypatch.setattr(cli.gc, "set_threshold", lambda _: None)
    monkeypatch.setattr(sys, "argv", ["backdesk", "doctor"])
    assert cli.main() == 1
    assert disk.FULL in capsys.readouterr().err


def test_a_distant_databases_disk_is_known_by_its_answers(client, staff, api_as, monkeypatch):
    api = api_as(staff())
    run = connection.cursor().__class__._execute

    def refuse_writes(cursor, sql, *rest):
        return run(cursor, NO_SPACE, None) if sql.startswith(("INSERT", "CREATE")) else run(cursor, sql, *rest)

    assert api.get("/api/v1/profile/").status_code == 200
    monkeypatch.setattr("django.db.backends.utils.CursorWrapper._execute", refuse_writes)
    response = api.post("/api/v1/webhooks/", {"url": "https://pms.example/"})
    assert (response.status_code, response.json()["error"]["code"]) == (503, "disk_full")
    assert health(client) == (503, ["disk_full"])
    monkeypatch.setattr(disk, "_full_until", 0.0)
    assert "Down: disk." in doctor()[0]
