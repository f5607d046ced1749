"""The file as it arrived. A vendor's file is never served for the browser to interpret: pages become pictures."""

from dataclasses import dataclass

from django.db.models import BinaryField
from django.db.models.functions import Substr
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header

from core.console import page
from invoices.documents import UnreadableDocument
from invoices.documents.child import in_child
from invoices.documents.pdf import page_count, page_png
from invoices.documents.xml import as_text
from invoices.models import Invoice, Original

PDF = "application/pdf"
PICTURES = ("image/png", "image/jpeg")
MOST_PAGES = 20
MOST_TEXT = 30_000
LONGEST_SIDE = 1800  # pixels, whatever size the page claims to be


@dataclass(frozen=True)
class Preview:
    name: str
    pages: range = range(0)
    pages_left_out: int = 0
    text: str = ""


def preview(invoice: Invoice) -> Preview | None:
    if (original := invoice.original) is None:
        return None
    if original.media_type in PICTURES:
        return Preview(original.name, range(1, 2))
    if original.media_type == PDF:
        try:
            count = in_child(page_count, bytes(original.content))
        except UnreadableDocument:
            count = 0
        return Preview(original.name, range(1, min(count, MOST_PAGES) + 1), max(count - MOST_PAGES, 0))
    start = Substr("content", 1, MOST_TEXT + 1, output_field=BinaryField())
    content = bytes(Original.objects.filter(pk=original.pk).values_list(start, flat=True).get())
    text = as_text(content[:MOST_TEXT])
    return Preview(original.name, text=text + "…" * (len(content) > MOST_TEXT))


@page("payables/invoices/<int:invoice_id>/original/", name="invoice_original", needs="invoices.view_invoice")
def download(request: HttpRequest, invoice_id: int) -> HttpResponse:
    original = get_object_or_404(Original, invoices=invoice_id)
    headers = {"Content-Disposition": content_disposition_header(True, original.name)}
    return HttpResponse(bytes(original.content), content_type="application/octet-stream", headers=headers)


@page("payables/invoices/<int:invoice_id>/pages/<int:number>/", name="invoice_page", needs="invoices.view_invoice")
def page_picture(request: HttpRequest, invoice_id: int, number: int) -> HttpResponse:
    original = get_object_or_404(Original, invoices=invoice_id)
    if original.media_type in PICTURES and number == 1:
        return HttpResponse(bytes(original.content), content_type=original.media_type)
    try:
        picture = in_child(page_png, bytes(original.content), number, LONGEST_SIDE)
    except UnreadableDocument as error:
        raise Http404 from error
    return HttpResponse(picture, content_type="image/png")
