"""Import, upload, confirm a PDF, decide, export."""

import csv
from pathlib import Path

from django.conf import settings
from playwright.sync_api import expect

from invoices.models import Invoice
from tests.invoices.desk import now_is

SAMPLES = Path(settings.SEEDS_DIR, "samples")
ORDERS = """Open orders;;;;;;
Our ref;Supplier;Date;Description;Qty;Unit price;Tax rate
PO-5102;CFB;04/09/2026;Espresso beans;80;18,90;8
PO-5102;CFB;04/09/2026;Coffee grinder;1;1.240,50;8
"""


def choose(page, kind, file):
    page.get_by_role("link", name="Import files").click()
    page.get_by_role("navigation", name="Kind of file").get_by_role("link", name=kind).click()
    expect(page.get_by_role("heading", name=kind)).to_be_visible()
    page.wait_for_load_state()
    page.set_input_files("[name=file]", file)


def answer(page, question, option):
    with page.expect_navigation():
        page.get_by_label(question, exact=True).select_option(option)


def test_a_clerks_morning(page, open_page, sign_in, staff, tmp_path):
    approver = staff("ap_approver")
    sign_in(page, staff("ap_clerk"))
    choose(page, "Vendors", SAMPLES / "vendors.csv")
    page.get_by_role("button", name="Import 3 rows").click()
    expect(page.get_by_text("Imported", exact=True)).to_be_visible()

    choose(page, "Orders", {"name": "orders.csv", "mimeType": "text/csv", "buffer": ORDERS.encode()})
    expect(page.get_by_text("no header names it")).to_be_visible()
    page.wait_for_load_state()
    answer(page, "order", "Our ref")
    expect(page.get_by_text("could be 4 September 2026")).to_be_visible()
    answer(page, "Dates", "dmy")
    page.get_by_role("button", name="Import 2 rows").click()
    expect(page.get_by_text("Imported", exact=True)).to_be_visible()

    (broken := tmp_path / "broken.pdf").write_bytes(b"%PDF-1.7 cut short")
    with page.expect_navigation():
        page.get_by_role("link", name="Add invoices").click()
    page.set_input_files("[name=file]", [broken, SAMPLES / "cafe-brule-plain.pdf"])
    expect(page.get_by_text("2 of 2 files read")).to_be_visible()
    expect(page.get_by_text("The PDF is damaged")).to_be_visible()

    page.get_by_role("link", name="Start confirming").click()
    expect(page.get_by_role("textbox", name="Number")).to_have_value("CB-3318")
    expect(page.get_by_alt_text("Page 1 of the original")).not_to_have_js_property("naturalHeight", 0)
    expect(page.get_by_text("The 3 lines give the net")).to_be_visible()
    expect(page.get_by_text("come to the total")).to_be_visible()
    page.get_by_role("button", name="Confirm and review").click()
    expect(page.get_by_text("CB-3318 is saved")).to_be_visible()
    findings = dict(Invoice.objects.get().findings.values_list("kind", "amount"))
    assert (findings["freight"], set(findings)) == (35, {"freight", "bank_change", "second_person"})

    desk = open_page()
    sign_in(desk, approver)
    desk.goto("/admin/payables/bank-changes/")
    with desk.expect_navigation():
        desk.locator("form", has_text="Café Brûlé").get_by_role("button", name="Confirm the new account").click()
    desk.goto("/admin/payables/orders/to-confirm/")
    desk.get_by_label("Confirm PO-5102").check()
    desk.get_by_role("button", name="Confirm those ticked").click()
    expect(desk.get_by_text("1 order confirmed")).to_be_visible()
    assert [each.kind for each in now_is(Invoice.objects.get()).findings.all()] == ["freight"]
    desk.goto(page.url)
    desk.get_by_label("Reason").fill("Delivery was agreed by phone.")
    with desk.expect_navigation():
        desk.get_by_role("button", name="Approve").click()

    page.get_by_role("link", name="Export").click()
    page.get_by_role("button", name="Make a batch").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").first.click()
    _, row = csv.reader(Path(download.value.path()).read_text(encoding="utf-8-sig").splitlines())
    assert {"CB-3318", "3010.50"} <= set(row)
