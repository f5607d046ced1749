import re

import pytest
from django.urls import reverse

from invoices.services.decisions import decide
from tests.invoices.console import books

QUEUE = "/admin/payables/queue/"


@pytest.fixture
def waiting(meridian):
    kestrel = books.vendor("KES", "Kestrel")
    books.invoice(meridian, number="INV-CLEAN")
    made = {
        "LATE": books.invoice(meridian, number="INV-LATE", freight="900.00", due_date="2099-01-01"),
        "SMALL": books.invoice(meridian, number="INV-SMALL", freight="10.00", due_date="2020-01-01"),
        "PRICE": books.invoice(kestrel, number="INV-PRICE", price="22.00", due_date="2020-01-01"),
    }
    decide(invoice_id=made["LATE"].pk, outcome="escalate", reason="?", actor=None, now=books.at("2026-09-16"))
    return made


@pytest.mark.parametrize(
    ("query", "listed"),
    [
        ("", "LATE PRICE SMALL"),
        ("sort=due", "PRICE SMALL LATE"),
        ("sort=risk", "LATE PRICE SMALL"),
        ("finding=freight", "LATE SMALL"),
        ("q=kestrel", "PRICE"),
        ("only=overdue", "PRICE SMALL"),
        ("only=escalated", "LATE"),
        ("advice=reject", ""),
        ("vendor=x&sort=sideways&page=99", "LATE PRICE SMALL"),
    ],
)
def test_the_queue_is_ordered_and_filtered(clerk, waiting, query, listed):
    assert re.findall(r"<small>INV-(\w+)", clerk.get(f"{QUEUE}?{query}").text) == listed.split()


def test_deciding_goes_to_the_next_under_the_same_filter_and_then_back_to_the_queue(approver, waiting):
    def reject(invoice):
        form = {"outcome": "reject", "reason": "No.", "review": invoice.review_id, "onward": "on"}
        return approver.post(reverse("admin:invoice_decide", args=[invoice.pk]) + "?finding=freight", form).url

    assert reject(waiting["LATE"]) == f"/admin/invoices/invoice/{waiting['SMALL'].pk}/change/?finding=freight"
    assert reject(waiting["SMALL"]) == f"{QUEUE}?finding=freight"


def test_money_at_risk_is_summed_by_currency(clerk, waiting):
    books.invoice(books.vendor("CAV", "Cave", currency="EUR"), freight="7.00", currency="EUR")
    assert "7.00 EUR and 1,110.00 USD at risk" in clerk.get(QUEUE).text
