from datetime import date
from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from core.profile import profile
from invoices.models import Finding, FindingKind, Invoice
from invoices.services.decisions import decide
from invoices.triage import reasons
from invoices.triage.stakes import by_stake
from tests.invoices import desk
from tests.invoices.console import books
from tests.invoices.triage.bills import orderless

OTHER_IBAN = "GB82WEST12345698765432"
QUEUE, LIST = "/admin/payables/queue/", "/api/v1/invoices/"


def stakes():
    return [(each.number, each.stake) for each in by_stake(Invoice.objects.waiting(), today=date(2026, 10, 1))]


def test_the_stake_weighs_money_gravity_and_the_due_date(bakery, meridian):
    books.invoice(meridian, number="PRICE", price="20.50", due_date="2026-09-30")
    books.invoice(meridian, number="PENNY", freight="0.10", due_date="2099-01-01")
    orderless(bakery, "PLAIN", "900.00")
    orderless(bakery, "ACCOUNT", "400.00", iban=OTHER_IBAN)
    assert stakes() == [("ACCOUNT", 2000), ("PRICE", 150), ("PLAIN", 90), ("PENNY", Decimal("21.60"))]


@pytest.mark.parametrize(("due", "stake"), [("10-01", 30), ("10-02", 20), ("10-08", 20), ("10-09", 10)])
def test_the_days_on_which_the_stake_steps(bakery, due, stake):
    orderless(bakery, "B", due_date=f"2026-{due}")
    assert stakes() == [("B", stake)]


def test_foreign_bills_are_ranked_in_the_hotels_currency(client, staff, meridian):
    orderless(books.vendor("KYO", "Kyo Tea", currency="JPY"), "YEN", "9000")
    books.invoice(meridian, number="DOLLAR", freight="100.00", due_date="2099-01-01")
    client.force_login(staff("ap_clerk"), backend="django.contrib.auth.backends.ModelBackend")
    assert stakes() == [("YEN", 9000), ("DOLLAR", 100)]
    assert "No rate is set for JPY" in client.get(QUEUE).text
    desk.exchange("JPY", rate="0.007")
    assert stakes() == [("DOLLAR", 100), ("YEN", 63)]
    assert "ranked at face value" not in client.get(QUEUE).text


def test_each_bill_says_why_it_waits(bakery, meridian):
    books.freight_ban(meridian)
    escalated = orderless(bakery, "ASKED", "7.00")
    decide(invoice_id=escalated.pk, outcome="escalate", reason="?", actor=None, now=books.at("2026-09-16"))
    bills = [
        (books.invoice(meridian), []),
        (books.invoice(meridian, price="20.124"), ["Price up 12.40"]),
        (books.invoice(meridian, price="29.00", freight="5.00"), ["Freight 5.00, against a term", "Price up 900.00"]),
        (orderless(bakery, "ONE"), ["Only lacks an order"]),
        (orderless(bakery, "ONE"), ["Possible copy", "No order"]),
        (orderless(bakery, "TWO", "5.00", iban=OTHER_IBAN), ["New bank account", "No order"]),
        (orderless(bakery, "BACK", "6.00", type="credit_note"), ["Credit note"]),
        (orderless(bakery, "AHEAD", "8.00", type="prepayment"), ["Payment in advance", "No order"]),
        (escalated, ["Escalated", "No order"]),
    ]
    for bill, words in bills:
        assert [reason.words for reason in reasons.reasons(Invoice.objects.get(pk=bill.pk))] == words


def test_a_kind_with_no_words_goes_by_its_label(bakery):
    bill = orderless(bakery, "B")
    for kind in set(FindingKind) - {*reasons.WORDS, *reasons.BEFORE_AMOUNT}:
        Finding.objects.update(kind=kind, cover="hold")
        assert (reasons.why(bill), reasons.is_clean(bill)) == (kind.label, False)


def test_the_api_pages_in_the_queues_order_while_bills_are_decided(api_as, staff, bakery, meridian):
    api = api_as(staff("ap_clerk"))
    books.invoice(meridian)
    for number, amount, due in [("D", "10.00", 1), ("B", "50.01", 2), ("C", "50.02", 2), ("A", "50.03", 1)]:
        orderless(bakery, number, amount, due_date=f"2099-01-0{due}")
    url, listed = f"{LIST}?sort=stake&page_size=1", []
    while url:
        answer = api.get(url).json()
        (row,), url = answer["results"], answer["next"]
        listed.append((row["number"], row["why"], row["clean"]))
        decide(
            invoice_id=row["id"], outcome="approve", reason="Yes.", once=True, actor=None, now=books.at("2026-10-01")
        )
    assert listed == [(number, "Only lacks an order", True) for number in "ABCD"]
    assert [(row["why"], row["clean"]) for row in api.get(LIST).json()["results"]] == [("", False)] * 5
    assert api.get(f"{LIST}?sort=sideways").status_code == 400
    assert api.get(f"{LIST}?sort=stake&cursor=1.00_2026-13-01_1").status_code == 404


def test_more_bills_cost_no_more_queries(client, api_as, staff, bakery, meridian, monkeypatch):
    approver = staff("ap_approver")
    api = api_as(approver)
    client.force_login(approver, backend="django.contrib.auth.backends.ModelBackend")
    monkeypatch.setattr("core.profile._cached", (float("inf"), profile()))

    def queries(size):
        for index in range(size):
            orderless(bakery, f"B{size}-{index}", f"{size}{index}.00")
            books.invoice(meridian, freight="5.00")
        for _ in ("to warm up", "to count"):
            with CaptureQueriesContext(connection) as made:
                assert client.get(QUEUE).status_code == api.get(f"{LIST}?sort=stake").status_code == 200
        return len(made)

    assert queries(1) == queries(4)
