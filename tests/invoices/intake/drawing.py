"""Draws plain PDF invoices from a sketch in which each character is a cell of a grid."""

import io
import re

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas


def _font(text):
    """A font that needs no installing. Adobe's Chinese one has Cyrillic too, and reportlab's own has Turkish."""
    if re.search("[\u0400-\u04ff\u3000-\uffff]", text):
        name = "HeiseiMin-W3" if re.search("[ぁ-ヺ請発額計費会]", text) else "STSong-Light"
        pdfmetrics.registerFont(UnicodeCIDFont(name))
        return name
    if re.search("[ğışĞİŞł]", text):
        pdfmetrics.registerFont(TTFont("Vera", "Vera.ttf"))
        return "Vera"
    return "Helvetica"


def draw(sketch, *, turned=False, **options):
    """Two spaces part the pieces. A line of "~" starts a page, and a piece that starts with "!" is large.

    The pieces are drawn last to first, so that nothing can rely on their order in the file.
    """
    output = io.BytesIO()
    canvas = Canvas(output, pagesize=(842, 842), invariant=True, **options)
    for page in re.split(r"\n\s*~\n", sketch):
        if turned:
            canvas.translate(842, 0)
            canvas.rotate(90)
        lines = enumerate(page.splitlines())
        pieces = [(y, found) for y, line in lines for found in re.finditer(r"\S+(?: \S+)*", line)]
        for y, found in reversed(pieces):
            text, size = (found[0][1:], 12) if found[0][0] == "!" else (found[0], 8)
            canvas.setFont(_font(text), size)
            canvas.drawString(20 + 8.5 * found.start(), 810 - 14 * y, text)
        canvas.showPage()
    canvas.save()
    return output.getvalue()


def bill(order, *, net="2000.00", tax="160.00", total="2160.00", number="P-1", more=""):
    """MER's plain invoice for a hundred linen sets."""
    return draw(f"""
!MER Supplies
Invoice no: {number}      Date: 2026-09-15      {f"Order: {order}" if order else ""}
Subtotal      {net}
Tax 8%        {tax}
Total USD     {total}
{more}""")
