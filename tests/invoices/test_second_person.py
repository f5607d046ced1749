"""No approval rests on something that nobody with the right to approve has seen."""

from dataclasses import replace
from decimal import Decimal

import pytest

from core.errors import Conflict, Forbidden
from core.models import Profile
from core.profile import forget_profile, profile
from invoices.export.selectors import held_back
from invoices.models import BankChange, Order, OrderLine, Vendor
from invoices.selectors.decisions import relied_on
from invoices.services.intake import File, revise
from invoices.services.orders import confirm_orders, save_order, save_receipt
from invoices.services.vendors import decide_bank_change, save_vendor
from tests.invoices.desk import change_order, control, edit, exchange, export, now_is, said, upload, withdraw
from tests.invoices.factories import (
    DAY,
    IBAN,
    LINEN,
    NOW,
    OTHER_IBAN,
    Supplier,
    charge,
    found,
    line,
    load,
    settle,
    store,
    tick,
)

pytestmark = pytest.mark.django_db


class TestCredits:
    @pytest.fixture
    def credited(self, mer):
        """An order that is billed in full, and a credit note for all of it that still waits."""
        order = mer.order()
        mer.bill(order=order, number="FIRST")
        return order, mer.bill(order=order, type="credit_note", original_invoice="FIRST", day="2026-09-16")

    def test_only_an_approved_one_frees_its_order(self, mer, credited):
        order, credit = credited
        again = mer.bill(order=order, day="2026-09-17")
        assert list(found(again)) == ["quantity"]
        settle(credit)
        assert now_is(again).automatic

    def test_a_return_line_on_a_waiting_bill_frees_nothing(self, mer):
        order = mer.order()
        mer.bill(order=order)
        mer.bill(line(quantity="-50"), order=order, freight="2000.00")
        assert list(found(mer.bill(line(quantity="40"), order=order))) == ["quantity"]

    @pytest.mark.parametrize("undo", ["withdraw", "edit"])
    def test_undoing_it_flags_and_holds_back_what_relied_on_it(self, mer, credited, undo):
        order, credit = credited
        settle(credit)
        again = mer.bill(order=order, day="2026-09-17")
        if undo == "withdraw":
            withdraw(credit)
        else:
            edit(credit, mer.body(line(quantity="1"), order=order, type="credit_note"))
        assert list(relied_on(credit.decisions.get())) == list(held_back()) == [again]
        assert list(export()) == ["FIRST"]

    def test_where_the_second_bill_has_gone_out_the_first_is_held_back(self, mer, credited):
        order, credit = credited
        settle(credit)
        again = mer.bill(order=order, day="2026-09-17")
        export(invoice_ids=[again.id])
        assert list(relied_on(withdraw(credit))) == [again]
        assert [invoice.number for invoice in held_back()] == ["FIRST"]


class TestAccounts:
    @pytest.fixture(params=["typed", "imported"])
    def add_vendor(self, request):
        def add(by):
            cells = {"code": "NEW", "name": "New Ltd", "iban": IBAN}
            if request.param == "typed":
                save_vendor(values=cells, actor=by, now=tick())
            else:
                load("vendors", cells, actor=by)
            supplier = Supplier.__new__(Supplier)
            supplier.code = "NEW"
            return supplier

        return add

    def test_one_from_a_clerk_needs_an_approver(self, add_vendor, ap_clerk, ap_approver):
        bill = add_vendor(ap_clerk).bill(by=ap_clerk)
        assert "no approver has confirmed" in said(bill, "bank_change")
        decide_bank_change(change_id=BankChange.objects.get().id, confirm=True, actor=ap_approver, now=tick())
        assert now_is(bill).automatic
        assert export() == {bill.number: ("2160.00", True)}

    def test_approving_its_bill_does_not_confirm_it(self, add_vendor, ap_clerk, ap_approver):
        settle(add_vendor(ap_clerk).bill(by=ap_clerk), by=ap_approver)
        with pytest.raises(Conflict, match="Held back: 1"):
            export()

    def test_refusing_its_successor_does_not_let_it_through(self, add_vendor, ap_clerk, ap_approver):
        vendor = add_vendor(ap_clerk).row
        save_vendor(vendor_id=vendor.id, values={"iban": OTHER_IBAN}, actor=ap_clerk, now=tick())
        pending = BankChange.objects.get(status="pending")
        decide_bank_change(change_id=pending.id, confirm=False, actor=ap_approver, now=tick())
        assert Vendor.objects.get().iban == ""

    @pytest.mark.parametrize("role", ["ap_approver", "integrator", "admin"])
    def test_others_stand_behind_their_own(self, add_vendor, staff, role):
        assert add_vendor(staff(role)).bill().automatic


class TestOrders:
    @pytest.mark.parametrize("how", ["typed", "imported"])
    def test_one_from_a_clerk_needs_an_approver(self, mer, ap_clerk, ap_approver, how):
        if how == "typed":
            head = {"number": "PO-1", "vendor": mer.row, "order_date": NOW.date()}
            save_order(values=head, lines=[LINEN], actor=ap_clerk, now=tick())
        else:
            load("orders", {"order": "PO-1", "vendor": "MER", "date": DAY} | LINEN, actor=ap_clerk)
        assert "no approver has confirmed" in said(mer.bill(line(quantity="10"), order="PO-1"), "second_person")
        ids = [Order.objects.get().id]
        with pytest.raises(Forbidden):
            confirm_orders(order_ids=ids, actor=ap_clerk, now=tick())
        confirm_orders(order_ids=ids, actor=ap_approver, now=tick())
        assert mer.bill(line(quantity="20"), order="PO-1", by=ap_clerk).automatic

    def test_a_person_decides_once_a_clerk_has_widened_it_after_the_bill_came(self, mer, ap_clerk):
        mer.term("2026-08-01", "forbid")
        order = mer.order()
        bill = mer.bill(order=order, freight="100.00")
        freight = {"line": 2, "description": "Freight", "quantity": 1, "unit_price": "100.00", "tax_rate": 8}
        load("orders", {"order": order, "vendor": "MER", "date": "2025-01-01"} | freight, actor=ap_clerk)
        assert list(found(now_is(bill))) == ["second_person"]
        confirm_orders(order_ids=[Order.objects.get().id], actor=None, now=tick())
        assert "after this bill came" in said(now_is(bill), "second_person")

    @pytest.mark.parametrize(
        ("head", "cells", "confirmed"),
        [
            ({}, {"quantity": Decimal(101)}, False),
            ({}, {"unit_price": Decimal(21)}, False),
            ({}, {"price_base": Decimal("0.5")}, False),
            ({}, {"billed_quantity": Decimal(0)}, False),
            ({}, {"needs_receipt": False}, False),
            ({}, {"description": "Freight"}, False),
            ({}, {"tax_rate": Decimal(20)}, False),
            ({}, {"unit": "dozen"}, False),
            ({"currency": "KWD"}, {}, False),
            ({"order_date": NOW.date()}, {}, False),
            ({"terms": "Net 1"}, {}, False),
            ({}, {"quantity": Decimal(99), "unit_price": Decimal(19)}, True),
            ({"status": "closed"}, {}, True),
            ({}, {}, True),
        ],
    )
    def test_which_changes_widen_it(self, mer, ap_clerk, head, cells, confirmed):
        order = mer.order(line(needs_receipt="yes", billed_quantity="5"))
        assert change_order(order, ap_clerk, [{"line": "1"} | cells], **head).confirmed == confirmed

    def test_reopening_it_or_changing_its_vendors_currency_widens_it(self, mer, ap_clerk):
        closed, other = mer.order(status="closed", currency="USD"), mer.order()
        assert not change_order(closed, ap_clerk, status="open").confirmed
        save_vendor(vendor_id=mer.row.id, values={"currency": "KWD"}, actor=ap_clerk, now=tick())
        assert not Order.objects.get(number=other).confirmed

    def test_nobody_confirms_what_changed_after_they_looked(self, mer, ap_clerk):
        order = change_order(mer.order(), ap_clerk, terms="Net 1")
        seen_at = tick()
        change_order(order.number, ap_clerk, [{"line": "1", "quantity": Decimal(900)}])
        with pytest.raises(Conflict, match="changed since"):
            confirm_orders(order_ids=[order.id], seen_at=seen_at, actor=None, now=tick())

    @pytest.mark.parametrize("cells", [{"quantity": Decimal(50)}, {"unit_price": Decimal(19)}])
    def test_cutting_it_holds_back_what_was_approved_on_it(self, mer, cells):
        bill = mer.bill()
        change_order(bill.order.number, lines=[{"line": "1"} | cells])
        assert list(held_back()) == [bill]

    def test_an_excess_that_a_person_approved_holds_nothing_back(self, mer):
        order = mer.order()
        first = mer.bill(line(quantity="60"), order=order)
        second = settle(mer.bill(line(quantity="70"), order=order))
        assert [*export(invoice_ids=[second.id]), *export()] == [second.number, first.number]

    def test_a_clerk_does_not_receive_the_goods_of_their_own_bill(self, mer, staff):
        storeman, clerk = staff("ap_clerk"), staff("ap_clerk")
        bills = [mer.bill(order=mer.order(line(needs_receipt="yes")), by=clerk) for _ in range(3)]
        for bill, by in zip(bills, (clerk, storeman), strict=False):
            values = {"number": "GR", "received_date": NOW.date(), "quantity": 100}
            save_receipt(values=values | {"order_line": OrderLine.objects.get(order=bill.order)}, actor=by, now=tick())
        load(
            "receipts", {"receipt": "GR", "order": bills[2].order, "line": 1, "date": DAY, "quantity": 100}, actor=clerk
        )
        assert [list(found(now_is(bill))) for bill in bills] == [["second_person"], [], ["second_person"]]


class TestEdits:
    def test_a_bill_that_no_longer_says_what_its_file_says(self, mer, ap_clerk, ap_approver):
        order = mer.order()
        held = upload(mer.body(line(quantity="6"), order=order, number="7", iban=OTHER_IBAN))
        edited = edit(held, mer.body(line(quantity="60"), order=order, number="7"), by=ap_clerk)
        assert (edited.status, list(found(edited))) == ("needs_review", ["second_person"])
        changes = f"the total was 129.60 and is 1,296.00; the account was {OTHER_IBAN} and is blank"
        assert changes in said(edited, "second_person")
        assert settle(edited, by=ap_approver).status == "approved"

    def test_giving_it_to_another_vendor_is_such_an_edit(self, mer, ap_clerk):
        held = upload(mer.body(vendor="Somebody Else"))
        moved = revise(invoice_id=held.id, document=held.stated, vendor=mer.row, actor=ap_clerk, now=tick())
        assert list(found(moved)) == ["second_person"]

    @pytest.mark.parametrize(
        ("read", "automatic"),
        [({}, True), ({"total": None, "number": ""}, True), ({"accounts": (OTHER_IBAN,)}, False)],
    )
    def test_confirming_a_page_may_fill_blanks_but_not_overrule_it(self, mer, ap_clerk, read, automatic):
        typed = replace(mer.document(), syntax="pdf")
        held = store(replace(typed, lines=(), unconfirmed=True, **read), file=File("a.pdf", b"%PDF-"))
        assert revise(invoice_id=held.id, document=typed, actor=ap_clerk, now=tick()).automatic == automatic


class TestLimits:
    def test_they_apply_to_the_larger_of_total_and_payable(self, mer, staff):
        bill = mer.bill(payable="50000")
        assert "over_limit" in found(bill)
        with pytest.raises(Forbidden, match=r"50,000\.00 USD is above your approval limit"):
            settle(bill, by=staff("ap_approver", approval_limit=Decimal(2500)))

    @pytest.fixture
    def euros(self):
        Profile.objects.filter(id=profile().id).update(currency="TRY")
        forget_profile()
        control(automatic_limit=100_000)
        return Supplier(currency="EUR").bill(currency="EUR")  # 2,160.00

    @pytest.mark.parametrize(
        ("rate", "limit", "automatic"),
        [(None, None, False), ("50", None, False), ("40", None, True), (None, "2500", True), ("40", "2000", False)],
    )
    def test_a_foreign_currency_needs_a_rate_or_a_limit_of_its_own(self, euros, rate, limit, automatic):
        assert "No rate is set for EUR" in said(euros, "over_limit")
        exchange("EUR", rate, limit)
        assert now_is(euros).automatic == automatic

    def test_an_approvers_limit_needs_the_rate(self, euros, staff):
        approver = staff("ap_approver", approval_limit=Decimal(110_000))
        for rate, message in ((None, "No rate"), ("60", r"worth 129,600\.00 TRY")):
            exchange("EUR", rate)
            with pytest.raises(Forbidden, match=message):
                settle(now_is(euros), by=approver)
        exchange("EUR", "50")
        assert settle(now_is(euros), by=approver).status == "approved"

    def test_a_rate_lapses_with_the_hotels_currency(self, db):
        exchange("EUR", "1.08")
        Profile.objects.update(currency="TRY")
        forget_profile()
        assert "over_limit" in found(Supplier(currency="EUR").bill(currency="EUR"))

    def test_a_company_wide_allowance_is_in_the_hotels_currency(self, db):
        exchange("EUR", "1.08")
        supplier = Supplier(currency="EUR")
        supplier.term("2026-01-01", "allow", vendor="", limit="500")
        assert not supplier.bill(currency="EUR", charges=[charge("400.00")]).automatic


class TestPercent:
    def rise(self, mer, quantity, price):
        return mer.bill(line(quantity=quantity, unit_price=price), order=mer.order(line(quantity=quantity)))

    def test_price_precedent_is_bounded_in_percent(self, mer):
        for _ in range(2):
            settle(self.rise(mer, "100", "20.40"))
        assert self.rise(mer, "50", "20.40").automatic
        assert "is 2% above the order" in self.rise(mer, "2", "30.00").review.obstacles[0]

    def test_so_is_an_excess_quantity(self, mer):
        for _ in range(2):
            settle(mer.bill(line(quantity="105")))
        assert mer.bill(line(quantity="104")).automatic
        assert not mer.bill(line(quantity="4"), order=mer.order(line(quantity="2"))).automatic

    def test_imported_history_knows_no_percent(self, mer):
        mer.past("2026-03-12", "2026-04-12", finding="price", amount="40.00")
        assert self.rise(mer, "2", "30.00").automatic
