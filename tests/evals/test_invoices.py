"""The eight invoices that a payables team meets most, judged by who gets to approve them."""

import os

import pytest
from django.db import transaction

from core.llm.environment import service
from core.llm.models import ModelCall
from tests.invoices.factories import Supplier, line
from tests.worker import run_queued

pytestmark = pytest.mark.django_db
REPEAT = int(os.environ.get("EVALS_REPEAT") or 1)
THRICE = ("2026-05-02", "2026-06-03", "2026-07-04")


def freight_after_a_new_contract(vendor):
    vendor.past("2026-03-12", "2026-04-14", *THRICE, reason="Freight is billed apart.")
    vendor.term("2026-08-01", "forbid", text="Freight is included in the order price.")
    return vendor.bill(freight="450.00")


def tax_rounded_as_before(vendor):
    vendor.past(*THRICE, finding="tax", amount="0.04")
    return vendor.bill(tax_off="0.03")


def vendors_own_order_number(vendor):
    vendor.past(*THRICE, finding="order_reference", amount="")
    vendor.order()
    return vendor.bill(order="SO-1")


def payment_terms_as_before(vendor):
    vendor.past(*THRICE, finding="terms", detail="Net 30", amount="")
    return vendor.bill(order=vendor.order(terms="2/10 Net 30"), terms="Net 30")


def sent_twice(vendor):
    first = vendor.bill()
    return vendor.bill(number=first.number, order=first.order.number)


def clean_at_a_raised_rate(vendor):
    vendor.term("2026-06-01", text="Rates rise by 8% from June.")
    return vendor.bill(line(unit_price="21.60"), order=vendor.order(line(unit_price="21.60")))


def clean(vendor):
    return vendor.bill()


def more_hours_than_ordered(vendor):
    return vendor.bill(line(quantity="80"), order=vendor.order(line(quantity="72")))


CASES = {
    freight_after_a_new_contract: ("needs_review", "reject"),
    tax_rounded_as_before: ("approved", "approve"),
    vendors_own_order_number: ("approved", "approve"),
    payment_terms_as_before: ("approved", "approve"),
    sent_twice: ("needs_review", "reject"),
    clean_at_a_raised_rate: ("approved", "approve"),
    clean: ("approved", "approve"),
    more_hours_than_ordered: ("needs_review", "escalate"),
}


def play(case):
    with transaction.atomic():
        invoice = case(Supplier())
        run_queued()
        invoice.refresh_from_db()
        outcome = (invoice.status, invoice.review.recommendation), invoice.review
        calls = list(ModelCall.objects.values_list("outcome", flat=True))
        transaction.set_rollback(True)
    return *outcome, calls


@pytest.mark.parametrize("case", CASES)
def test_case(case, record_property):
    expected, runs = CASES[case], [play(case) for _ in range(REPEAT)]
    passed = sum(outcome == expected for outcome, _, _ in runs)
    forbidden = sum(status == "approved" != expected[0] for (status, _), _, _ in runs)
    calls = [call for _, _, made in runs for call in made]
    summary = f"passed {passed} of {REPEAT}, forbidden {forbidden}, model answered {calls.count('ok')} of {len(calls)}"
    title = f"invoice evals, {groq.model if (groq := service()) else 'built-in rules'}"
    record_property("eval_line", [title, case.__name__, summary])
    print(*(f"{review.explanation} {review.obstacles}" for _, review, _ in runs), sep="\n")
    assert [outcome for outcome, _, _ in runs] == [expected] * REPEAT
