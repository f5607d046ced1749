from django.urls import reverse

from invoices.models import BankChange, Sample
from invoices.selectors.controls import controls
from invoices.services.controls import set_controls
from tests.invoices.console import books

CONTROLS = "/admin/payables/controls/"
NEW_IBAN = "GB33BUKB20201555555555"


def test_the_stop_switch_acts_at_once_and_a_stale_form_does_not_undo_it(approver, meridian):
    approver.post(reverse("admin:payables_autopilot"), {"autopilot": "off"})
    approver.post(CONTROLS, {"automatic_limit": "5000", "sample_percent": "10"})
    assert (controls().autopilot, controls().automatic_limit) == (False, 5000)
    assert books.invoice(meridian).status == "needs_review"
    assert "Automatic approval is stopped" in approver.get(reverse("admin:invoice_queue")).text


def test_a_clerk_sees_the_controls_and_cannot_change_them(clerk):
    assert "may not do this" in clerk.post(CONTROLS, {"automatic_limit": "1", "sample_percent": "0"}, follow=True).text
    assert clerk.post(reverse("admin:payables_autopilot"), {"autopilot": "off"}).status_code == 403
    assert (controls().autopilot, controls().automatic_limit) == (True, 10000)


def test_a_bad_limit_comes_back_on_the_form(approver):
    assert "errorlist" in approver.post(CONTROLS, {"automatic_limit": "-1", "sample_percent": "0"}).text
    assert controls().automatic_limit == 10000


def test_shadow_mode_keeps_score(approver, meridian):
    set_controls(values={"shadow_mode": True}, actor=None, now=books.at("2026-09-01"))
    books.approved(books.invoice(meridian))
    books.invoice(meridian)
    assert "It would have approved 2. People approved 1 of those, and rejected 0." in approver.get(CONTROLS).text


def test_a_bank_change_is_confirmed_by_someone_else(console, staff, meridian):
    first, second = console(staff("ap_approver")), console(staff("ap_approver"))
    first.post(reverse("admin:invoices_vendor_change", args=[meridian.pk]), {"name": "Meridian", "iban": NEW_IBAN})
    url = reverse("admin:bank_change_decide", args=[BankChange.objects.get().pk])
    assert NEW_IBAN in second.get("/admin/").text
    assert "someone else must confirm" in first.post(url, {"decision": "confirm"}, follow=True).text
    assert "Called them." in second.post(url, {"decision": "confirm", "note": "Called them."}, follow=True).text
    meridian.refresh_from_db()
    assert meridian.iban == NEW_IBAN


def test_a_sample_found_wrong_goes_back_to_a_person(approver, meridian):
    set_controls(values={"sample_percent": 100}, actor=None, now=books.at("2026-09-01"))
    invoice = books.invoice(meridian)
    assert invoice.number in approver.get(CONTROLS).text
    url = reverse("admin:sample_check", args=[Sample.objects.get().pk])
    assert "Your decision" in approver.post(url, {"result": "wrong", "note": "Torn."}, follow=True).text


def test_a_back_dated_term_lists_what_to_claim_back(approver, meridian):
    july, august, september = (
        books.approved(books.invoice(meridian, f"2026-0{month}-12", freight=f"4{month}0.00")) for month in (7, 8, 9)
    )
    term = {"vendor": meridian.pk, "effective_from": "2026-08-01", "finding": "freight", "effect": "forbid"}
    saved = approver.post(reverse("admin:invoices_term_add"), term | {"text": books.CLAUSE}, follow=True)
    assert "See what to claim back" in saved.text
    page = approver.get(reverse("admin:invoices_term_change", args=[meridian.contract_terms.get().pk])).text
    assert "970.00 USD to claim back" in page
    assert [invoice.number in page for invoice in (july, august, september)] == [False, True, True]


def test_a_withdrawn_decision_lists_what_relied_on_it(approver, meridian):
    first, _ = (books.approved(books.invoice(meridian, f"2026-0{month}-12", freight="400.00")) for month in (7, 8))
    relying = books.invoice(meridian, freight="390.00")
    url = reverse("admin:decision_withdraw", args=[first.decisions.get().pk])
    page = approver.post(url, {"reason": "A slip."}, follow=True).text
    assert relying.number in page.partition("These relied on the withdrawn decision")[2]
