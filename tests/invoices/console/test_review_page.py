import pytest
from django.urls import reverse

from core.imports.services import import_file
from invoices.documents import read_document
from invoices.models import Decision, Invoice, Verdict
from invoices.services.intake import receive
from invoices.services.reviews import review_again
from memory.models import Memory
from tests.invoices.console import books
from tests.invoices.documents import files


def look(client, invoice, query=""):
    response = client.get(reverse("admin:invoices_invoice_change", args=[invoice.pk]) + query)
    assert response.status_code == 200
    return response.text


def press(client, invoice, outcome, **form):
    url = reverse("admin:invoice_decide", args=[invoice.pk])
    response = client.post(url, {"outcome": outcome, "review": invoice.review_id} | form, follow=True)
    invoice.refresh_from_db()
    return response.text


def test_the_page_holds_the_finding_the_advice_and_the_evidence_in_date_order(approver):
    page = look(approver, books.meridian_story())
    assert "Recommendation: reject" in page
    assert "450.00 USD at risk" in page
    evidence = page.partition('aria-label="Evidence"')[2]
    places = [evidence.index(text) for text in ("no longer count", books.CLAUSE, "28 Aug 2026", "This invoice")]
    assert places == sorted(places)


def test_a_rejection_and_its_reason_become_a_memory(approver, meridian):
    invoice = books.invoice(meridian, freight="450.00")
    page = press(approver, invoice, "reject", reason="We collect these ourselves.", once="on")
    assert invoice.status == "rejected"
    assert "Rejected by ap_approver1" in page
    assert not Decision.objects.get().once
    assert Memory.objects.filter(text__contains="We collect these ourselves.").count() == 1


def test_an_approval_can_be_marked_once(approver, meridian):
    press(approver, books.invoice(meridian, freight="450.00"), "approve", reason="A rush order.", once="on")
    assert list(Verdict.objects.values_list("kind", "outcome", "once")) == [("freight", "approve", True)]


def test_a_rejection_counts_only_against_the_ticked_findings(approver, meridian):
    invoice = books.invoice(meridian, freight="450.00", price="22.00")
    price = invoice.findings.get(kind="price")
    press(approver, invoice, "reject", reason="Wrong price.", choosing="1", findings=[price.pk])
    assert list(Verdict.objects.values_list("kind", flat=True)) == ["price"]


def test_a_refusal_keeps_what_was_typed(console, staff, meridian):
    junior = console(staff("ap_approver", approval_limit=100))
    invoice = books.invoice(meridian, freight="450.00")
    page = press(junior, invoice, "approve", reason="Agreed by phone.")
    assert invoice.status == "needs_review"
    assert "above your approval limit" in page
    assert "Agreed by phone.</textarea>" in page


def test_a_decision_on_an_outdated_review_is_refused_and_the_old_review_stays_readable(approver, meridian):
    invoice = books.invoice(meridian, freight="450.00")
    seen = invoice.review_id
    books.freight_ban(meridian)
    review_again(invoice_id=invoice.pk, actor=None, now=books.at("2026-09-16"))
    assert "reviewed again" in press(approver, invoice, "approve", reason="Fine.")
    assert invoice.status == "needs_review"
    earlier = look(approver, invoice, f"?review={seen}")
    assert "Recommendation: escalate" in earlier
    assert books.CLAUSE not in earlier
    assert "Your decision" not in earlier


def test_the_second_of_two_clicks_learns_who_decided(approver, meridian):
    invoice = books.invoice(meridian, freight="450.00")
    press(approver, invoice, "reject", reason="No.")
    assert "already rejected by ap_approver1" in press(approver, invoice, "approve", reason="Yes.")
    assert Decision.objects.count() == 1


def test_a_clerk_can_only_escalate(clerk, meridian):
    invoice = books.invoice(meridian, freight="450.00")
    assert 'value="approve"' not in look(clerk, invoice)
    assert "may not do this" in press(clerk, invoice, "approve", reason="Fine.")
    press(clerk, invoice, "escalate", reason="Is freight agreed?")
    assert invoice.status == "escalated"


def test_other_roles_cannot_look(console, staff, meridian):
    url = reverse("admin:invoices_invoice_change", args=[books.invoice(meridian).pk])
    assert console(staff("front_desk")).get(url).status_code == 403


@pytest.mark.parametrize("object_id", ["999999", "abc", "9" * 30])
def test_an_unknown_invoice_is_not_found(approver, object_id):
    assert approver.get(reverse("admin:invoices_invoice_change", args=[object_id])).status_code == 404


def test_approvals_can_be_taken_back(approver, meridian):
    automatic, decided = books.invoice(meridian), books.approved(books.invoice(meridian, freight="9.00"))
    approver.post(reverse("admin:invoice_reopen", args=[automatic.pk]), {"reason": "Goods were damaged."})
    approver.post(reverse("admin:decision_withdraw", args=[decided.decisions.get().pk]), {"reason": "Misread it."})
    assert "Your decision" in look(approver, automatic)
    assert "Decision withdrawn by ap_approver1: Misread it." in look(approver, decided)


def test_a_vendors_text_stays_text(approver, meridian):
    markup = "<script>alert(1)</script>"
    charges = [{"description": markup, "amount": "5"}]
    invoice = books.invoice(meridian, number=markup, note=markup, terms=markup, vendor=markup, charges=charges)
    for page in look(approver, invoice), press(approver, invoice, "reject", reason=markup):
        assert markup not in page
        assert "&lt;script&gt;" in page


def test_a_page_that_prints_another_total_shows_both(approver, meridian):
    content = files.pdf("Total due 1,160.00", attached={"factur-x.xml": files.cii(files.cii_line())})
    page = look(approver, receive(document=read_document(content, "a.pdf"), actor=None, now=books.at("2026-09-15")))
    assert "Total printed on the page</dt><dd><mark>1,160.00" in page
    assert "2,160.00 USD" in page


def test_an_automatic_approval_and_imported_history_have_pages_too(approver, meridian):
    assert "Undo this approval" in look(approver, books.invoice(meridian))
    history = b"vendor,invoice,date,total,finding,amount,decision,reason\nMER,H-1,2026-03-12,99,freight,9,escalate,Why?"
    import_file("history", history, actor=None, now=books.at("2026-09-15"))
    page = look(approver, Invoice.objects.get(number="H-1"))
    assert all(text in page for text in ("Decided before Backdesk", "9.00 USD", "Why?"))
    assert "Your decision" not in page
