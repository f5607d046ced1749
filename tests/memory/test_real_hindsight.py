"""What only a real Hindsight server can show."""

from dataclasses import replace
from datetime import date, timedelta
from io import StringIO

import pytest
import time_machine
from django.core.management import call_command
from django.utils import timezone

from config.status.doctor import examine
from memory.hindsight import mirror, service
from memory.models import Memory
from memory.records import MISSION, Question
from memory.selectors import reflect
from memory.services import retain, retain_many, withdraw
from memory.tasks import mirror_memories
from tests.memory.factories import FREIGHT, NOW, daily, decided, meridian, sources, term

pytestmark = pytest.mark.hindsight


def ask(work):
    return service._call(work, 60)


def held(bank):
    hits = ask(lambda client: client.arecall(bank, "freight", types=service.STATED)).results
    return {hit.document_id: (hit.mentioned_at[:10], set(hit.tags)) for hit in hits}


def test_the_bank_has_its_mission_and_each_memory_its_date_and_tags(hindsight, run_queue):
    note = decided("2026-03-12")
    retain(note, now=NOW)
    run_queue()
    assert held(hindsight) == {note.source: ("2026-03-12", {*note.tags, "day:2026-03-12"})}
    assert MISSION in str(ask(lambda client: client.aget_bank_config(hindsight)))
    retain(replace(note, true_date=date(2026, 4, 1)), now=NOW)
    run_queue()
    assert held(hindsight)[note.source][0] == "2026-04-01"
    withdraw(note.source, now=NOW)
    run_queue()
    assert held(hindsight) == {}


def test_recall_finds_by_meaning_what_shares_no_word(hindsight, run_queue, monkeypatch):
    lorry = decided("2024-01-01", text="The lorry broke its axle.")
    retain_many([lorry, *daily(10)], now=NOW)
    run_queue()
    question = Question(vendor="MER", text="truck breakdown", limit=1)
    assert sources(question) == [lorry.source]
    monkeypatch.delenv("HINDSIGHT_URL")
    assert sources(question) == []


def test_the_server_is_asked_only_for_this_vendor_and_policy_up_to_the_date(hindsight, run_queue, monkeypatch):
    wanted = [decided("2026-03-12"), term("2026-01-01", vendor="")]
    retain_many([*wanted, term("2026-08-01"), decided("2026-03-12", vendor="KES")], now=NOW)
    run_queue()
    returned, real = [], service.recall
    monkeypatch.setattr(service, "recall", lambda *given, **more: returned.extend(real(*given, **more)))
    sources(replace(FREIGHT, as_of=date(2026, 4, 1)))
    assert set(returned) == {note.source for note in wanted}


def test_reflect_is_called_and_a_placeholder_is_not_shown(hindsight, run_queue, monkeypatch):
    retain_many([*meridian(), other := decided("2026-05-01", vendor="KES")], now=NOW)
    run_queue()
    readings, real = [], service.reflect
    monkeypatch.setattr(service, "reflect", lambda *given, **more: readings.append(real(*given, **more)) or readings[0])
    reflection = reflect(FREIGHT)
    assert set(readings[0].sources) & {note.source for note in meridian()}
    assert other.source not in readings[0].sources
    assert None not in readings[0].sources
    assert (reflection.changed, reflection.reading) == (True, "")


def test_an_outage_loses_nothing(hindsight, closed_port, run_queue, monkeypatch):
    gone, kept = daily(2)
    retain(gone, now=NOW)
    run_queue()
    with monkeypatch.context() as outage:
        same_server = mirror._server()
        outage.setattr(mirror, "_server", lambda: same_server)
        outage.setenv("HINDSIGHT_URL", closed_port)
        retain(kept, now=NOW)
        withdraw(gone.source, now=NOW)
        run_queue()
        assert (mirror.waiting().count(), sources(FREIGHT)) == (2, [kept.source])
    with time_machine.travel(timezone.now() + timedelta(minutes=1)):
        mirror_memories()
    assert (list(held(hindsight)), mirror.waiting().count(), mirror.state().failed_at) == ([kept.source], 0, None)


def test_the_doctor_sees_a_bank_that_lost_its_data_and_the_command_rebuilds_it(hindsight, run_queue):
    def memory():
        return next(part for part in examine(timezone.now()) if part.name == "memory")

    retain_many(meridian(), now=NOW)
    run_queue()
    service.delete_bank(hindsight, seconds=60)
    assert "rebuild_memory" in memory().fix
    call_command("rebuild_memory", stdout=(said := StringIO()))
    assert (memory().health, "holds 8 memories" in said.getvalue()) == ("ok", True)
    assert set(held(hindsight)) == set(Memory.objects.values_list("source", flat=True))
