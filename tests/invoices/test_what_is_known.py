"""What becomes known reaches the bills that wait, the export and the figures."""

from datetime import date

import pytest

from core.errors import Conflict, Forbidden
from invoices.export.selectors import credit_balances, held_back, with_reasons
from invoices.insight.figures import figures
from invoices.models import Invoice, Term, Vendor
from invoices.rules import pairing
from invoices.selectors.terms import overpaid
from invoices.services.decisions import discard, reopen
from invoices.services.terms import withdraw_term
from tests.invoices.desk import control, export, now_is, upload, withdraw
from tests.invoices.factories import Supplier, assess, charge, found, line, settle, tick

pytestmark = pytest.mark.django_db


class TestReviewedAgain:
    def test_the_third_like_bill_once_two_are_approved(self, mer):
        first, second, third = (mer.bill(freight="40.00") for _ in range(3))
        settle(first)
        assert "only one precedent" in now_is(third).review.obstacles[0]
        settle(second)
        assert now_is(third).automatic

    def test_a_page_that_is_behind_only_on_precedents_can_still_decide(self, mer):
        first, second = (mer.bill(freight="40.00") for _ in range(2))
        seen, finding = second.review_id, second.findings.get().id
        settle(first)
        assert now_is(second).review_id != seen
        assert settle(second, "reject", review_id=seen, finding_ids=[finding]).status == "rejected"

    def test_but_not_one_that_is_behind_on_an_objection(self, mer):
        first, second = (mer.bill(freight="40.00") for _ in range(2))
        seen = second.review_id
        settle(first, "reject")
        with pytest.raises(Conflict, match="reviewed again"):
            settle(now_is(second), review_id=seen)

    @pytest.mark.parametrize(
        ("name", "before", "after"),
        [("autopilot", False, True), ("shadow_mode", True, False), ("automatic_limit", 100, 5000)],
    )
    def test_when_a_control_is_lifted(self, mer, name, before, after):
        control(**{name: before})
        bill = mer.bill()
        assert not now_is(bill).automatic
        control(**{name: after})
        assert now_is(bill).automatic


class TestBackDatedBan:
    def test_its_bills_are_held_back_and_marked_until_a_person_knows(self, habitual):
        automatic, decided = habitual.bill(freight="450.00"), settle(habitual.bill(freight="500.00"))
        clean = habitual.bill()
        habitual.term("2026-08-01", "forbid")
        assert [each.reason for each in with_reasons()] == ["Freight: The vendor’s term of 2026-08-01 forbids it."] * 2
        with pytest.raises(Conflict, match="forbids it"):
            export(invoice_ids=[automatic.id])
        assert list(export()) == [clean.number]
        withdraw(decided)
        settle(decided)
        assert list(export()) == [decided.number]
        withdraw_term(term_id=Term.objects.get().id, actor=None, now=tick())
        assert list(export()) == [automatic.number]

    @pytest.mark.parametrize(
        ("effect", "finding", "cells", "claim"),
        [
            ("forbid", "freight", {}, [40]),
            ("allow", "freight", {"limit": "25"}, [15]),
            ("forbid", "extra_charge", {"detail": "Crate deposits"}, [5]),
            ("forbid", "extra_charge", {"detail": "Deposit"}, []),
        ],
    )
    def test_bills_with_no_order_count(self, mer, effect, finding, cells, claim):
        bill = settle(mer.bill(order="", freight="40.00", charges=[charge("5.00", "Crate deposit")]))
        assert list(found(bill)) == ["no_order"]
        mer.term("2026-08-01", effect, finding, **cells)
        assert ([each.amount for each in overpaid(Term.objects.get())], list(held_back())) == (claim, [bill])
        withdraw(bill)
        settle(bill)
        assert not held_back()

    def test_so_does_a_price_that_was_tolerated(self, mer):
        Vendor.objects.update(tolerance_percent=5)
        bill = mer.bill(line(unit_price="20.50"))
        mer.term("2026-08-01", "forbid", "price")
        assert ([each.amount for each in overpaid(Term.objects.get())], list(held_back())) == ([50], [bill])


class TestNetting:
    def credit(self, supplier, quantity, **more):
        return settle(
            supplier.bill(line(quantity=quantity), type="credit_note", number=f"C{quantity}", order="", **more)
        )

    def test_a_credit_stays_with_its_vendor_and_the_rest_is_carried_forward(self, mer):
        mer.bill(number="A")
        Supplier("KES").bill(number="K")
        self.credit(mer, "150")
        assert export() == {"A": ("0.00", False), "K": ("2160.00", True), "C150": ("0.00", False)}
        assert [(each.vendor.code, each.amount) for each in credit_balances()] == [("MER", 1080)]
        mer.bill(number="B")
        mer.bill(number="C")
        assert (export(), credit_balances()) == ({"B": ("1080.00", True), "C": ("2160.00", True)}, [])

    def test_it_is_not_set_against_another_currency_or_what_the_vendor_collects(self, mer):
        mer.bill(number="A")
        mer.bill(number="DEBIT", direct_debit=True)
        self.credit(mer, "10", currency="EUR")
        self.credit(mer, "20", original_invoice="DEBIT")
        assert export() == {
            "A": ("2160.00", True),
            "DEBIT": ("2160.00", False),
            "C10": ("0.00", False),
            "C20": ("-432.00", False),
        }

    def test_a_due_date_leaves_no_credit_behind(self, mer):
        mer.bill(number="A", due_date="2026-10-01")
        self.credit(mer, "50", due_date="2026-12-01")
        assert export(due_by=date(2026, 10, 31))["A"] == ("1080.00", True)

    def test_no_account_means_no_transfer(self):
        Supplier(iban="").bill(number="A")
        assert export() == {"A": ("2160.00", False)}


class TestDiscarding:
    def discard(self, invoice, by=None):
        return discard(invoice_id=invoice.id, reason="The wrong file.", actor=by, now=tick())

    @pytest.mark.parametrize("freight", [None, "450.00"])
    def test_it_leaves_no_trace_in_figures_orders_or_duplicates(self, mer, ap_clerk, freight):
        body = mer.body(freight=freight)
        assert self.discard(upload(body), ap_clerk).status == "discarded"
        year = figures(today=date(2026, 12, 1)).year
        assert (year.invoices, year.stopped, Invoice.objects.approved().count()) == (0, {}, 0)
        assert list(found(upload(body))) == ["freight"] * bool(freight)

    def test_its_copy_is_reviewed_again(self, mer):
        body = mer.body()
        first, copy = upload(body), upload(body)
        self.discard(first)
        assert now_is(copy).automatic

    def test_a_clerk_cannot_shake_off_a_persons_doubt(self, mer, ap_clerk, ap_approver):
        escalated = settle(mer.bill(freight="1"), "escalate", ap_approver)
        reopened = reopen(invoice_id=mer.bill().id, reason="Disputed.", actor=ap_approver, now=tick())
        for bill in (escalated, reopened):
            with pytest.raises(Forbidden):
                self.discard(bill, ap_clerk)
            assert self.discard(bill, ap_approver).status == "discarded"

    def test_what_is_exported_decided_or_discarded_stays(self, mer):
        exported = mer.bill()
        export()
        discarded = self.discard(mer.bill())
        for bill in (exported, settle(mer.bill(freight="1"), "reject"), discarded):
            with pytest.raises(Conflict):
                self.discard(bill)
        with pytest.raises(Conflict, match="discarded"):
            settle(discarded)


@pytest.mark.parametrize("step", [0, 1], ids=["one price", "a price each"])
def test_one_item_on_every_line_pairs_in_linear_work(mer, monkeypatch, step):
    weighed, whole = [], pairing._whole
    monkeypatch.setattr(pairing, "_whole", lambda *given: weighed.append(1) or whole(*given))
    lines = [line(quantity="1", unit_price=str(10 + step * place)) for place in range(100)]
    order = mer.order(*lines)
    assert assess(mer.document(*reversed(lines), order=order)).rulings == []
    assert len(weighed) < 10 * len(lines)
    if not step:
        one_line = assess(mer.document(line(quantity="101", unit_price="10"), order=order))
        assert (len(one_line.match.allocations), [each.amount for each in one_line.rulings]) == (100, [10])
