"""The file as it arrived. A vendor's file is never served for the browser to interpret: pages become pictures.

To show any Original, give `preview_of` to the template invoices/original.html, and answer its two addresses with
`picture_of` and `attachment`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.db.models import BinaryField
from django.db.models.functions import Substr
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.http import content_disposition_header

from core.console import page
from invoices.documents import UnreadableDocument
from invoices.documents.child import in_child
from invoices.documents.pdf import is_pdf, page_count
from invoices.documents.xml import as_text
from invoices.intake.pages.sheets import AS_IT_LIES, Sheet
from invoices.intake.pictures.drawing import page_jpeg
from invoices.intake.pictures.opening import count_pictures, picture_type
from invoices.models import Companion, Invoice, Original, Pages
from invoices.rules.stored import from_json

MOST_PAGES = 20  # of a file whose pages are not known
MOST_TEXT = 30_000
LONGEST_SIDE = 1800  # pixels, whatever size the page claims to be


@dataclass(frozen=True)
class Picture:
    number: int
    url: str
    height: int = 1414  # for a width of 1000, so that the page has its room before it loads


@dataclass(frozen=True)
class Preview:
    name: str
    download_url: str
    pages: Sequence[Picture] = ()
    pages_left_out: int = 0
    text: str = ""


def sheets_of(pages: Pages | None) -> list[Sheet]:
    """Without their words, which drawing does not need."""
    return [from_json(Sheet, each | {"words": []}) for each in pages.proposal.get("sheets", ())] if pages else []


def preview_of(
    original: Original, sheets: Sequence[Sheet], *, page_url: Callable[[int], str], download_url: str
) -> Preview:
    """These sheets of the file; with none, all of it."""
    if sheets:
        pictures = [Picture(one.number, page_url(one.number), round(1000 * one.height / one.width)) for one in sheets]
        return Preview(original.name, download_url, pictures)
    first_bytes = Substr("content", 1, MOST_TEXT + 1, output_field=BinaryField())
    start = bytes(Original.objects.filter(pk=original.pk).values_list(first_bytes, flat=True).get())
    if picture_type(start) or is_pdf(start):
        count = _count_pages(original, picture_type(start))
        pictures = [Picture(number, page_url(number)) for number in range(1, min(count, MOST_PAGES) + 1)]
        return Preview(original.name, download_url, pictures, count - len(pictures))
    return Preview(original.name, download_url, text=as_text(start[:MOST_TEXT]) + "…" * (len(start) > MOST_TEXT))


def picture_of(original: Original, sheets: Sequence[Sheet], number: int) -> HttpResponse:
    """One page, upright as it was read. Where sheets are given, any other page is not found."""
    corners = {sheet.number: sheet.corners for sheet in sheets} or {number: AS_IT_LIES}
    content = bytes(original.content)
    if number < 1 or number not in corners or not (picture_type(content) or is_pdf(content)):
        raise Http404
    try:
        picture = in_child(page_jpeg, content, number, LONGEST_SIDE, corners[number])
    except UnreadableDocument as error:
        raise Http404 from error
    return HttpResponse(picture, content_type="image/jpeg")


def attachment(original: Original) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, original.name)}
    return HttpResponse(bytes(original.content), content_type="application/octet-stream", headers=headers)


def preview(invoice: Invoice, sheets: Sequence[Sheet] = ()) -> Preview | None:
    """The invoice's own pages."""
    if invoice.original is None:
        return None
    return preview_of(
        invoice.original,
        sheets or sheets_of(Pages.objects.filter(invoice=invoice).first()),
        page_url=lambda number: reverse("admin:invoice_page", args=[invoice.pk, number]),
        download_url=reverse("admin:invoice_original", args=[invoice.pk]),
    )


def second_file(invoice: Invoice) -> Preview | None:
    """Of an invoice that came as both a PDF and XML."""
    companions = Companion.objects.select_related("original").defer("original__content")
    if (companion := companions.filter(invoice=invoice).first()) is None:
        return None
    return preview_of(
        companion.original,
        from_json(list[Sheet], companion.sheets),
        page_url=lambda number: reverse("admin:companion_picture", args=[invoice.pk, number]),
        download_url=reverse("admin:companion", args=[invoice.pk]),
    )


@page("payables/invoices/<int:invoice_id>/original/", name="invoice_original", needs="invoices.view_invoice")
def download(request: HttpRequest, invoice_id: int) -> HttpResponse:
    return attachment(get_object_or_404(Original, invoices=invoice_id))


@page("payables/invoices/<int:invoice_id>/pages/<int:number>/", name="invoice_page", needs="invoices.view_invoice")
def page_picture(request: HttpRequest, invoice_id: int, number: int) -> HttpResponse:
    original = get_object_or_404(Original, invoices=invoice_id)
    return picture_of(original, sheets_of(Pages.objects.filter(invoice=invoice_id).first()), number)


def _count_pages(original: Original, picture: str) -> int:
    if picture and picture != "image/tiff":
        return 1
    try:
        return in_child(count_pictures if picture else page_count, bytes(original.content))
    except UnreadableDocument:
        return 0
