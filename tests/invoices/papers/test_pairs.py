import io
from decimal import Decimal

import pypdfium2
import pytest

from invoices.models import Companion, Invoice
from invoices.papers import pairing, storing
from tests.invoices.desk import export, now_is, said
from tests.invoices.factories import settle
from tests.invoices.intake.test_intake import email
from tests.invoices.papers.post import bundle, confirm, one, pdf, send, sketch, xml
from tests.races import meet_after, race

pytestmark = pytest.mark.django_db


@pytest.fixture(params=["page first", "data first", "mail, page first", "mail, data first"])
def both(request):
    def deliver(page, data):
        files = [page, data] if "page first" in request.param else [data, page]
        return send(*[bytes(email(a=files[0], b=files[1]))] if "mail" in request.param else files)

    return deliver


def test_they_are_one_invoice_with_the_figures_of_the_xml(mer, both, console, ap_clerk):
    order = mer.order()
    taken = both(page := pdf("P-1", order), data := xml("P-1", order))
    invoice = Invoice.objects.get()
    assert ([each.invoice for each in taken], invoice.status) == ([invoice, invoice], "approved")
    assert (bytes(invoice.original.content), bytes(invoice.companion.original.content)) == (data, page)
    picture, client = f"/admin/payables/invoices/{invoice.id}/companion/1/", console(ap_clerk)
    assert picture in client.get(f"/admin/invoices/invoice/{invoice.id}/change/").text
    assert client.get(picture)["Content-Type"] == "image/jpeg"
    both(page, data)
    assert [each.is_duplicate for each in Invoice.objects.order_by("id")] == [False, True]


def test_a_page_with_another_total_holds_the_bill(mer, both):
    order = mer.order()
    both(pdf("P-1", order, "30.00"), xml("P-1", order))
    invoice = now_is(Invoice.objects.get())
    assert (invoice.status, invoice.total) == ("needs_review", 216)
    assert "The page shows a total of 324.00 USD" in said(invoice, "arithmetic")


def test_a_page_whose_seller_is_unread_is_known_by_number_date_and_total(mer, both):
    both(pdf(seller="Accounts Office", iban=""), xml())
    assert Invoice.objects.get().vendor == mer.row


@pytest.mark.parametrize(
    "other", [{"number": "P-2"}, {"day": "2026-10-15"}, {"code": "381"}, {"code": "325"}, {"seller": "KES Supplies"}]
)
def test_another_document_is_not_its_half(mer, other):
    type(mer)("KES", iban="")
    assert one(pdf()) != one(xml(**other))


def test_a_hybrid_pdf_and_its_xml_are_one_too(mer, both):
    with pypdfium2.PdfDocument(pdf()) as document:
        document.new_attachment("factur-x.xml").set_data(xml())
        document.save(hybrid := io.BytesIO())
    both(hybrid.getvalue(), xml())
    assert Companion.objects.get().invoice == Invoice.objects.get()


def test_the_xml_takes_only_its_own_pages_of_a_bundle(mer):
    first, second = send(bundle(sketch("P-1"), sketch("P-2")))
    assert one(xml("P-2")) == second.invoice
    assert [sheet["number"] for sheet in Companion.objects.get().sheets] == [2]
    assert now_is(first.invoice).stated.unconfirmed


@pytest.mark.parametrize(("price", "count"), [("20.00", 1), ("30.00", 2)])
def test_a_later_xml_never_changes_what_a_person_confirmed(mer, ap_clerk, price, count):
    invoice = confirm(one(pdf()), ap_clerk)
    before = Invoice.objects.values().get()
    assert one(xml(price=price)).is_duplicate == (count == 2)
    assert (Invoice.objects.values().get(id=invoice.id), Invoice.objects.count()) == (before, count)


@pytest.mark.parametrize("by_person", [True, False])
def test_a_later_page_never_changes_what_was_decided_or_paid(mer, by_person):
    invoice = settle(one(xml())) if by_person else one(xml(order=mer.order()))
    assert by_person or export()
    before = Invoice.objects.values().get()
    assert one(pdf(price="30.00")).is_duplicate
    assert (one(pdf()), Invoice.objects.values().get(id=invoice.id)) == (invoice, before)


def test_a_rejected_bill_swallows_no_file(mer):
    assert settle(one(pdf()), "reject") != one(xml())


def test_whoever_brings_the_xml_has_entered_the_bill(mer, ap_approver):
    one(pdf())
    assert one(xml(price="30.00"), by=ap_approver).stated.printed_total == Decimal(216)
    assert Invoice.objects.get().entered_by == ap_approver


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("locked", "count"), [(True, 1), (False, 2)])
def test_the_two_may_come_at_the_same_moment(mer, monkeypatch, locked, count):
    monkeypatch.setattr(pairing, "join", meet_after(pairing.join, patience=1 if locked else 30))
    if not locked:
        monkeypatch.setattr(storing, "lock_for", lambda _, readings: readings)
    page, data = pdf(), xml()
    assert set(race(lambda: one(page), lambda: one(data))) == set(Invoice.objects.all())
    assert Invoice.objects.count() == count
