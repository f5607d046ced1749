from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest

from invoices.models import Invoice, Vendor
from invoices.services.intake import File
from tests.invoices.factories import IBAN, LINEN, OTHER_IBAN, Supplier, assess, charge, found, line, load, settle, store

TOWELS = line(item="TWL", description="Bath towel, white", quantity="50", unit_price="6.40")
RENT = line(item="", description="Monthly rent", quantity="1", unit_price="900.00")


@pytest.mark.parametrize(
    ("lines", "fields", "expected"),
    [
        ([LINEN], {}, {}),
        ([line(quantity="40", unit_price="19.50")], {}, {}),
        ([line(item="", description="LINEN-SETS")], {"terms": "net30", "iban": IBAN.lower()}, {}),
        ([line(item="THEIRS-7")], {}, {}),
        ([line(unit_price="20.50")], {}, {"price": "50.00"}),
        ([line(quantity="110")], {}, {"quantity": "200.00"}),
        ([line(quantity="110", unit_price="21")], {}, {"price": "110.00", "quantity": "200.00"}),
        ([line(quantity="70"), line(quantity="70")], {}, {"quantity": "800.00"}),
        ([line(quantity="50", unit_price="10"), line(quantity="50", unit_price="30")], {}, {"price": "500.00"}),
        ([line(quantity="150"), line(quantity="-50", unit_price="1")], {}, {"price": "950.00"}),
        ([line(tax_rate="19")], {}, {"tax": "220.00"}),
        ([line(tax_rate="5")], {}, {"tax": "60.00"}),
        ([LINEN], {"tax_off": "0.01"}, {}),
        ([LINEN], {"tax_off": "-0.02"}, {"tax": "0.02"}),
        ([line(quantity="50"), line(quantity="50")], {"tax_off": "0.02"}, {}),
        ([LINEN], {"freight": "450.00"}, {"freight": "450.00"}),
        ([LINEN], {"charges": [charge("50.00", tax_rate="0")]}, {"freight": "50.00"}),
        ([LINEN], {"charges": [charge("50.00", tax_rate="20")]}, {"freight": "50.00", "tax": "6.00"}),
        ([LINEN], {"charges": [charge("-50.00", "Loyalty discount")]}, {}),
        ([LINEN], {"charges": [charge("50.00"), charge("-50.00", "Discount")]}, {"freight": "50.00"}),
        ([LINEN], {"charges": [charge("5", "Admin fee"), charge("7", "ADMIN-FEE")]}, {"extra_charge": "12.00"}),
        ([LINEN, TOWELS], {}, {"extra_charge": "320.00"}),
        ([LINEN], {"terms": "Net 10"}, {"terms": None}),
        ([LINEN], {"iban": OTHER_IBAN}, {"bank_change": "2000.00"}),
        ([LINEN], {"currency": "EUR"}, {"currency": "2000.00", "over_limit": "2000.00"}),
        ([LINEN], {"total": "2160.01"}, {"arithmetic": "0.01"}),
        ([LINEN], {"payable": "2200.00"}, {"arithmetic": "40.00"}),
        ([LINEN], {"rounding": "30.00"}, {"arithmetic": "30.00"}),
        ([LINEN], {"vendor": "Nobody Trading"}, {"unknown_vendor": "2000.00"}),
    ],
)
def test_findings_against_an_order_of_100_at_20(mer, lines, fields, expected):
    invoice = mer.bill(*lines, **fields)
    assert found(invoice) == expected
    assert invoice.automatic == (not expected)


def test_the_limit_is_on_the_total_with_tax(mer):
    def of(price):
        row = line(quantity="1", unit_price=price, tax_rate="25")
        return mer.bill(row, order=mer.order(row))

    assert of("8000.00").automatic
    over = of("8000.01")
    assert list(found(over)) == ["over_limit"]
    assert (over.status, over.review.recommendation, over.at_risk) == ("needs_review", "approve", 0)


def test_lines_with_no_rate_are_expected_at_the_orders(mer):
    bare = {name: cell for name, cell in LINEN.items() if name != "tax_rate"}
    assert mer.bill(bare, tax_off="160").automatic
    assert found(mer.bill(bare, tax_off="380")) == {"tax": "220.00"}


def test_freight_on_the_order_is_no_finding_under_any_name(mer):
    carriage = line(item="", description="Carriage", quantity="1", unit_price="80.00")
    assert mer.bill(freight="80.00", order=mer.order(LINEN, carriage)).automatic
    assert found(mer.bill(freight="95.00", order=mer.order(LINEN, carriage))) == {"price": "15.00"}


def test_an_item_ordered_twice_fills_both_lines(mer):
    order = mer.order(line(quantity="60"), line(quantity="40"))
    assert mer.bill(order=order).automatic
    assert found(mer.bill(line(quantity="1"), order=order)) == {"quantity": "20.00"}


def test_an_item_ordered_at_two_prices_is_held_to_each(mer):
    dear, cheap = line(quantity="10", unit_price="25.00"), line(quantity="10")
    assert mer.bill(dear, cheap, order=mer.order(cheap, dear)).automatic
    assert found(mer.bill(line(quantity="20", unit_price="25.00"), order=mer.order(cheap, dear))) == {"price": "50.00"}


class TestBalance:
    def test_waiting_invoices_count_and_rejected_ones_do_not(self, mer):
        order = mer.order()
        first = mer.bill(line(quantity="60"), order=order, freight="10")
        second = mer.bill(line(quantity="55"), order=order)
        assert found(second) == {"quantity": "300.00"}
        settle(first, "reject")
        settle(second, "reject")
        assert mer.bill(order=order).automatic

    def test_a_duplicate_does_not_count_until_a_person_approves_it(self, mer):
        order = mer.order()
        mer.bill(line(quantity="30"), order=order, number="A-1")
        twin = mer.bill(line(quantity="30"), order=order, number="A-1")
        assert assess(mer.document(line(quantity="70"), order=order)).automatic
        settle(twin)
        assert found(mer.bill(line(quantity="70"), order=order)) == {"quantity": "600.00"}

    def test_what_was_billed_before_backdesk_counts(self, mer):
        assert found(mer.bill(order=mer.order(line(billed_quantity="30")))) == {"quantity": "600.00"}

    def test_a_closed_order_has_nothing_left(self, mer):
        assert found(mer.bill(order=mer.order(status="closed"))) == {"quantity": "2000.00"}

    def test_all_that_is_billed_must_have_been_received(self, mer):
        mer.receipt(order := mer.order(line(needs_receipt="yes")), 60)
        assert mer.bill(line(quantity="50"), order=order).automatic
        assert found(mer.bill(line(quantity="20"), order=order)) == {"not_received": "200.00"}


class TestFindingTheOrder:
    @pytest.mark.parametrize("named", ["SO-88213", ""])
    def test_the_one_open_order_that_fits(self, mer, named):
        mer.order(status="closed")
        mer.order(TOWELS)
        mer.bill()
        order = mer.order()
        invoice = mer.bill(order=named, freight="10.00")
        assert (found(invoice), invoice.order.number) == ({"order_reference": None, "freight": "10.00"}, order)

    def test_two_that_fit_are_none(self, mer):
        mer.order(), mer.order()
        assert found(mer.bill(order="SO-1")) == {"no_order": "2000.00"}

    def test_another_vendors_order_is_unknown(self, mer):
        assert found(mer.bill(order=Supplier("KES").order())) == {"no_order": "2000.00"}

    def test_a_newer_order_does_not_unsettle_a_waiting_invoice(self, mer, run_queue):
        order = mer.order()
        invoice = mer.bill(order="SO-1")
        mer.order()
        run_queue()
        invoice.refresh_from_db()
        assert (invoice.order.number, found(invoice)) == (order, {"order_reference": None})

    def test_several_orders_in_the_header(self, mer):
        linen, towels = mer.order(), mer.order(TOWELS, date="2026-09-20")
        invoice = mer.bill(LINEN, TOWELS, order=f"{linen}, {towels}")
        assert (invoice.automatic, invoice.governing_date) == (True, date(2026, 9, 20))

    def test_a_line_is_held_to_the_order_that_it_names(self, mer):
        first, second = mer.order(), mer.order()
        invoice = mer.bill(line(order=first, quantity="150"), line(order=second, quantity="10"), order="")
        assert found(invoice) == {"quantity": "1000.00"}


class TestRecurringBills:
    @pytest.fixture
    def landlord(self, mer):
        mer.past("2026-07-01", "2026-08-01", finding="no_order", amount="950.00")
        return mer

    def test_precedent_covers_one_a_month(self, landlord):
        bills = [landlord.bill(RENT, order="", day=day) for day in ("2026-09-01", "2026-09-30", "2026-10-01")]
        assert [bill.automatic for bill in bills] == [True, False, True]

    def test_a_forbidden_charge_cannot_hide_in_one(self, landlord):
        late = [charge("20.00", "Late fee")]
        assert landlord.bill(RENT, order="", charges=late).automatic
        landlord.term("2026-01-01", "forbid", "extra_charge", detail="late fee")
        invoice = landlord.bill(RENT, order="", charges=late, day="2026-10-01")
        assert (invoice.review.recommendation, found(invoice)["extra_charge"]) == ("reject", "20.00")


class TestTolerances:
    @pytest.mark.parametrize(
        ("percent", "money", "billed", "passes"),
        [
            (2, None, line(unit_price="20.40"), True),
            (2, None, line(unit_price="20.41"), False),
            (None, 30, line(unit_price="20.30"), True),
            (2, 30, line(unit_price="20.40"), False),
            (2, None, line(quantity="102"), True),
            (2, None, line(quantity="103"), False),
        ],
    )
    def test_each_that_is_set_must_hold(self, mer, percent, money, billed, passes):
        Vendor.objects.update(tolerance_percent=percent, tolerance_amount=money)
        assert mer.bill(billed).automatic is passes

    @pytest.mark.parametrize("tolerance", [{"tolerance_percent": 2}, {"tolerance_amount": 40}])
    def test_an_excess_cannot_be_billed_again_and_again(self, mer, tolerance):
        Vendor.objects.update(**tolerance)
        assert mer.bill(line(quantity="102"), order=(order := mer.order())).automatic
        assert found(mer.bill(line(quantity="1"), order=order)) == {"quantity": "20.00"}

    def test_a_term_outranks_a_tolerance(self, mer):
        Vendor.objects.update(tolerance_percent=5)
        mer.term("2026-01-01", "forbid", "price")
        assert mer.bill(line(unit_price="20.10")).review.recommendation == "reject"


class TestCreditsAndPrepayments:
    def test_a_credit_finds_its_order_through_the_original(self, mer):
        original = mer.bill(number="A-7")
        credit = mer.bill(line(quantity="10"), type="credit_note", order="", original_invoice="a 07")
        assert (credit.credits, credit.order, found(credit)) == (original, original.order, {})
        assert (credit.status, credit.review.recommendation) == ("needs_review", "approve")

    def test_credits_may_not_exceed_the_original(self, mer):
        mer.bill(number="A-7")
        credits = [mer.bill(line(quantity=n), type="credit_note", order="", original_invoice="A-7") for n in (60, 50)]
        assert [found(credit) for credit in credits] == [{}, {"arithmetic": "216.00"}]

    def test_a_rebate_frees_only_its_worth(self, mer):
        mer.bill(order=(order := mer.order()))
        settle(mer.bill(line(unit_price="2.00"), type="credit_note", order=order))
        assert found(mer.bill(line(quantity="11"), order=order)) == {"quantity": "20.00"}

    def test_a_credit_note_does_not_repeat_an_invoice(self, mer):
        mer.bill(order=(order := mer.order()), number="7")
        assert found(mer.bill(order=order, number="7", type="credit_note")) == {}

    def test_an_advance_must_be_deducted_by_the_time_the_order_is_billed(self, mer):
        order = mer.order()
        deposit = mer.document(line(item="", description="Deposit", quantity="1", unit_price="500.00"), order=order)
        advance = store(replace(deposit, type_code="386"))
        assert (advance.status, found(advance)) == ("needs_review", {})
        settle(advance)
        assert assess(mer.document(line(quantity="50"), order=order)).automatic
        assert [(r.kind, r.amount) for r in assess(mer.document(order=order)).rulings] == [("arithmetic", 540)]
        final = mer.bill(order=order, prepaid="540.00")
        assert (final.automatic, final.payable) == (True, Decimal("1620.00"))


class TestVendors:
    @pytest.mark.parametrize(
        "fields", [{"vendor": "mer"}, {"vendor": "MERIDIAN, ltd."}, {"vendor": "?", "tax_id": "de1"}]
    )
    def test_by_code_alias_or_tax_id(self, db, fields):
        assert Supplier(aliases="Meridian Ltd|MLG", tax_id="DE 1").bill(**fields).automatic

    def test_a_name_that_two_share_is_unknown(self, mer):
        load("vendors", {"code": "MER2", "name": "MER Supplies"})
        assert list(found(mer.bill(vendor="MER Supplies"))) == ["unknown_vendor"]

    def test_the_first_account_is_a_new_one(self, db):
        assert list(found(Supplier(iban="").bill(iban=IBAN))) == ["bank_change"]

    def test_every_account_named_must_be_the_vendors(self, mer):
        assert list(found(store(replace(mer.document(), accounts=(IBAN, OTHER_IBAN))))) == ["bank_change"]


def test_the_same_file_is_a_duplicate_whatever_is_read_from_it(mer):
    scan = File("scan.pdf", b"%PDF-1.4 scan")
    store(mer.document(), file=scan)
    assert list(found(store(mer.document(line(quantity="3")), file=scan))) == ["duplicate"]


def test_assessing_writes_nothing(habitual):
    document = habitual.document(freight="400.00")
    assert assess(document).automatic
    assert assess(document, use_memory=False).recommendation.outcome == "escalate"
    assert not Invoice.objects.live().exists()
