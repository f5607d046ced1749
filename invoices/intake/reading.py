"""Any file that may hold an invoice. Needs no database."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from invoices.documents import ParsedInvoice, PlainPdf, UnreadableDocument, read_documents
from invoices.documents.child import in_child
from invoices.intake.pages.kinds import Kind
from invoices.intake.pages.learning import learn
from invoices.intake.pages.lessons import Lessons
from invoices.intake.pages.proposal import Proposal
from invoices.intake.pages.reader import propose, propose_all
from invoices.intake.pages.sheets import Sheet
from invoices.intake.pages.text_layer import read_sheets
from invoices.intake.pictures.engine import NO_OCR, engine
from invoices.intake.pictures.opening import count_pictures, picture_type
from invoices.intake.pictures.tesseract import Tesseract

T = TypeVar("T")
MOST_PICTURES = 20
OPENCV_MEGABYTES = 190
_ADVICE = {
    (b"GIF8",): "This kind of picture cannot be read. Save it as PDF, PNG or JPEG.",
    (b"PK\x03\x04",): "The file is an office document. Save it as a PDF. "
    "A spreadsheet of invoices is imported as the kind `invoices`.",
    (b"\xd0\xcf\x11\xe0",): "The file is an Outlook message or an old office document. Save it as .eml or as a PDF.",
}


def read_any(name: str, content: bytes | UnreadableDocument, hotel: Collection[str] = ()) -> list[Proposal]:
    """Each bill or other paper in a file: an e-invoice as it is stated, or an unconfirmed reading of its pages.

    `hotel` has the buyer's names and tax IDs. Pictures take seconds, so a file with any gives one blank proposal that
    `awaits_ocr`, for `read_pictures`. Raises UnreadableDocument.
    """
    if isinstance(content, UnreadableDocument):
        raise content
    if picture_type(content):
        count = in_child(count_pictures, content)
        sheets = [Sheet(number, 1, 1, is_picture=True) for number in range(1, min(count, MOST_PICTURES + 1) + 1)]
    else:
        for starts, advice in _ADVICE.items():
            if content.startswith(starts):
                raise UnreadableDocument(advice)
        try:
            return [Proposal.stated(document) for document in read_documents(content, name)]
        except PlainPdf:
            sheets = in_child(read_sheets, content)
    if sum(sheet.is_picture for sheet in sheets) > MOST_PICTURES:
        raise UnreadableDocument(f"The file has more than {MOST_PICTURES} scanned pages. Scan them in smaller piles.")
    if not any(sheet.is_picture for sheet in sheets):
        return in_child(_with_sheets, content, propose_all, sheets, hotel)
    if engine() is None:
        return _without_ocr(content, sheets, hotel)
    return [replace(Proposal.blank("The picture is being read.", sheets), awaits_ocr=True)]


def read_pictures(content: bytes, sheets: Sequence[Sheet], hotel: Collection[str] = ()) -> list[Proposal]:
    """As `read_any`, with OCR. Each picture has the child's caps to itself, and one that fails is a stated doubt."""
    if (tesseract := engine()) is None:
        return _without_ocr(content, sheets, hotel)
    read = list(sheets)
    for at, sheet in enumerate(sheets):
        if sheet.is_picture:
            with suppress(UnreadableDocument):
                read[at] = in_child(_read_picture, content, sheet.number, tesseract, library=OPENCV_MEGABYTES)
    return in_child(_with_sheets, content, propose_all, read, hotel)


def read_again(
    sheets: Sequence[Sheet], hotel: Collection[str], lessons: Lessons | None = None, kind: Kind | None = None
) -> Proposal:
    """One paper's sheets, with its vendor's lessons, or as the kind that a person says it is."""
    return in_child(_with_sheets, b"", propose, sheets, hotel, lessons, kind)


def lessons_from(
    sheets: Sequence[Sheet], hotel: Collection[str], known: Lessons, right: ParsedInvoice | None, kind: Kind
) -> Lessons:
    """`known`, and what a person's reading of these sheets adds."""
    return in_child(_with_sheets, b"", learn, sheets, hotel, known, right, kind)


def _without_ocr(content: bytes, sheets: Sequence[Sheet], hotel: Collection[str]) -> list[Proposal]:
    if any(sheet.words for sheet in sheets):
        return in_child(_with_sheets, content, propose_all, sheets, hotel)
    return [Proposal.blank(NO_OCR, sheets)]


def _with_sheets(_content: bytes, work: Callable[..., T], *arguments: object) -> T:
    return work(*arguments)


def _read_picture(content: bytes, number: int, tesseract: Tesseract) -> Sheet:
    import cv2  # only the child loads it

    from invoices.intake.pictures.ocr import read_picture

    try:
        return read_picture(content, number, tesseract)
    except cv2.error as error:  # also its way of running out of memory
        raise UnreadableDocument("The picture could not be prepared for OCR.") from error
