from collections import Counter
from decimal import Decimal

import pytest

from invoices.assistant.planner.amounts import Bounds, read_bounds
from tests.evals.assistant.books import HISTORY, VENDORS, load_books
from tests.invoices.assistant.talk import Talk

NAMES = {code: name for code, name, *_ in VENDORS}


@pytest.fixture
def talk(staff):
    load_books()
    return Talk(staff("ap_clerk"))


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [
        ("invoices over $5,000", "5000.01", None),
        ("bills of at least 2.5k", "2500", None),
        ("anything under 2000 EUR?", None, "1999.99"),
        ("between 1,000 and 3,000", "1000", "3000"),
        ("above 100 but no more than 250.50", "100.01", "250.50"),
        ("一万五以上的发票", "15000", None),
        ("不超过两千三百元", None, "2300"),
        ("3000到5000之间", "3000", "5000"),
        ("spend over 2026", None, None),
        ("over 3 months", None, None),
        ("more than 30 days", None, None),
        ("between 1 and 15 July", None, None),
        ("MER-2208 and more", None, None),
        ("超过30天", None, None),
    ],
)
def test_bounds(text, low, high):
    assert read_bounds(text, ("en", "zh"))[1] == Bounds(low and Decimal(low), high and Decimal(high))


def test_a_bound_picks_invoices_and_lasts_through_follow_ups(talk):
    def total(code, low):
        return f"{sum(past.total for past in HISTORY if past.vendor == code and past.total > low):,.2f} USD"

    assert total("KIT", 5000) in talk("Kittredge invoices over 5k")
    assert total("ZEN", 5000) in talk("and Zentrix?")
    assert total("ZEN", 3000) in talk("what about above 3000")
    assert total("STK", 4000) in talk("松涛超过四千的发票")


def test_an_invoice_at_the_bound_is_not_over_it(talk):
    largest = max((past for past in HISTORY if past.vendor == "KIT"), key=lambda past: past.total)
    assert talk(f"Kittredge invoices over {largest.total}").startswith("There are no invoices")
    assert largest.invoice in talk(f"Kittredge invoices of at least {largest.total}")


def test_spend_cannot_be_bounded(talk):
    assert talk("which vendors did we spend over 30000 with?").startswith("I can't")


@pytest.mark.parametrize("question", ["who sent the most invoices over 6000?", "超过6000的发票哪家最多"])
def test_vendors_are_ranked_by_their_number_of_invoices(talk, question):
    counts = Counter(past.vendor for past in HISTORY if past.total > 6000)
    ranked = sorted(counts, key=lambda code: (-counts[code], code))[:10]
    talk(question)
    assert talk.reply.tables[0]["rows"] == [[NAMES[code], str(counts[code])] for code in ranked]


def test_a_count_stays_with_the_pair_or_leaves_it_as_asked(talk):
    talk("compare Kittredge and Zentrix")
    talk("which of them has more rejected invoices?")
    assert talk.vendors == ["KIT", "ZEN"]
    talk("rank vendors by number of invoices")
    assert len(talk.vendors) == 10
