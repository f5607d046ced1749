from dataclasses import replace

import pytest
from playwright.sync_api import expect

from invoices.intake.pages.proposal import Doubt
from invoices.intake.reading import read_any
from invoices.models import Invoice
from tests.invoices.intake.drawing import draw
from tests.invoices.intake.waiting import awaiting_ocr, finish_ocr, paper, waiting

ROWS = [(f"Spice jar {chr(65 + at % 26)}", 2 + at % 7, 1 + at / 4) for at in range(110)]


@pytest.fixture
def confirm(sign_in, staff):
    def go(page, invoice):
        sign_in(page, staff("ap_clerk"))
        page.goto(f"/admin/payables/invoices/{invoice.pk}/edit/")

    return go


def doubted(field, **options):
    content = paper(**options)
    return waiting(content, replace(read_any("", content)[0], doubts=[Doubt(field, "Hard to read.")]))


def test_a_doubt_leads_to_its_line_and_its_place_and_a_place_to_its_field(page, confirm):
    confirm(page, doubted("lines.105", rows=ROWS))
    page.get_by_role("link", name="Hard to read.").press("Enter")
    expect(page.locator("#id_lines-105-description")).to_be_focused()
    expect(page.locator(".in-mark.current")).to_have_attribute("title", "Line 106")
    expect(page.locator(".in-mark.current")).to_be_in_viewport()
    page.locator(".in-mark[title=Number]").click()
    expect(page.locator("#id_number")).to_be_focused()
    expect(page.locator("#id_number")).to_be_in_viewport()


def test_the_sums_follow_what_is_typed(page, confirm):
    confirm(page, waiting(paper()))
    sums = page.locator("#sums")
    page.fill("#id_lines-0-unit_price", "22")
    expect(page.get_by_text("These figures come to 2,200.00, not 2,000.00.")).to_be_visible()
    page.fill("#id_lines-0-discount", "200")
    expect(sums).to_have_text("The lines (2,000.00) and the tax come to the total.")
    page.get_by_role("button", name="Add a charge").click()
    page.fill("#id_charges-0-amount", "50")
    expect(sums).to_contain_text("50.00 more than the total. The lines' rates give a tax of 164.00, not 160.00.")
    page.locator("#charges").get_by_role("button", name="Remove this row").click()
    page.get_by_role("button", name="Confirm and review").click()
    expect(page.get_by_text("P-1 is saved")).to_be_visible()
    assert (Invoice.objects.get().stated.lines[0].unit_price, Invoice.objects.get().stated.charges) == (22, ())


def test_a_phone_shows_each_place_by_its_field(phone, confirm):
    confirm(phone, doubted("number"))
    pixels = "crop.getContext('2d').getImageData(0, 0, crop.width, crop.height).data"
    has_ink = f"crop => {pixels}.some(shade => shade > 0 && shade < 100)"
    for holder in (".field-number", "#lines li"):
        assert phone.locator(f"{holder} canvas").evaluate(has_ink)
    assert phone.evaluate("document.documentElement.scrollWidth") <= 390


@pytest.mark.parametrize("typed", ["", "MINE"])
def test_a_pictures_reading_fills_the_form_unless_someone_is_typing(page, confirm, typed):
    confirm(page, invoice := awaiting_ocr(draw("")))
    expect(page.get_by_text("The picture is being read")).to_be_visible()
    if typed:
        page.fill("#id_number", typed)
    finish_ocr(invoice, paper())
    expect(page.get_by_text("The picture has been read" if typed else "Read with no doubt")).to_be_visible()
    expect(page.locator("#id_number")).to_have_value(typed or "P-1")


def test_it_works_without_javascript(page, open_page, confirm):
    confirm(page, doubted("number"))
    plain = open_page(java_script_enabled=False, storage_state=page.context.storage_state())
    plain.goto(page.url)
    plain.get_by_role("link", name="Hard to read.").click()
    expect(plain.locator("#id_number")).to_be_focused()
    plain.locator(".field-number").get_by_role("link", name="On the page").click()
    expect(plain.locator(".in-mark:target")).to_have_attribute("title", "Number")
    plain.get_by_role("button", name="Confirm and review").click()
    expect(plain.get_by_text("P-1 is saved")).to_be_visible()
