from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from tests.invoices.factories import Supplier, charge


def test_edits_to_a_dispute_note_reach_its_mail_draft(page, sign_in, staff):
    invoice = Supplier().bill(freight="450.00")
    sign_in(page, staff("ap_clerk"))
    page.goto(f"/admin/payables/invoices/{invoice.pk}/dispute/")
    page.get_by_label("Note").fill("Dear Müller & Co,\nplease call?")
    draft = parse_qs(urlsplit(page.get_by_role("link", name="Open the draft").get_attribute("href")).query)
    assert (draft["body"], invoice.number in draft["subject"][0]) == (["Dear Müller & Co,\r\nplease call?"], True)


def test_the_term_form_offers_the_vendors_charges(page, sign_in, staff):
    supplier = Supplier()
    supplier.bill(charges=[charge("20.00", "Cold storage fee")])
    Supplier("KES").bill(charges=[charge("5.00", "Crate deposit")])
    sign_in(page, staff("ap_approver"))
    page.goto(f"/admin/invoices/term/add/?vendor={supplier.row.pk}")
    page.focus("[name=detail]")
    expect(page.locator("#known-details option")).to_have_text(["Cold storage fee"])
