"""What every memory back end must do. `make test-hindsight` runs it against a real Hindsight server."""

from dataclasses import replace
from datetime import date

import pytest

from memory import backend, tags
from memory.hindsight import mirror
from memory.models import Memory
from memory.records import Question
from memory.selectors import reflect
from memory.services import retain_many, withdraw
from tests.memory.factories import FREIGHT, LATER, NOW, daily, decided, meridian, sources, term


@pytest.fixture(params=["built-in", pytest.param("hindsight", marks=pytest.mark.hindsight)])
def keep(request, run_queue, caplog):
    """keep(notes) retains them and lets the worker run."""
    remote = request.param == "hindsight"
    if remote:
        request.getfixturevalue("hindsight")
    assert backend.current().name == request.param

    def retain(notes):
        retain_many(notes, now=NOW)
        run_queue()
        assert not (remote and mirror.waiting().exists())

    yield retain
    assert not caplog.get_records("call"), "The built-in back end had to stand in."


def test_a_withdrawn_memory_is_kept_but_not_recalled_until_retained_again(keep):
    note = decided("2026-03-12")
    keep([note])
    withdraw(note.source, "decision:unknown", now=LATER)
    keep([])
    assert (sources(FREIGHT), Memory.objects.get().withdrawn_at) == ([], LATER)
    keep([note])
    assert sources(FREIGHT) == [note.source]


def test_recall_keeps_to_the_vendor_the_finding_and_the_date(keep):
    wanted = [term("2026-04-01", vendor=""), term("2026-02-01", finding=""), decided("2026-03-12")]
    others = [
        decided("2026-03-12", vendor="KES"),
        decided("2026-03-12", finding="tax"),
        term("2026-01-01", finding="tax"),
        term("2026-01-01", finding="", vendor=""),
        term("2026-08-01"),
    ]
    keep(wanted + others)
    assert sources(replace(FREIGHT, as_of=date(2026, 7, 31))) == [note.source for note in wanted]


def test_recall_by_tag(keep):
    rejected = decided("2026-04-12", "reject")
    keep([decided("2026-03-12"), rejected])
    assert sources(Question(tags=[tags.decision("reject")])) == [rejected.source]


def test_reflection_says_what_changed_when(keep):
    keep([*meridian(), decided("2026-02-01", finding=""), decided("2026-05-01", vendor="KES")])
    reflection = reflect(FREIGHT)
    assert reflection.changed
    assert reflection.text.startswith(
        "Between 12 March 2026 and 12 July 2026 freight was approved 5 times. "
        "From 1 August 2026 the rule changed: Freight is included in the price. "
        "Between 12 August 2026 and 28 August 2026 2 invoices came with no finding."
    )
    assert len(reflection.memories) == 8
    assert not reflect(replace(FREIGHT, as_of=date(2026, 7, 31))).changed


def test_an_edit_is_what_is_recalled(keep):
    note = decided("2026-03-12", text="The lorry broke its axle.")
    keep([note, decided("2026-03-13", text="The bridge was closed."), decided("2026-03-14")])
    keep([replace(note, text="A snowstorm held it up.", true_date=date(2026, 6, 1))])
    assert sources(Question(text="snowstorm"))[0] == note.source
    assert note.source not in sources(Question(text="snowstorm", as_of=date(2026, 5, 1)))


def test_old_approvals_do_not_bury_a_new_contract(keep):
    contract = term("2026-08-01", text="Clause 4.2: prices are carriage paid.")
    keep([contract, *daily(60)])
    found = sources(replace(FREIGHT, limit=3))
    assert (found[0], len(found)) == (contract.source, 3)


def test_words_find_a_memory_of_this_vendors_only(keep):
    own, other = (decided("2026-03-12", vendor=code, text="The lorry broke its axle.") for code in ("MER", "KES"))
    keep([own, other, *daily(5)])
    found = sources(Question(vendor="MER", text="axle"))
    assert (found[0], other.source in found) == (own.source, False)


def test_an_empty_bank_says_so(keep):
    assert (sources(FREIGHT), reflect(FREIGHT).text) == ([], "Memory holds nothing on this.")
