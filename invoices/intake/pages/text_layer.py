"""A PDF's own words. Their order in the file says little: labels and values are often drawn far apart."""

import math
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from typing import TYPE_CHECKING

from invoices.documents import UnreadableDocument
from invoices.documents.pdf import open_pdf
from invoices.intake.pages.sheets import AS_IT_LIES, Sheet, Word, turned

if TYPE_CHECKING:
    from pypdfium2 import PdfPage, PdfTextPage

MOST_PAGES = 40
MOST_LETTERS = 12_000  # of one page
FEWEST_LETTERS = 60  # with fewer, text beside a large picture is only a scanner's stamp
WORD_GAP = 0.14  # in text heights

Edges = tuple[float, float, float, float]  # left, top, right, bottom


def read_sheets(content: bytes) -> list[Sheet]:
    """A page that shows no text of its own comes back as a picture, with no words."""
    sheets = []
    with open_pdf(content) as document:
        if len(document) > MOST_PAGES:
            raise UnreadableDocument(f"The PDF has more than {MOST_PAGES} pages. Save the bill's own pages as a PDF.")
        for index in range(len(document)):
            with closing(document[index]) as page, closing(page.get_textpage()) as text:
                sheets.append(_sheet(index + 1, page, text))
    return sheets


def _sheet(number: int, page: "PdfPage", text: "PdfTextPage") -> Sheet:
    from pypdfium2 import raw  # slow to load, and most commands never need it

    letters = [
        chr(min(raw.FPDFText_GetUnicode(text, at), 0xFFFD)) for at in range(min(text.count_chars(), MOST_LETTERS))
    ]
    letters = ["-" if letter in "\x02\xad\ufffe" else letter for letter in letters]
    # A scanner's own OCR lays unseen text over its picture. A person could not check that.
    turns = {
        at: round(raw.FPDFText_GetCharAngle(text, at) * 8 / math.pi) % 16
        for at, letter in enumerate(letters)
        if letter.strip()
        if raw.FPDFTextObj_GetTextRenderMode(raw.FPDFText_GetTextObject(text, at)) != raw.FPDF_TEXTRENDERMODE_INVISIBLE
    }
    # Stamps and margin notes that run another way are left out.
    usual = max(Counter(turns.values()).items(), key=lambda item: item[1], default=(0, 0))[0]
    legible = [
        at for at, turn in turns.items() if turn == usual and letters[at].isprintable() and letters[at] != "\ufffd"
    ]
    quarters = round(usual / 4) % 4
    left, top, right, bottom = _upright(page.get_bbox(), quarters)
    width, height = max(right - left, 1.0), max(bottom - top, 1.0)
    if len(legible) < len(turns) / 3 or (len(legible) < FEWEST_LETTERS and _shows_a_picture(page, bool(legible))):
        return Sheet(number, width, height, is_picture=True)
    boxes = {at: _upright(text.get_charbox(at, loose=True), quarters) for at in legible}
    placed = [
        (Word(letters[at], box[0] - left, box[1] - top, box[2] - left, box[3] - top), letters[at - 1].isspace())
        for at, box in boxes.items()
        if box[3] - box[1] > 0.5 and left <= box[2] and box[0] <= right and top <= box[3] and box[1] <= bottom
    ]
    corners = turned(AS_IT_LIES, quarters + page.get_rotation() // 90)
    return Sheet(number, width, height, tuple(_words(placed)), corners=corners)


def _shows_a_picture(page: "PdfPage", has_text: bool) -> bool:
    """With no text at all, any drawing may be writing."""
    from pypdfium2 import raw

    if not has_text:
        return raw.FPDFPage_CountObjects(page) > 0
    boxes = (image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE], max_depth=3))
    return any((box[2] - box[0]) * (box[3] - box[1]) > 0.25 * math.prod(page.get_size()) for box in boxes)


def _upright(box: Edges, quarters: int) -> Edges:
    left, bottom, right, top = box
    for _ in range(quarters):
        left, bottom, right, top = -top, left, -bottom, right
    return left, -top, right, -bottom


def _words(letters: list[tuple[Word, bool]]) -> Iterator[Word]:
    """Each letter comes with whether a space precedes it."""
    runs: list[list[Word]] = []
    for letter, spaced in letters:
        last = runs[-1][-1] if runs else None
        if last and not spaced and _follows(last, letter):
            runs[-1].append(letter)
        else:
            runs.append([letter])
    for run in runs:
        text = unicodedata.normalize("NFKC", "".join(letter.text for letter in run[:200])).replace("−", "-")
        top, bottom = min(letter.top for letter in run), max(letter.bottom for letter in run)
        edges = (round(edge, 2) for edge in (run[0].left, top, max(letter.right for letter in run), bottom))
        if text := "".join(text.split()):
            yield Word(text, *edges)  # type: ignore[arg-type]


def _follows(last: Word, letter: Word) -> bool:
    height = min(last.height, letter.height)
    level = min(last.bottom, letter.bottom) - max(last.top, letter.top) > 0.55 * height
    # The letters of a ligature share one box.
    return level and (-0.6 < (letter.left - last.right) / height < WORD_GAP or letter.left == last.left)
