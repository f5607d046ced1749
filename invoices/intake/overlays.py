"""What a person would see on a text PDF's page that its words do not tell. Call it through `in_child`."""

import math
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import TYPE_CHECKING

from invoices.documents.pdf import open_pdf

if TYPE_CHECKING:
    from pypdfium2 import PdfPage, PdfTextPage

PIXELS = 1700  # along the page's longer side
FAINTEST_INK = 24  # of 255
MOST_SLANT = math.radians(5)


def overlays(content: bytes, numbers: Sequence[int]) -> list[str]:
    """A sentence for each thing found on these pages."""
    found = []
    with open_pdf(content) as document:
        for number in numbers:
            with closing(document[number - 1]) as page, closing(page.get_textpage()) as text:
                found += [f"Page {number} has {what}. Look at it." for what in _on_page(page, text)]
    return found


def _on_page(page: "PdfPage", text: "PdfTextPage") -> Iterator[str]:
    from pypdfium2 import raw

    letters = {at: chr(min(raw.FPDFText_GetUnicode(text, at), 0xFFFD)) for at in range(text.count_chars())}
    if _is_annotated(page):
        yield "a comment, a stamp or a form field, which was not read"
    if any(letter.isalpha() and _is_slanted(text, at) for at, letter in letters.items()):
        yield "slanted writing, which was not read"
    if _hides(page, text, [at for at, letter in letters.items() if letter.isdigit()]) or _is_pasted_over(page):
        yield "text that is hidden or covered"


def _is_annotated(page: "PdfPage") -> bool:
    from pypdfium2 import raw

    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        raw.FPDFPage_CloseAnnot(annotation)
        if kind != raw.FPDF_ANNOT_LINK:
            return True
    return False


def _is_slanted(text: "PdfTextPage", at: int) -> bool:
    """By its baseline, so that italics do not count. Nor do notes that run up a margin."""
    from pypdfium2 import raw

    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(text, at, matrix)
    return abs(math.remainder(math.atan2(matrix.b, matrix.a), math.pi / 2)) > MOST_SLANT


def _hides(page: "PdfPage", text: "PdfTextPage", digits: Sequence[int]) -> bool:
    """Whether some digit leaves no ink where it stands."""
    page.set_rotation(0)
    left, _, _, top = page.get_bbox()
    scale = PIXELS / max(*page.get_size(), 1)
    with closing(page.render(scale=scale, grayscale=True)) as bitmap:
        picture = bitmap.to_pil().convert("L")
    for at in digits:
        box = text.get_charbox(at)
        edges = ((box[0] - left) * scale, (top - box[3]) * scale, (box[2] - left) * scale, (top - box[1]) * scale)
        shades = picture.crop((*map(math.floor, edges[:2]), *map(math.ceil, edges[2:]))).tobytes()
        if not shades or max(shades) - min(shades) < FAINTEST_INK:
            return True
    return False


def _is_pasted_over(page: "PdfPage") -> bool:
    """Whether a picture is drawn over the middle of some text."""
    from pypdfium2 import raw

    middles: list[tuple[float, float]] = []
    for each in page.get_objects([raw.FPDF_PAGEOBJ_TEXT, raw.FPDF_PAGEOBJ_IMAGE], max_depth=1):
        left, bottom, right, top = each.get_bounds()
        if each.type == raw.FPDF_PAGEOBJ_TEXT:
            middles.append(((left + right) / 2, (bottom + top) / 2))
        elif any(left < x < right and bottom < y < top for x, y in middles):
            return True
    return False
