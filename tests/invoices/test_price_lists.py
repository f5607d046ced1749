from datetime import date
from decimal import Decimal

import pytest

from core.errors import Forbidden, Refusal
from invoices.insight.rises import cost_of_rises, item_prices
from invoices.models import Price
from invoices.selectors.prices import overcharged
from invoices.selectors.vendors import never_names_an_order
from invoices.services.merging import merge_vendors
from invoices.services.prices import save_prices, withdraw_price
from invoices.services.vendors import save_vendor
from tests.invoices.bakery import Bakery, other, rolls
from tests.invoices.desk import export, now_is
from tests.invoices.factories import cited, found, load, settle, tick
from tests.invoices.test_imports import faults
from tests.invoices.test_no_order import held

ENTRY = {"item": "ROLL", "description": "Bread rolls", "unit_price": "0.30", "effective_from": "2026-09-01"}


@pytest.fixture
def bak(db):
    bakery = Bakery()
    bakery.known_for()
    return bakery


def save(bak, *entries, by=None):
    return save_prices(vendor_id=bak.row.id, prices=entries, actor=by, now=tick())


def test_the_newest_list_in_force_rules_and_is_cited(bak):
    bak.lists("0.40", "2026-09-03")
    bak.lists("0.30", "2026-09-04", item="", effective_to="2026-09-04", source="Offer 12")
    before, during, after = (bak.bill(rolls(unit_price="0.40")) for _ in range(3))
    assert (before.automatic, found(during), after.automatic) == (True, {"price": "20.00"}, True)
    assert cited(during, "price_list") == ["Offer 12: Bread rolls at 0.30 USD."]


def test_a_list_reviews_the_waiting_bills_again(bak):
    waiting = bak.bill(rolls(unit_price="0.40"))
    save(bak, ENTRY | {"unit_price": "0.40"})
    assert now_is(waiting).automatic


@pytest.mark.parametrize(
    ("listed", "billed", "expected"),
    [
        ({"unit_price": "30.00", "price_base": "100"}, rolls(), {"price": "8.00"}),
        ({"unit_price": "30.00", "unit": "100 pcs"}, rolls(unit="H87"), {"price": "8.00"}),
        ({"unit_price": "3.60", "unit": "dozen"}, rolls(unit="piece"), {"price": "8.00"}),
        ({"unit_price": "7.20", "unit": "box of 24"}, rolls(unit="piece"), {"price": "8.00"}),
        ({"unit_price": "7.20", "unit": "box"}, rolls(), {"price": "68.00"}),
        ({"unit_price": "0.324", "tax_rate": "8", "tax_included": "yes"}, rolls(), {"price": "8.00"}),
        ({"unit_price": "0.40", "discount_percent": "25"}, rolls(), {"price": "8.00"}),
        ({"unit_price": "0.30", "description": "Brötchen"}, rolls(item=None), {"price": "8.00"}),
        ({"unit_price": "0.30", "item": "OURS-1"}, rolls(), {"price": "8.00"}),
        ({"unit_price": "0.30", "currency": "EUR"}, rolls(), {}),
    ],
)
def test_a_list_in_its_own_words_and_units(bak, listed, billed, expected):
    bak.lists(start="2026-09-03", **listed)
    assert found(bak.bill(billed)) == expected


def test_a_unit_that_does_not_convert_is_learned_anew_after_the_list(db):
    bak = Bakery()
    for bill in [bak.bill(rolls(unit="piece")) for _ in range(5)]:
        settle(bill)
    bak.lists("5.00", "2026-09-06", unit="kg")
    cheaper = rolls(unit="piece", unit_price="0.30")
    assert [found(bill) for bill in bak.known_for(cheaper)] == [{"price": "60.00"}] * 2
    assert bak.bill(cheaper).automatic
    assert found(bak.bill(rolls(unit="piece"))) == {"price": "8.00"}


def test_a_list_ends_the_precedents_before_it(bak):
    bak.known_for(rolls(unit_price="0.45"))
    bak.lists("0.40", "2026-09-05")
    assert [bill.automatic for bill in bak.known_for(rolls(unit_price="0.45"))] == [False, False]
    assert bak.bill(rolls(unit_price="0.45")).automatic


def test_a_back_dated_list_shows_what_was_overpaid_and_holds_back_the_rest(bak):
    export()
    unpaid = bak.bill()
    notes = bak.lists("0.30", "2026-09-02").notes
    assert notes[0].startswith("Bills approved above these prices, which each price's page lists: 2 (")
    assert [claim.amount for claim in overcharged(Price.objects.all())] == [8, 8]
    assert held(bak) == ["Bread rolls is billed above 0.30 USD, its list price since 2026-09-02."]
    knowingly = bak.approved()
    assert list(export()) == [knowingly.number]
    withdraw_price(price_id=Price.objects.get().id, actor=None, now=tick())
    assert list(export()) == [unpaid.number]


def test_what_passed_on_a_mistaken_price_is_held_back_once_that_is_withdrawn(bak):
    [price] = save(bak, ENTRY | {"unit_price": "0.43"})
    assert bak.bill(rolls(unit_price="0.43")).automatic
    withdraw_price(price_id=price.id, actor=None, now=tick())
    assert held(bak) == ["The list price on which Bread rolls was approved no longer holds."]


def test_a_list_that_comes_again_updates_and_says_what_no_bill_names(bak):
    bak.lists("0.36", unit="piece")
    assert (bak.lists("0.37").updated, Price.objects.get().unit) == (1, "piece")
    save(bak, ENTRY | {"unit": "Piece", "unit_price": "0.38"})
    assert Price.objects.get().unit_price == Decimal("0.38")
    assert bak.lists("1", item="", description="Buns").notes == [
        "Items that no approved bill names, by code or wording: 1 (Buns)."
    ]


@pytest.mark.parametrize(
    ("fault", "column"),
    [
        ({"unit_price": "-1"}, "unit_price"),
        ({"effective_to": "2026-08-01"}, "effective_to"),
        ({"item": "", "description": "--"}, "description"),
    ],
)
def test_a_bad_entry_stops_the_whole_list(bak, fault, column):
    good = ENTRY | {"item": "BUN", "description": "Buns"}
    assert faults("prices", *({"vendor": "BAK"} | row for row in (good, ENTRY | fault))) == [(3, column)]
    with pytest.raises(Refusal, match=f"Price 2: {column}"):
        save(bak, good, ENTRY | fault)
    with pytest.raises(Refusal, match="Prices 1 and 2 are for the same item"):
        save(bak, good, good)
    assert not Price.objects.exists()


def test_a_clerk_can_neither_list_a_price_nor_change_needs_order(bak, mer, ap_clerk, ap_approver):
    with pytest.raises(Forbidden):
        save(bak, ENTRY, by=ap_clerk)
    with pytest.raises(Forbidden):
        bak.lists("9.99", actor=ap_clerk)
    for vendor_id, wanted in ((mer.row.id, False), (bak.row.id, True), (None, False)):
        values = {"needs_order": wanted} | ({} if vendor_id else {"code": "NEW", "name": "New"})
        with pytest.raises(Forbidden):
            save_vendor(vendor_id=vendor_id, values=values, actor=ap_clerk, now=tick())
    row = {"code": "MER", "name": "MER Supplies", "needs_order": "no"}
    assert "only an approver sets it: 1." in load("vendors", row, actor=ap_clerk).notes[0]
    assert mer.row.needs_order
    load("vendors", row, actor=ap_approver)
    assert not mer.row.needs_order


def test_a_merge_brings_prices_along_unless_they_disagree(bak):
    twin = Bakery("BAK2")
    bak.lists("0.36")
    twin.lists("0.37")
    twin.lists("0.45", "2026-09-03")
    with pytest.raises(Refusal, match="disagree"):
        merge_vendors(vendor_id=twin.row.id, into_id=bak.row.id, actor=None, now=tick())
    twin.lists("0.36")
    merge_vendors(vendor_id=twin.row.id, into_id=bak.row.id, actor=None, now=tick())
    assert bak.bill(rolls(unit_price="0.45")).automatic


def test_the_suggestion_takes_three_bills_and_no_sign_of_an_order(db):
    bak = Bakery(needs_order="yes")
    suggested = [bak.bill() and never_names_an_order(bak.row) for _ in range(3)]
    bak.bill(order="PO-9")
    assert [*suggested, never_names_an_order(bak.row)] == [False, False, True, False]


def test_a_rise_is_costed_at_the_pace_so_far(db, django_assert_num_queries):
    bak = Bakery()
    # 200 rolls every 73 days is 1,000 a year.
    bak.approved(rolls(), other("Rye", "4.00"), day="2026-01-01")
    bak.approved(rolls(item=None, unit_price="0.40"), other("Rye", "3.00"), day="2026-03-15")
    bak.approved(rolls(unit_price="0.40"), day="2026-05-27")
    settle(bak.bill(rolls(unit_price="9.00"), day="2026-06-01"), "reject")
    with django_assert_num_queries(2):
        dearer, cheaper = items = item_prices(until=date(2026, 12, 1))
    assert [(str(day), str(price)) for day, price in dearer.steps] == [("2026-01-01", "0.34"), ("2026-03-15", "0.40")]
    assert (dearer.paid_extra, dearer.yearly_cost, dearer.percent, cheaper.yearly_cost) == (24, 60, Decimal("17.6"), -5)
    assert cost_of_rises(items) == {"USD": 60}
