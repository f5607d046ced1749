"""Vendors who bill without orders: agreed prices, the usual range, and what sets them."""

from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from core.errors import Conflict
from invoices.models import BilledPrice
from invoices.selectors.decisions import relied_on
from invoices.selectors.holdbacks import holdbacks
from tests.invoices.bakery import ROLLS, Bakery, other, rolls
from tests.invoices.desk import edit, export, now_is, said, withdraw
from tests.invoices.factories import assess, charge, cited, found, settle


@pytest.fixture
def bak(db):
    return Bakery()


def held(bak):
    return list(holdbacks(bak.row.invoices.all()).values())


def test_the_second_approval_lets_the_waiting_bills_through_and_is_cited(bak):
    first, second, same, dearer = bak.bill(), bak.bill(), bak.bill(), bak.bill(rolls(unit_price="0.40"))
    settle(first)
    assert found(now_is(same)) == {"no_order": "68.00"}
    settle(second)
    assert now_is(same).automatic
    assert found(now_is(dearer)) == {"price": "12.00"}
    assert said(dearer, "price") == "Bread rolls is billed at 0.40 USD; earlier bills agreed 0.34 USD."
    assert cited(same, "precedent") == [
        f"Staff approved {first} for 73.44 USD, the largest in twelve months. It supports Bread rolls at 0.34 USD.",
        f"Staff approved {second} for 73.44 USD. It supports Bread rolls at 0.34 USD.",
    ]


def test_a_rise_is_agreed_by_two_approvals_which_excuse_no_further_rise(bak):
    bak.known_for()
    bak.approved(rolls(unit_price="0.40"))
    assert found(bak.approved(rolls(unit_price="0.38"))) == {"price": "8.00"}
    assert bak.bill(rolls(unit_price="0.38")).automatic
    further = bak.bill(rolls(unit_price="0.39"))
    assert (further.automatic, found(further)) == (False, {"price": "2.00"})


def test_an_automatic_approval_moves_no_price(bak):
    bak.known_for()
    bak.term("2026-09-01", "allow", "price", limit="10", effective_to="2026-09-04")
    assert all(bak.bill(rolls(unit_price="0.38")).automatic for _ in range(2))
    assert found(bak.bill(rolls(unit_price="0.38"))) == {"price": "8.00"}


@pytest.mark.parametrize(
    ("known", "billed", "expected"),
    [
        (ROLLS, rolls(item=None), {}),
        (rolls(item=None), ROLLS, {}),
        (ROLLS, rolls(item=None, description="ROLL, bread (03.09.2026)"), {}),
        (ROLLS, rolls(item=None, description="Breadrolls"), {}),
        (ROLLS, rolls(item=None, description="Bread rolis"), {"extra_charge": "68.00"}),
        (other("Butter croissant", "1.10"), other("Butter crolssant", "1.10"), {}),
        (ROLLS, rolls(description="Rolls, white"), {}),
        (ROLLS, rolls(item=None, description="Bread roll", unit_price="0.35"), {"price": "2.00"}),
        (ROLLS, rolls(description="Storage"), {"extra_charge": "68.00"}),
        (other("Rye loaf", "3.80"), other("Rye loaves", "3.80"), {}),
        (other("Rent August 2026", "50"), other("Rent, Sep 2026", "50"), {}),
        (other("Rioja 2019", "50"), other("Rioja 2018", "50"), {"extra_charge": "50.00"}),
        (other("Eggs, size L", "50"), other("Eggs, size M", "50"), {"extra_charge": "50.00"}),
        (rolls(description="Milk 1 l"), rolls(description="Milk 0.5 l"), {"extra_charge": "68.00"}),
        (ROLLS, rolls(unit_price="34.00", base_quantity="100"), {}),
        (rolls(unit_price="34.00", base_quantity="100"), rolls(unit_price="0.35"), {"price": "2.00"}),
        (rolls(unit="piece"), rolls(unit="dozen", quantity="10", unit_price="4.08"), {}),
        (rolls(unit="piece"), rolls(unit="dozen", quantity="10", unit_price="4.20"), {"price": "1.20"}),
        (rolls(unit="piece"), rolls(unit="kg"), {"extra_charge": "68.00"}),
        (ROLLS, rolls(tax_rate="20"), {"tax": "8.16"}),
    ],
)
def test_which_lines_are_the_same_item_at_the_same_price(bak, known, billed, expected):
    bak.known_for(known)
    assert found(bak.bill(billed)) == expected


def test_a_line_with_no_code_gets_the_lowest_price_of_the_items_so_named(bak):
    bak.known_for(ROLLS, rolls(item="ROLL-XL", unit_price="0.50"))
    assert bak.bill(rolls(item="ROLL-XL", unit_price="0.50")).automatic
    assert found(bak.bill(rolls(unit_price="0.50"))) == found(bak.bill(rolls(item=None, unit_price="0.50")))
    assert found(bak.bill(rolls(item=None, unit_price="0.50"))) == {"price": "32.00"}


def test_a_line_discount_is_part_of_the_price_and_its_rounding_is_no_rise(bak):
    def discounted(quantity, off):
        amount = str(Decimal(quantity) * Decimal("1.19") - Decimal(off))
        allowances = [{"description": "10%", "amount": off}]
        return rolls(quantity=quantity, unit_price="1.19", amount=amount, allowances=allowances)

    bak.known_for(discounted("5", "0.60"), other("Cake", "200"))
    assert bak.bill(discounted("100", "11.90")).automatic
    assert found(bak.bill(rolls(quantity="100", unit_price="1.19"))) == {"price": "12.00"}


def test_returns_are_no_finding_hide_no_rise_and_set_no_price(bak):
    bak.known_for(ROLLS, other("Crates", "3.00", "-2"))
    assert bak.bill(ROLLS, other("Empties", "0.25", "-8")).automatic
    assert found(bak.bill(rolls(unit_price="0.40"), rolls(quantity="-100"))) == {"price": "12.00"}
    assert found(bak.bill(ROLLS, other("Crates", "3.00"))) == {"extra_charge": "3.00"}


def test_a_charge_gathers_precedents_from_the_first_bill(bak):
    bak.known_for(freight="5.00")
    assert bak.bill(freight="5.00").automatic
    assert not bak.bill(freight="6.00").automatic


@pytest.mark.parametrize(
    ("finding", "detail", "line", "passes"),
    [
        ("freight", "", "Delivery", False),
        ("extra_charge", "Cold storage fees", "Cold storage fee", False),
        ("extra_charge", "Cold storage fees", "Cold storage", False),
        ("extra_charge", "", "Handling fee", False),
        ("extra_charge", "Cold storage fees", "Cold cuts", True),
        ("extra_charge", "", "Cold cuts", True),
    ],
)
def test_a_ban_outranks_an_agreed_price_and_leaves_the_goods_alone(bak, finding, detail, line, passes):
    lines = ROLLS, other(line, "5.00")
    bak.known_for(*lines)
    assert bak.bill(*lines).automatic
    bak.term("2026-09-03", "forbid", finding, detail=detail)
    assert bak.bill(*lines).automatic == passes
    assert len(held(bak)) == (not passes)


def test_the_range_is_half_as_much_again_as_the_largest_approved(bak):
    bak.known_for()
    assert bak.bill(rolls(quantity="300")).automatic
    assert found(bak.approved(rolls(quantity="301"), once=True)) == {"unusual": "102.34"}
    assert found(bak.approved(rolls(quantity="301"))) == {"unusual": "102.34"}
    assert bak.bill(rolls(quantity="450")).automatic


def test_only_two_ordinary_bills_of_the_twelve_months_in_its_currency_count(bak):
    bak.approved(day="2025-09-01")
    bak.approved(day="2026-12-01")
    bak.approved(currency="EUR")
    bak.approved(type="credit_note")
    bak.approved(once=True)
    bak.known_for(number="B-77")
    assert found(bak.bill()) == {"no_order": "68.00"}


def test_a_credit_note_goes_to_a_person_with_no_finding(bak):
    bak.known_for()
    credit = bak.bill(other("Goodwill", "500"), type="credit_note")
    assert (credit.automatic, found(credit)) == (False, {})


def test_the_same_date_and_total_is_a_duplicate_unless_the_vendor_needs_orders(bak):
    for vendor, repeats in ((bak, True), (Bakery("ORD", needs_order="yes"), False)):
        vendor.bill(day="2026-09-01")
        assert vendor.bill(day="2026-09-01").is_duplicate == repeats


def test_an_order_rules_only_the_bill_that_names_it(bak):
    bak.known_for()
    order = bak.order(rolls(quantity="2000", unit_price="0.30"))
    assert bak.bill().automatic
    assert found(bak.bill(order=order)) == {"price": "8.00"}
    assert bak.bill(rolls(quantity="1000", unit_price="0.30"), order=order).automatic


def test_a_reference_that_is_no_order_of_ours_is_no_finding(bak):
    bak.known_for()
    assert bak.bill(order="by phone").automatic


def test_imported_history_gives_the_range_but_no_prices(bak):
    bak.past("2026-07-01", "2026-08-01", finding="", amount="", total="70.00")
    assert found(bak.bill()) == {"extra_charge": "68.00"}
    bak.lists("0.34")
    assert bak.bill().automatic
    assert found(bak.bill(rolls(quantity="400"))) == {"unusual": "136.00"}


@pytest.mark.parametrize("exported", [False, True])
def test_a_withdrawn_approval_stops_counting_and_lists_what_relied_on_it(bak, exported):
    first, _ = bak.known_for()
    passed, waiting = bak.bill(), bak.bill(rolls(unit_price="0.40"))
    if exported:
        export()
    assert list(relied_on(withdraw(first))) == [passed]
    assert found(now_is(waiting)) == {"no_order": "80.00"}


def test_an_edited_bill_teaches_what_was_approved_last(bak):
    first, _ = bak.known_for(rolls(unit_price="0.40"))
    settle(edit(first, bak.body(number=first.number, day="2026-09-01")))
    assert found(bak.bill(rolls(unit_price="0.40"))) == {"price": "12.00"}


def test_another_approval_makes_an_open_page_stale_only_if_it_brings_a_finding(bak):
    first, second = bak.bill(), bak.bill()
    dearer, charged = bak.bill(rolls(unit_price="0.40")), bak.bill(charges=[charge("5.00", "Ice")])
    seen = {bill: bill.review_id for bill in (second, dearer, charged)}
    settle(first)
    settle(now_is(second), review_id=seen[second])
    assert settle(now_is(charged), review_id=seen[charged]).status == "approved"
    with pytest.raises(Conflict, match="reviewed again"):
        settle(now_is(dearer), review_id=seen[dearer])


def test_a_review_takes_no_more_queries_after_many_bills(bak):
    def queries(*lines):
        document = bak.document(*lines)
        with CaptureQueriesContext(connection) as captured:
            assessment = assess(document)
        assert assessment.automatic
        return len(captured), len(assessment.match.practice.approved)

    lines = [other(f"Cake {number}", "9.00") for number in range(20)]
    bak.lists("0.34", unit="piece")
    bills = [bak.bill(*lines) for _ in range(12)]
    for bill in bills[:2]:
        settle(bill)
    few, _ = queries(lines[0])
    for bill in bills[2:]:
        settle(bill)
    assert BilledPrice.objects.count() == 240
    assert queries(*lines) == (few, 80)
