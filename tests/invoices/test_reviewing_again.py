from dataclasses import replace
from datetime import timedelta

import pytest
import time_machine
from django.db import connection

from core.errors import Conflict
from invoices import advice, tasks
from invoices.advice import Advice
from invoices.models import Outcome
from invoices.rules.facts import Recommendation
from invoices.services.controls import set_controls
from invoices.services.intake import revise
from tests.invoices.factories import NOW, Supplier, found, line, load, settle, tick


@pytest.fixture
def after_queue(run_queue):
    def refreshed(invoice):
        run_queue()
        invoice.refresh_from_db()
        return invoice

    return refreshed


class TestBeforeItsVendorIsOnFile:
    def test_a_second_copy_is_a_duplicate(self, mer):
        first = mer.bill(vendor="KES Supplies")
        assert set(found(mer.bill(vendor="Kes supplies", number=first.number))) == {"unknown_vendor", "duplicate"}
        assert set(found(mer.bill(vendor="Someone else", number=first.number))) == {"unknown_vendor"}

    def test_what_was_approved_is_not_paid_again_afterwards(self, mer):
        paid, other = settle(mer.bill(vendor="KES Supplies")), settle(mer.bill(vendor="Someone else"))
        assert list(found(Supplier("KES").bill(number=paid.number))) == ["duplicate"]
        other.refresh_from_db()
        assert other.vendor is None


class TestByItself:
    def test_when_the_receipt_arrives(self, mer, after_queue):
        invoice = mer.bill(order=(order := mer.order(line(needs_receipt="yes"))))
        mer.receipt(order, 60)
        assert found(after_queue(invoice)) == {"not_received": "800.00"}
        mer.receipt(order, 40)
        assert after_queue(invoice).automatic

    def test_when_the_vendor_and_then_the_order_arrive(self, mer, after_queue):
        invoice = mer.bill(vendor="KES Supplies", order="PO-LATE")
        kestrel = Supplier("KES")
        assert list(found(after_queue(invoice))) == ["no_order"]
        kestrel.order(order="PO-LATE")
        assert (after_queue(invoice).automatic, invoice.vendor.code) == (True, "KES")

    @pytest.mark.parametrize("vendor", ["MER", ""])
    def test_when_a_term_arrives(self, mer, after_queue, vendor):
        invoice = mer.bill(freight="10.00")
        mer.term("2026-01-01", "allow", vendor=vendor)
        assert after_queue(invoice).automatic

    def test_when_a_corrected_copy_is_approved_in_its_place(self, mer, after_queue):
        first = mer.bill(freight="90.00")
        settle(mer.bill(freight="10.00", number=first.number))
        with pytest.raises(Conflict, match="Review it again first"):
            settle(first)
        assert "duplicate" in found(after_queue(first))

    def test_when_an_earlier_one_turns_out_to_have_its_number(self, mer, after_queue):
        misread, copy = mer.bill(freight="90.00"), mer.bill(freight="10.00")
        revise(invoice_id=misread.id, document=replace(misread.stated, number=copy.number), actor=None, now=tick())
        assert "duplicate" in found(after_queue(copy))

    def test_when_a_rejection_frees_the_order(self, mer, after_queue):
        first = mer.bill(freight="1", order=(order := mer.order()))
        second = mer.bill(order=order)
        settle(first, "reject")
        assert after_queue(second).automatic

    def test_when_paid_history_shows_it_to_be_a_duplicate(self, mer, after_queue):
        invoice = mer.bill(freight="1")
        mer.past("2026-09-15", invoice=invoice.number)
        assert "duplicate" in found(after_queue(invoice))

    def test_but_an_escalated_invoice_stays_with_people(self, mer, after_queue):
        invoice = settle(mer.bill(freight="10.00"), "escalate")
        mer.term("2026-01-01", "allow")
        assert (after_queue(invoice).status, invoice.findings.get().verdict) == ("escalated", "escalate")

    def test_and_the_same_facts_make_no_second_review(self, mer, after_queue):
        invoice = mer.bill(freight="10.00")
        load("vendors", {"code": "MER", "name": "MER Supplies", "category": "Linen"})
        assert (after_queue(invoice).reviews.count(), invoice.review_due_at) == (1, None)


class TestSlowAdvice:
    @pytest.fixture
    def adviser(self, monkeypatch):
        """adviser(outcome) stands in for a model. `meanwhile` runs while it thinks, the first time."""

        def install(outcome="approve", confidence=1.0, objections=(), meanwhile=None):
            pending, calls = [meanwhile] if meanwhile else [], []

            def consult(assessment):
                calls.append(connection.in_atomic_block)
                while pending:
                    pending.pop()()
                said = Recommendation(outcome=Outcome(outcome), confidence=confidence, explanation="So.", adviser="m")
                return Advice(recommendation=said, objections=objections)

            monkeypatch.setattr(advice, "needs_worker", lambda assessment: bool(assessment.rulings))
            monkeypatch.setattr(advice, "consult", consult)
            return calls

        return install

    @pytest.mark.django_db(transaction=True)
    def test_it_is_sought_on_the_worker_outside_any_transaction(self, habitual, adviser, after_queue):
        calls = adviser()
        invoice = habitual.bill(freight="400.00")
        assert (invoice.status, calls, invoice.allocations.count()) == ("reviewing", [], 1)
        assert (after_queue(invoice).automatic, invoice.review.adviser, calls) == (True, "m", [False])
        tasks.review(invoice.id)
        assert len(calls) == 1

    @pytest.mark.parametrize(
        "said", [{"outcome": "reject"}, {"confidence": 0.79}, {"objections": ["A false citation."]}]
    )
    def test_it_can_stop_an_approval(self, habitual, adviser, after_queue, said):
        adviser(**said)
        invoice = after_queue(habitual.bill(freight="400.00"))
        assert (invoice.status, len(invoice.review.obstacles)) == ("needs_review", 1)

    def test_it_cannot_cause_one(self, mer, adviser, after_queue):
        adviser()
        assert after_queue(mer.bill(freight="400.00")).status == "needs_review"

    @pytest.mark.parametrize("event", ["ban", "stop"])
    def test_the_guard_runs_again_afterwards(self, habitual, adviser, after_queue, event):
        events = {
            "ban": lambda: habitual.term("2026-08-01", "forbid"),
            "stop": lambda: set_controls(values={"autopilot": False}, actor=None, now=tick()),
        }
        adviser(meanwhile=events[event])
        assert after_queue(habitual.bill(freight="400.00")).status == "needs_review"

    def test_a_person_who_decides_meanwhile_has_the_last_word(self, habitual, adviser, after_queue):
        adviser(meanwhile=lambda: settle(invoice, "reject"))
        invoice = habitual.bill(freight="400.00")
        assert after_queue(invoice).status == "rejected"

    def test_the_sweep_finishes_what_the_worker_lost(self, habitual, adviser):
        calls, statuses = adviser(), []
        invoice = habitual.bill(freight="400.00")
        for minutes in (5, 15):
            with time_machine.travel(NOW + timedelta(minutes=minutes)):
                tasks.sweep_reviews()
            invoice.refresh_from_db()
            statuses.append(invoice.status)
        assert (statuses, invoice.review.adviser, calls) == (["reviewing", "approved"], "built-in", [])
