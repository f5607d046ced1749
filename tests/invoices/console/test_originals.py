import io

from django.urls import reverse
from PIL import Image

from invoices.services.intake import File
from tests.invoices.console import books
from tests.invoices.documents import files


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


def test_xml_is_never_left_for_the_browser_to_interpret(clerk, meridian):
    invoice = books.invoice(meridian, file=File("a.xml", b"<Invoice><script>alert(1)</script></Invoice>"))
    assert "&lt;script&gt;alert(1)" in clerk.get(url("invoices_invoice_change", invoice)).text
    download = clerk.get(url("invoice_original", invoice))
    assert download["Content-Type"] == "application/octet-stream"
    assert download["Content-Disposition"].startswith("attachment")
    assert clerk.get(url("invoice_page", invoice, 1)).status_code == 404
