from dataclasses import replace

import pytest

from memory import tags
from memory.models import Memory
from memory.records import Question
from memory.selectors import reflect
from memory.services import retain, retain_many
from tests.memory.factories import FREIGHT, LATER, NOW, daily, decided, sources, term

pytestmark = pytest.mark.django_db


def test_retaining_a_source_again_replaces_it():
    note = decided("2026-03-12")
    retain(note, now=NOW)
    retain(note, now=LATER)
    assert Memory.objects.get().recorded_at == NOW
    retain(replace(note, text="Cleared with purchasing."), now=LATER)
    assert Memory.objects.values_list("text", "recorded_at").get() == ("Cleared with purchasing.", LATER)


def test_a_batch_takes_two_queries_and_its_last_word_on_a_source_wins(django_assert_num_queries):
    notes = daily(50)
    with django_assert_num_queries(2):
        retain_many([*notes, replace(notes[0], text="Corrected.")], now=NOW)
    assert Memory.objects.count() == 50
    assert Memory.objects.get(source=notes[0].source).text == "Corrected."


def test_approvals_never_bury_a_contract(django_assert_num_queries):
    contract = term("2024-08-01")
    retain_many([contract, *daily(300)], now=NOW)
    with django_assert_num_queries(1):
        assert sources(replace(FREIGHT, limit=3))[0] == contract.source


@pytest.mark.parametrize(
    ("text", "asked"), [("The lorry broke its axle.", "freight axles"), ("周末加急送货", "加急的 freight")]
)
def test_a_rare_word_finds_an_old_memory_among_many_that_share_a_common_one(text, asked):
    old = decided("2020-01-01", text=text)
    retain_many([old, *daily(120)], now=NOW)
    assert sources(Question(text=asked))[0] == old.source
    assert sources(Question(text="zeppelin")) == sources(Question(text="the ?")) == []


@pytest.mark.parametrize(
    ("notes", "expected"),
    [
        ([], []),
        ([decided("2026-03-01"), decided("2026-04-01", "reject")], [("approve", False), ("reject", True)]),
        ([decided("2026-03-01"), term("2026-04-01", "allow")], [("approve", False), ("term", False)]),
        ([decided("2026-03-01"), term("2026-04-01", vendor="")], [("approve", False), ("term", True)]),
        ([term("2026-01-01", vendor=""), term("2026-04-01", "allow")], [("term", False), ("term", True)]),
        ([term("2026-01-01"), decided("2026-04-01", more=[tags.ONCE])], [("term", False), ("approve", False)]),
        ([term("2026-01-01", until="2026-02-28")], [("term", False), ("term_ended", False)]),
        (
            [decided("2026-03-01"), term("2026-04-01", finding=""), decided("2026-05-01")],
            [("approve", False), ("term", False), ("approve", False)],
        ),
    ],
)
def test_phases(notes, expected):
    retain_many(notes, now=NOW)
    assert [(phase.what, phase.overrides) for phase in reflect(FREIGHT).phases] == expected
