import re
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from invoices.intake.pages.reader import NO_TEXT, propose_all
from invoices.intake.pages.text_layer import read_sheets
from tests.invoices.intake import published
from tests.invoices.intake.drawing import draw

# Each layout: a title, what must be read, and the sketch.
LAYOUTS = {
    title: (dict(pair.split("=") for pair in expected.split("; ")), sketch)
    for title, expected, sketch in (
        part.split("\n", 2)
        for part in re.split("^=== ", Path(__file__).with_name("layouts.txt").read_text("utf-8"), flags=re.M)[1:]
    )
}


def propose(content):
    (proposal,) = propose_all(read_sheets(content))
    return proposal


def read(content, names):
    document = propose(content).document
    values = {name: getattr(document, name) for name in names}
    return {name: ",".join(value) if isinstance(value, tuple) else str(value) for name, value in values.items()}


@pytest.mark.parametrize("title", LAYOUTS)
def test_layouts(title):
    expected, sketch = LAYOUTS[title]
    assert read(draw(sketch), expected) == expected


def test_a_page_that_lies_on_its_side():
    expected, sketch = LAYOUTS["spanish"]
    assert read(draw(sketch, turned=True), expected) == expected


def test_doubts_are_named():
    proposal = propose(draw("Invoice no: 7\nDate: 03/04/2026\nTotal  EUR 50.00"))
    doubts = {doubt.field: doubt.text for doubt in proposal.doubts}
    assert str(proposal.document.issue_date) == "2026-04-03"
    assert proposal.document.tax_total is None
    assert doubts["issue_date"] == "The date 03/04/2026 could also be 4 March 2026."
    assert "Check the total" in doubts["total"]


def test_a_page_without_text_proposes_nothing():
    proposal = propose(draw(""))
    assert (proposal.document.total, proposal.document.unconfirmed, proposal.doubts[0].text) == (None, True, NO_TEXT)


WORDS = sorted({word for _, sketch in LAYOUTS.values() for word in sketch.split()} - {"~", "!"})


@settings(max_examples=40)
@given(st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from(["", " ", " ", "  ", "\n"])), max_size=60))
def test_any_page_gives_an_unconfirmed_proposal_whose_sums_hold(words):
    document = propose(draw("".join(word + gap for word, gap in words))).document
    assert document.unconfirmed
    if document.total is not None:
        assert document.payable == document.total - (document.prepaid or 0) - (document.withheld or 0) + (
            document.rounding or 0
        )


@pytest.mark.skipif(not published.CORPUS.exists(), reason="the published e-invoices are not in ../shared")
def test_the_visible_text_of_published_invoices():
    verdicts = [(name, verdict) for case in published.cases() for name, verdict, *_ in published.verdicts(case)]
    for names, share in ((published.FIELDS, 0.88), (["line amounts"], 0.85)):
        counts = Counter(verdict for name, verdict in verdicts if name in names)
        assert counts["right"] >= share * counts.total()
