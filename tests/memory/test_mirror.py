"""Our side of Hindsight, with answers that a real server does not give on demand."""

import socket
from dataclasses import replace
from datetime import date

import pytest
from django.core.management import CommandError, call_command

from memory.hindsight import mirror, service
from memory.hindsight.service import HindsightUnavailable, Reading
from memory.models import Memory
from memory.records import Question
from memory.selectors import reflect
from memory.services import retain, retain_many, withdraw
from memory.tasks import mirror_memories
from tests.invoices.factories import Supplier, cited
from tests.memory.factories import FREIGHT, NOW, daily, decided, meridian, sources, term
from tests.memory.server import READING, default_server

pytestmark = pytest.mark.django_db
OWN, OTHERS, LATE, WITHDRAWN = (
    decided("2026-03-12"),
    decided("2026-03-12", vendor="KES"),
    term("2026-08-01"),
    decided("2026-03-13"),
)
APRIL = replace(FREIGHT, as_of=date(2026, 4, 1))
STRAYS = [OTHERS.source, LATE.source, WITHDRAWN.source, "decision:none"]


@pytest.fixture
def answers(monkeypatch, closed_port):
    """answers(recall=function) stands in for that call to the server. Writes succeed unless they are replaced too."""
    monkeypatch.setenv("HINDSIGHT_URL", closed_port)

    def put(**functions):
        for name, function in functions.items():
            monkeypatch.setattr(service, name, lambda *given, _function=function, **_: _function(*given))

    put(**dict.fromkeys(("create_bank", "delete_bank", "replace", "recall", "reflect"), lambda *_: None))
    return put


@pytest.fixture
def mixed(answers):
    retain_many([OWN, OTHERS, LATE, WITHDRAWN], now=NOW)
    withdraw(WITHDRAWN.source, now=NOW)
    mirror_memories()


def test_hits_of_another_vendor_a_later_date_or_no_row_are_dropped(answers, mixed):
    answers(recall=lambda *_: [*STRAYS, OWN.source])
    assert sources(replace(APRIL, text="haulage")) == [OWN.source]


def test_a_reading_is_shown_if_every_fact_behind_it_is_ours(answers, mixed):
    answers(reflect=lambda *_: Reading("Freight was usual.", [OWN.source]))
    assert reflect(APRIL).text.endswith("approved once.\n\nHindsight's reading: Freight was usual.")
    for stray in [*STRAYS, None]:
        answers(reflect=lambda *_, stray=stray: Reading("Freight was usual.", [OWN.source, stray]))
        assert "usual" not in reflect(APRIL).text


def test_what_is_not_yet_mirrored_is_recalled_and_voids_a_reading(answers, mixed):
    answers(recall=lambda *_: [OWN.source], reflect=lambda *_: Reading("Freight was usual.", [OWN.source]))
    retain(fresh := decided("2026-03-20", text="A snowstorm."), now=NOW)
    assert sources(Question(text="snowstorm", limit=1)) == [fresh.source]
    assert reflect(APRIL).reading == ""


def test_a_memory_that_changes_on_its_way_is_sent_again(answers):
    sent = []

    def edit_meanwhile(_, batch):
        sent.append(batch[0].text)
        retain(replace(OWN, text="Corrected."), now=NOW)

    answers(replace=edit_meanwhile)
    retain(OWN, now=NOW)
    mirror_memories()
    assert (sent, mirror.waiting().count()) == ([OWN.text, "Corrected."], 0)


def test_a_memory_that_the_server_refuses_holds_up_no_other(answers):
    notes = daily(30)

    def refuse_the_first(_, batch):
        if any(row.source == notes[0].source for row in batch):
            raise HindsightUnavailable("it answered 422", 422)

    answers(replace=refuse_the_first)
    retain_many(notes, now=NOW)
    mirror_memories()
    assert [row.source for row in mirror.waiting()] == [notes[0].source]


def test_a_server_that_is_set_later_or_changed_gets_the_whole_bank(answers, monkeypatch, closed_port, staff, api_as):
    sent = []
    answers(replace=lambda _, batch: sent.extend(batch))
    monkeypatch.delenv("HINDSIGHT_URL")
    retain_many(meridian(), now=NOW)
    for url in (closed_port, closed_port, f"{closed_port}/other"):
        monkeypatch.setenv("HINDSIGHT_URL", url)
        mirror_memories()
    assert len(sent) == 16
    assert api_as(staff("admin")).post("/api/v1/status/rebuild-memory/").status_code == 202
    mirror_memories()
    assert len(sent) == 24


def test_a_review_reflects_only_on_a_conflict_and_on_the_worker(answers, run_queue):
    asked = []
    answers(reflect=lambda *_: asked.append(1) or Reading("It changed.", [Memory.objects.get(kind="term").source]))
    vendor = Supplier()
    vendor.past("2026-03-12", "2026-04-14")
    vendor.bill(freight="450.00", day="2026-05-01")
    run_queue()
    vendor.term("2026-08-01", "forbid")
    invoice = vendor.bill(freight="450.00")
    assert (invoice.status, asked) == ("reviewing", [])
    run_queue()
    invoice.refresh_from_db()
    assert (invoice.status, asked) == ("needs_review", [1])
    assert cited(invoice, "reflection")[0].endswith("Hindsight's reading: It changed.")


def test_a_server_that_hangs_costs_one_question_its_timeout(monkeypatch):
    monkeypatch.setattr("memory.hindsight.answers.RECALL_SECONDS", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        monkeypatch.setenv("HINDSIGHT_URL", f"http://127.0.0.1:{silent.getsockname()[1]}")
        retain(OWN, now=NOW)
        mirror.Mirror.objects.create(id=1, server=mirror._server())
        assert sources(FREIGHT) == [OWN.source]
        first = mirror.state()
        assert (sources(FREIGHT), "did not answer" in first.failure) == ([OWN.source], True)
        assert mirror.state().failed_at == first.failed_at


def test_the_rebuild_command_says_why_it_cannot(monkeypatch, closed_port):
    with pytest.raises(CommandError, match="HINDSIGHT_URL is not set"):
        call_command("rebuild_memory")
    monkeypatch.setenv("HINDSIGHT_URL", closed_port)
    with pytest.raises(CommandError, match="could not be reached"):
        call_command("rebuild_memory")


def test_a_default_servers_observations_neither_void_a_reading_nor_crowd_out_a_hit(monkeypatch):
    monkeypatch.setattr("memory.hindsight.answers.RECALL_SECONDS", 60)
    with default_server([OWN.source]) as url:
        monkeypatch.setenv("HINDSIGHT_URL", url)
        retain(OWN, now=NOW)
        Memory.objects.update(mirrored=True)
        mirror.Mirror.objects.create(id=1, server=mirror._server())
        assert sources(Question(vendor="MER", text="carriage")) == [OWN.source]
        assert reflect(APRIL).reading == READING
