from datetime import date

import pytest
from django.urls import reverse

from invoices.insight.questions import ask
from invoices.services.decisions import decide
from tests.invoices.console import books


def reject(invoice, reason="They always try this on."):
    return decide(invoice_id=invoice.pk, outcome="reject", reason=reason, actor=None, now=invoice.received_at)


@pytest.fixture
def api(api_as, staff, time_machine):
    time_machine.move_to(date(2026, 12, 1))
    return api_as(staff("ap_clerk"))


def test_figures_count_by_month_and_keep_currencies_apart(api, clerk):
    reject(books.meridian_story())
    reject(books.invoice(books.vendor("CAV", "Cave", currency="EUR"), freight="70.00", currency="EUR"))
    found = api.get("/api/v1/payables-figures/").json()
    by_month = {month["month"]: (month["invoices"], month["automatic"]) for month in found["months"]}
    assert (by_month["2026-07-01"], by_month["2026-08-01"], by_month["2026-09-01"]) == ((1, 0), (2, 2), (2, 0))
    assert found["year"]["stopped"] == {"EUR": "70.00", "USD": "450.00"}
    assert found["exceptions"] == [
        {"kind": "freight", "automatic": 0, "approved": 5, "rejected": 2, "waiting": 0},
        {"kind": "over_limit", "automatic": 0, "approved": 0, "rejected": 1, "waiting": 0},
    ]
    page = clerk.get(reverse("admin:payables_figures")).text
    assert all(text in page for text in ("22%", "Money stopped, EUR", "450.00 USD"))


@pytest.mark.parametrize("until", ["0001-01-01", "9999-12-31", "soon"])
def test_figures_refuse_an_impossible_period(api, until):
    assert api.get(f"/api/v1/payables-figures/?until={until}").status_code == 400


def test_a_timeline_shows_where_a_term_ended_a_habit(api, clerk):
    vendor = books.meridian_story().vendor
    found = api.get(f"/api/v1/vendors/{vendor.pk}/timeline/").json()
    freight, clean = found["lanes"]
    assert [mark["outcome"] for mark in freight["marks"]] == ["approved"] * 5 + ["waiting"]
    assert [mark["date"] for mark in clean["marks"]] == ["2026-08-12", "2026-08-28"]
    assert [(turn["approved_before"], turn["kept_since"], turn["broken_since"]) for turn in found["turns"]] == [
        (5, 2, 1)
    ]
    page = clerk.get(reverse("admin:vendor_timeline", args=[vendor.pk])).text
    assert "On 1 August 2026 a term ended a habit." in page
    assert 'style="left: 71.50%; right: 0.00%"' in page  # 153 of the 214 days from March to September


def test_pages_with_nothing_to_show_say_so(clerk, meridian):
    assert "No invoices yet" in clerk.get(reverse("admin:vendor_timeline", args=[meridian.pk])).text
    assert "begin with your first invoice" in clerk.get(reverse("admin:payables_figures")).text


def test_a_dispute_note_quotes_the_contract_and_not_the_staff(api, clerk):
    invoice = reject(books.meridian_story())
    note = api.get(f"/api/v1/invoices/{invoice.pk}/dispute-note/").json()
    assert note["subject"] == "Your invoice MER-2208 of 15 September 2026"
    assert "450.00 USD" in note["body"]
    assert f"Our agreement from 1 August 2026 says: “{books.CLAUSE}”" in note["body"]
    assert "try this on" not in note["body"]
    assert books.CLAUSE in clerk.get(reverse("admin:invoice_dispute", args=[invoice.pk])).text


def test_a_dispute_note_does_not_give_away_the_account_on_file(api, meridian):
    invoice = books.invoice(meridian, iban="GB33BUKB20201555555555")
    body = api.get(f"/api/v1/invoices/{invoice.pk}/dispute-note/").json()["body"]
    assert "a bank account that we do not hold" in body
    assert books.IBAN not in body


def test_an_approved_invoice_has_no_dispute(api, meridian):
    assert api.get(f"/api/v1/invoices/{books.invoice(meridian).pk}/dispute-note/").status_code == 409


@pytest.mark.parametrize(
    ("question", "vendors", "findings"),
    [
        ("Has Meridian's freight rule changed?", ["MER"], ["freight"]),
        ("compare MER and kestrel", ["KES", "MER"], []),
        ("do we pay for shipping", [None], ["freight"]),
        ("clause", [], []),
    ],
)
def test_a_question_is_about_the_vendors_and_findings_that_it_names(meridian, question, vendors, findings):
    books.vendor("KES", "Kestrel")
    answer = ask(question)
    assert ([vendor and vendor.code for vendor, _ in answer.accounts], answer.findings) == (vendors, findings)


def test_the_memory_page_answers_and_searches(clerk):
    books.meridian_story()
    answered = clerk.get(reverse("admin:ask_memory"), {"q": "Has Meridian's freight rule changed?"}).text
    assert "Changed over time" in answered
    assert books.CLAUSE in clerk.get(reverse("admin:ask_memory"), {"q": "clause"}).text
    assert "No memory holds these words" in clerk.get(reverse("admin:ask_memory"), {"q": "zebra"}).text
