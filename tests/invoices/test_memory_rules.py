"""Which terms and precedents cover a finding."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.invoices.factories import DAY, OTHER_IBAN, Supplier, assess, charge, cited, days, line, load, settle


def verdict(supplier, freight="400.00", **fields):
    """ "automatic", or what is recommended to a person."""
    assessment = assess(supplier.document(freight=freight, **fields))
    return "automatic" if assessment.automatic else assessment.recommendation.outcome


def policy(start, effect="", finding="freight", **cells):
    load("terms", {"effective_from": start, "finding": finding, "effect": effect, "text": f"Policy of {start}"} | cells)


def test_a_new_contract_ends_an_old_habit(mer):
    mer.past(*days("2026-03-12", 5, step=30))
    mer.term("2026-08-01", "forbid", text="Clause 4.2: freight is included.")
    mer.past("2026-08-12", finding="", invoice="H-1")
    clean = mer.bill(day="2026-08-28")
    invoice = mer.bill(freight="450.00")
    assert (invoice.status, invoice.review.recommendation, invoice.at_risk) == ("needs_review", "reject", 450)
    assert cited(invoice, "term") == ["Clause 4.2: freight is included."]
    assert [text.split()[1] for text in cited(invoice, "compliant")] == ["H-1", clean.number]
    assert len(cited(invoice, "superseded")) == 5
    assert "Clause 4.2" in cited(invoice, "reflection")[0]


class TestTerms:
    def test_the_later_of_invoice_and_order_governs(self, habitual):
        habitual.term("2026-08-01", "forbid")
        assert verdict(habitual, day="2026-07-31") == "automatic"
        assert verdict(habitual, day="2026-08-01") == "reject"
        assert verdict(habitual, day="2026-07-31", order=habitual.order(date="2026-08-01")) == "reject"

    def test_the_limit_and_the_last_day_are_included(self, habitual):
        habitual.term("2026-01-01", "allow", limit="100", effective_to=DAY)
        assert verdict(habitual, "100.00") == "automatic"
        assert verdict(habitual, "100.01") == "escalate"
        assert verdict(habitual, "100.00", day="2026-09-16") == "escalate"

    def test_the_vendors_own_outranks_a_newer_policy(self, mer):
        mer.term("2026-01-01", "allow")
        policy("2026-06-01", "forbid")
        assert (verdict(mer), verdict(Supplier("KES"))) == ("automatic", "reject")

    def test_the_newest_wins_and_the_older_returns_after_it(self, mer):
        mer.term("2026-01-01", "forbid")
        mer.term("2026-06-01", "allow", effective_to="2026-06-30")
        assert (verdict(mer, day="2026-06-15"), verdict(mer)) == ("automatic", "reject")

    def test_an_allowance_survives_a_note_and_a_rejection(self, mer):
        mer.term("2026-01-01", "allow")
        mer.term("2026-06-01")
        mer.past("2026-07-01", decision="reject")
        assert verdict(mer) == "automatic"

    def test_an_allowance_covers_only_the_charge_that_it_names(self, mer):
        mer.term("2026-01-01", "allow", "extra_charge", detail="Crate deposit")
        mer.term("2026-02-01", "allow", "extra_charge")
        assert verdict(mer, None, charges=[charge("5", "CRATE-DEPOSIT")]) == "automatic"
        assert verdict(mer, None, charges=[charge("5", "Admin fee")]) == "escalate"

    def test_a_ban_may_take_in_every_charge_but_one(self, mer):
        mer.term("2026-01-01", "allow", "extra_charge", detail="Crate deposit")
        mer.term("2026-01-01", "forbid", "extra_charge")
        assert verdict(mer, None, charges=[charge("5", "Crate deposit")]) == "automatic"
        assert verdict(mer, None, charges=[charge("5", "Admin fee")]) == "reject"

    def test_nothing_covers_a_hold(self, mer):
        mer.term("2026-01-01", "allow", "bank_change")
        mer.past("2026-03-01", "2026-04-01", finding="bank_change", amount="9000")
        assert verdict(mer, None, iban=OTHER_IBAN) == "escalate"


class TestPrecedents:
    @pytest.mark.parametrize(
        ("second", "cells", "expected"),
        [
            ("2026-04-01", {}, "automatic"),
            ("2026-04-01", {"amount": "10.00"}, "automatic"),
            ("2025-09-16", {}, "automatic"),
            ("2025-09-15", {}, "escalate"),
            (DAY, {}, "automatic"),
            ("2026-09-16", {}, "escalate"),
            ("2026-04-01", {"once": "yes"}, "escalate"),
            ("2026-04-01", {"finding": "price"}, "escalate"),
            ("2026-04-01", {"currency": "JPY"}, "escalate"),
        ],
    )
    def test_two_are_needed(self, mer, second, cells, expected):
        mer.past("2026-03-01")
        mer.past(second, **cells)
        assert verdict(mer) == expected

    def test_the_largest_sets_the_bound_however_old(self, mer):
        mer.past("2026-01-01", amount="600.00")
        mer.past(*days("2026-02-01", 20))
        mer.past("2026-05-01", amount="900.00", once="yes")
        assert (verdict(mer, "600.00"), verdict(mer, "600.01")) == ("automatic", "escalate")

    def test_one_that_is_cut_off_sets_no_bound(self, mer):
        mer.past("2026-01-01", amount="600.00")
        mer.term("2026-02-01")
        mer.past("2026-02-01", "2026-03-01")
        assert (verdict(mer, "450.00"), verdict(mer, "500.00")) == ("automatic", "escalate")

    @pytest.mark.parametrize("decision", ["reject", "escalate"])
    @pytest.mark.parametrize(
        ("cells", "expected"),
        [
            ({"date": "2026-02-01"}, "automatic"),
            ({"date": "2026-03-12"}, "escalate"),
            ({"date": "2026-11-01"}, "escalate"),
            ({"date": "2026-02-01", "decided_on": "2026-08-01"}, "escalate"),
            ({"date": "2026-08-01", "finding": "price"}, "automatic"),
        ],
    )
    def test_they_must_be_newer_than_the_last_objection(self, habitual, decision, cells, expected):
        habitual.past("", decision=decision, **cells)
        assert verdict(habitual) == expected

    def test_an_approval_after_an_escalation_counts(self, mer):
        settle(settle(mer.bill(freight="450.00"), "escalate"))
        settle(mer.bill(freight="450.00"))
        assert verdict(mer) == "automatic"

    @pytest.mark.parametrize(
        ("term", "cuts"),
        [
            ({"start": "2026-03-12"}, False),
            ({"start": "2026-03-13"}, True),
            ({"start": "2026-09-16"}, False),
            ({"start": "2026-01-01", "effective_to": "2026-05-01"}, True),
            ({"start": "2026-01-01", "effective_to": "2026-12-01"}, False),
            ({"start": "2025-01-01", "effect": "forbid", "effective_to": "2026-03-11"}, False),
            ({"start": "2025-01-01", "effect": "forbid", "effective_to": "2026-05-01"}, True),
            ({"start": "2026-06-01", "effect": "forbid", "finding": "price"}, False),
        ],
    )
    def test_a_terms_start_or_end_cuts_them_off(self, habitual, term, cuts):
        habitual.term(**term)
        invoice = habitual.bill(freight="400.00")
        assert invoice.automatic is not cuts
        assert not cuts or cited(invoice, "term") == [f"Clause of {term['start']}"]

    def test_a_policy_cuts_them_off_only_if_it_names_the_finding(self, habitual):
        policy("2026-06-01", finding="")
        assert verdict(habitual) == "automatic"
        policy("2026-06-01")
        assert verdict(habitual) == "escalate"

    def test_only_for_the_same_charge_or_terms(self, mer):
        mer.past("2026-03-01", "2026-04-01", finding="extra_charge", detail="Fuel surcharge")
        mer.past("2026-05-01", finding="extra_charge", detail="Admin fee", decision="reject")
        mer.past("2026-03-01", "2026-04-01", finding="terms", detail="Net 14")
        assert verdict(mer, None, charges=[charge("5", "FUEL SURCHARGE")], terms="net-14") == "automatic"
        assert verdict(mer, None, charges=[charge("5", "Admin fee")]) == "escalate"
        assert verdict(mer, None, terms="Net 7") == "escalate"

    def test_each_finding_needs_its_own(self, habitual):
        assert not habitual.bill(line(unit_price="20.01"), freight="10.00").automatic

    def test_automatic_approvals_and_other_vendors_give_none(self, habitual):
        assert all(habitual.bill(freight="400.00", day=day).automatic for day in ("2026-10-01", "2026-11-01"))
        assert verdict(habitual, day="2027-05-01") == verdict(Supplier("KES")) == "escalate"

    def test_confidence_grows_with_them(self, habitual):
        assert habitual.bill(freight="1").review.confidence == 0.85
        habitual.past(*days("2026-05-01", 9))
        assert habitual.bill(freight="1").review.confidence == 0.95


def test_a_long_history_adds_no_queries_and_no_evidence(mer):
    def cost():
        document = mer.document(freight="400.00")
        with CaptureQueriesContext(connection) as queries:
            citations = assess(document).citations
        return len([query for query in queries if "core_profile" not in query["sql"]]), len(citations)

    mer.past(*days("2026-01-01", 10))
    short = cost()
    mer.past(*days("2026-01-11", 200))
    assert cost() == short
