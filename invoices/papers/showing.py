"""A file's pages as pictures, and the file as a download. A browser never gets a vendor's file to interpret."""

from collections.abc import Sequence

from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header

from invoices.documents import UnreadableDocument
from invoices.documents.child import in_child
from invoices.documents.pdf import page_count
from invoices.intake.pages.sheets import AS_IT_LIES, Sheet
from invoices.intake.pictures.drawing import page_jpeg
from invoices.models import Original
from invoices.services.intake import PDF

LONGEST_SIDE = 1800
MOST_PAGES = 40


def page_numbers(original: Original, sheets: Sequence[Sheet]) -> list[int]:
    """With no sheets, those of the whole file."""
    if sheets or original.media_type != PDF:
        return [sheet.number for sheet in sheets] or [1] * original.media_type.startswith("image/")
    try:
        return list(range(1, min(in_child(page_count, bytes(original.content)), MOST_PAGES) + 1))
    except UnreadableDocument:
        return []


def picture(original: Original, sheets: Sequence[Sheet], number: int) -> HttpResponse:
    if number not in page_numbers(original, sheets):
        raise Http404
    corners = next((sheet.corners for sheet in sheets if sheet.number == number), AS_IT_LIES)
    try:
        drawn = in_child(page_jpeg, bytes(original.content), number, LONGEST_SIDE, corners)
    except UnreadableDocument as error:
        raise Http404 from error
    return HttpResponse(drawn, content_type="image/jpeg")


def download(original: Original) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, original.name)}
    return HttpResponse(bytes(original.content), content_type="application/octet-stream", headers=headers)
