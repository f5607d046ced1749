from django.contrib.sessions.models import Session
from django.utils import timezone
from playwright.sync_api import expect

from invoices.services.vendors import save_vendor
from tests.browser.conftest import PASSWORD
from tests.invoices.factories import OTHER_IBAN, Supplier


def test_a_reason_is_back_in_its_box_after_signing_in_again(page, sign_in, staff):
    user, invoice = staff("ap_approver"), Supplier().bill(freight="40.00")
    sign_in(page, user)
    page.goto(f"/admin/invoices/invoice/{invoice.pk}/change/")
    page.get_by_label("Reason", exact=True).fill("Agreed by phone")
    page.get_by_label("Approve this once").check()
    Session.objects.all().delete()
    page.get_by_role("button", name="Approve", exact=True).click()
    page.fill("[name=username]", user.username)
    page.fill("[name=password]", PASSWORD)
    page.get_by_role("button", name="Log in").click()

    expect(page.get_by_label("Reason", exact=True)).to_have_value("Agreed by phone")
    expect(page.get_by_label("Approve this once")).to_be_checked()
    page.get_by_role("button", name="Send it now").click()
    expect(page.get_by_text("is approved")).to_be_visible()
    assert invoice.decisions.values_list("reason", "once").get() == ("Agreed by phone", True)


def test_a_stale_form_on_a_phone(phone, sign_in, staff):
    user, vendor = staff(name="Ines Duarte"), Supplier()
    sign_in(phone, user)
    phone.goto(f"/admin/invoices/vendor/{vendor.row.pk}/change/")
    phone.fill("[name=category]", "Linen")
    theirs = {"iban": OTHER_IBAN, "category": "Laundry"}
    save_vendor(vendor_id=vendor.row.pk, values=theirs, actor=user, now=timezone.now())
    phone.locator("[name=_save]").click()

    expect(phone.locator(".bd-unsent")).to_contain_text("Laundry")
    assert phone.evaluate("document.documentElement.scrollWidth") <= 390
    phone.get_by_label("save mine").check()
    phone.locator("[name=_save]").click()
    phone.wait_for_url("**/vendor/")
    assert (vendor.row.iban, vendor.row.category) == (OTHER_IBAN, "Linen")
