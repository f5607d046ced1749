import io

import pytest
from django.urls import reverse
from PIL import Image

from invoices.intake.pages.proposal import Proposal
from invoices.intake.pages.sheets import AS_IT_LIES, Sheet, turned
from invoices.services.intake import File
from tests.invoices.console import books
from tests.invoices.documents import files
from tests.invoices.intake.drawing import draw
from tests.invoices.intake.waiting import waiting


def url(route, invoice, *more):
    return reverse(f"admin:{route}", args=[invoice.pk, *more])


def test_a_pdf_is_shown_as_pictures_and_downloaded_as_it_came(clerk, meridian):
    content = files.pdf("Total 2,160.00")
    invoice = books.invoice(meridian, file=File("Rechnung “März”.pdf", content))
    assert url("invoice_page", invoice, 1) in clerk.get(url("invoices_invoice_change", invoice)).text
    picture = Image.open(io.BytesIO(clerk.get(url("invoice_page", invoice, 1)).content))
    assert picture.height in (1800, 1801)
    assert picture.convert("L").getextrema()[0] < 100  # there is ink on it
    assert [clerk.get(url("invoice_page", invoice, number)).status_code for number in (0, 2)] == [404, 404]
    assert clerk.get(url("invoice_original", invoice)).content == content


def test_only_the_bills_own_pages_are_shown(clerk):
    invoice = waiting(draw("One\n~\nTwo\n~\nThree"), Proposal.blank("", [Sheet(2, 842, 842)]))
    for route in ("invoices_invoice_change", "invoice_edit"):
        page = clerk.get(url(route, invoice)).text
        assert [url("invoice_page", invoice, number) in page for number in (1, 2, 3)] == [False, True, False]
    assert [clerk.get(url("invoice_page", invoice, number)).status_code for number in (1, 2)] == [404, 200]


@pytest.mark.parametrize("kind", ["PNG", "TIFF", "WEBP"])
def test_a_picture_is_shown_upright_as_it_was_read(clerk, kind):
    lying, output = Image.new("L", (300, 200), "white"), io.BytesIO()
    lying.paste("black", (250, 0, 300, 50))
    lying.save(output, kind)
    sheet = Sheet(1, 200, 300, is_picture=True, corners=turned(AS_IT_LIES, 1))
    invoice = waiting(output.getvalue(), Proposal.blank("", [sheet]))
    shown = Image.open(io.BytesIO(clerk.get(url("invoice_page", invoice, 1)).content))
    assert (shown.format, shown.size, shown.convert("L").getpixel((20, 20)) < 50) == ("JPEG", (200, 300), True)


def test_a_tiff_with_no_reading_shows_each_of_its_pages(clerk, meridian):
    blank, output = Image.new("L", (30, 20)), io.BytesIO()
    blank.save(output, "TIFF", save_all=True, append_images=[blank])
    invoice = books.invoice(meridian, file=File("a.tif", output.getvalue()))
    assert url("invoice_page", invoice, 2) in clerk.get(url("invoices_invoice_change", invoice)).text
    assert [clerk.get(url("invoice_page", invoice, number)).status_code for number in (2, 3)] == [200, 404]


def test_xml_is_never_left_for_the_browser_to_interpret(clerk, meridian):
    invoice = books.invoice(meridian, file=File("a.xml", b"<Invoice><script>alert(1)</script></Invoice>"))
    assert "&lt;script&gt;alert(1)" in clerk.get(url("invoices_invoice_change", invoice)).text
    download = clerk.get(url("invoice_original", invoice))
    assert download["Content-Type"] == "application/octet-stream"
    assert download["Content-Disposition"].startswith("attachment")
    assert clerk.get(url("invoice_page", invoice, 1)).status_code == 404
