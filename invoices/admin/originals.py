"""The file as it arrived. A vendor's file is never served for the browser to interpret: pages become pictures."""

import codecs
import io
from contextlib import closing
from dataclasses import dataclass

from django.db.models import BinaryField
from django.db.models.functions import Substr
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header

from core.console import page
from invoices.documents import UnreadableDocument
from invoices.documents.pdf import open_pdf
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
            with open_pdf(bytes(original.content)) as document:
                count = len(document)
        except UnreadableDocument:
            count = 0
        return Preview(original.name, range(1, min(count, MOST_PAGES) + 1), max(count - MOST_PAGES, 0))
    start = Substr("content", 1, MOST_TEXT + 1, output_field=BinaryField())
    content = bytes(Original.objects.filter(pk=original.pk).values_list(start, flat=True).get())
    wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = content[:MOST_TEXT].decode("utf-16" if wide else "utf-8-sig", errors="replace")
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
        with open_pdf(bytes(original.content)) as document:
            if not 1 <= number <= len(document):
                raise Http404
            with (
                closing(document[number - 1]) as sheet,
                closing(sheet.render(scale=LONGEST_SIDE / max(*sheet.get_size(), 1))) as bitmap,
            ):
                picture = bitmap.to_pil().copy()  # the bitmap's memory is pdfium's
    except UnreadableDocument as error:
        raise Http404 from error
    output = io.BytesIO()
    picture.save(output, "PNG", compress_level=3)
    return HttpResponse(output.getvalue(), content_type="image/png")
