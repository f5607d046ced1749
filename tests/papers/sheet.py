"""Pages to draw on. Lengths are millimetres from the top left corner."""

import re
from itertools import combinations
from typing import NamedTuple

import segno
from PIL import Image, ImageDraw, ImageFont
from reportlab.lib.colors import toColor
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader, simpleSplit
from reportlab.pdfbase.pdfmetrics import stringWidth

from tests.papers.fonts import can_draw, font, font_file

A4, WIDE, LETTER = (210, 297), (297, 210), (215.9, 279.4)
FIELD = re.compile(r"\{(\w+)}")
PAGE_COUNT = "¶"  # stands in until the last page is known


class Run(NamedTuple):
    left: float
    right: float
    y: float
    text: str
    font: str
    size: float
    colour: str


class Sheet:
    def __init__(self, bill):
        self.bill, self.used, self.faults = bill, set(), []
        self.pages, self.y = [([], [])], 0

    def setup(self, family, size=9, paper=A4, *, footer="", running="", by_column=False, **table_style):
        self.family, self.size, (self.width, self.height) = family, size, paper
        self.footer, self.by_column, self.table_style = footer, by_column, table_style
        self.running = running or "{seller} - {title} {number} - {page}/{pages}"
        self.bottom = self.height - 30

    def fill(self, template, row=None):
        """The template with its fields filled in, or None if the bill lacks one of them."""
        fields = self.bill.fields | {"page": str(len(self.pages)), "pages": PAGE_COUNT} | (row or {})
        names = FIELD.findall(template)
        if any(fields[name] is None for name in names):
            return None
        self.used.update(names, ["rate_vat"] if "vat" in names and "base" in fields else [])
        text = FIELD.sub(lambda found: fields[found[1]], template)
        return self.fill(text) if "terms" in names else re.sub(r"([$£€¥])-(?=\d)", r"-\1", text)

    def put(self, x, y, text, size, align="<", bold=False, colour="black"):
        name = font(self.family, bold)
        width = stringWidth(text, name, size) / mm
        left = x - width * "<^>".index(align) / 2
        if text:
            self.pages[-1][1].append(Run(left, left + width, y, text, name, size, colour))
        return width

    def wrap(self, text, width, size, bold=False):
        return simpleSplit(text, font(self.family, bold), size, width * mm) or [""]

    def text(self, x, y, template, size=None, align="<", colour="black", width=None):
        """Lines parted by `|`, bold after a `*`. `y` is the first baseline."""
        size = size or self.size
        for part in template.split("|"):
            filled, bold = self.fill(part.removeprefix("*")), part.startswith("*")
            for line in [] if filled is None else filled.split("|"):
                for piece in self.wrap(line, width, size, bold) if width else [line]:
                    self.put(x, y, piece, size, align, bold, colour)
                    y += size * 0.45
        self.y = y

    def pairs(self, x, y, right, template, size=None, *, align="<>", step=None, grid=None, shade=None, ink="black"):
        """`label=value` lines. One that names a tax rate is repeated for each rate."""
        size = size or self.size
        step = step or size * 0.58
        for part in template.split("|"):
            bold = part.startswith("*")
            for row in self.bill.tax_rows() if re.search(r"\{(rate2?|tc)}", part) else [None]:
                if (filled := self.fill(part.removeprefix("*"), row)) is None:
                    continue
                label, value = filled.split("=")
                if grid or (bold and shade):
                    top = y - step / 2 - size * 0.125
                    self.box(x - 2, top, right - x + 4, step, shade if bold else None, grid)
                colour = ink if bold else "black"
                self.put(x, y, label, size, align[0], bold, colour)
                self.put(right, y, value, size, align[1], bold, colour)
                y += step
        self.y = y

    def strip(self, x, y, width, template, size=None, *, line="black", shade=None, align="^", ink="black"):
        """`label=value` cells side by side, each label above its value."""
        size, cells = size or self.size, template.split("|")
        each = width / len(cells)
        for i, cell in enumerate(cells):
            label, value = cell.removeprefix("*").split("=")
            left = x + i * each
            self.box(left, y, each, 5.5, shade, line)
            self.box(left, y + 5.5, each, 6.5, None, line)
            at = left + {"<": 1.5, "^": each / 2, ">": each - 1.5}[align]
            self.put(at, y + 3.9, self.fill(label), size - 1, align, True, ink)
            self.put(at, y + 10, self.fill(value) or "", size, align, cell.startswith("*"))
        self.y = y + 12

    def box(self, x, y, width, height, shade=None, line="black", radius=0, weight=0.5):
        def draw(canvas):
            canvas.setLineWidth(weight)
            canvas.setFillColor(toColor(shade or "white"))
            canvas.setStrokeColor(toColor(line or "white"))
            place = (x * mm, (self.height - y - height) * mm, width * mm, height * mm)
            paint = {"stroke": bool(line), "fill": bool(shade)}
            canvas.roundRect(*place, radius * mm, **paint) if radius else canvas.rect(*place, **paint)

        self.pages[-1][0].append(draw)

    def rule(self, x, y, right, colour="black", weight=0.5):
        self.box(x, y, right - x, 0, None, colour, weight=weight)

    def picture(self, x, y, width, height, image):
        place = (x * mm, (self.height - y - height) * mm, width * mm, height * mm)
        self.pages[-1][0].append(lambda canvas: canvas.drawImage(ImageReader(image), *place))
        self.y = y + height

    def logo(self, x, y, words, colour, sides=6, family="georgia"):
        """A mark and a brand name as a picture, 56 by 14, with no text behind it."""
        image = Image.new("RGB", (672, 168), "white")
        pen = ImageDraw.Draw(image)
        pen.regular_polygon((80, 84, 78), sides, fill=colour)
        pen.ellipse((52, 56, 108, 112), fill="white")
        face = ImageFont.truetype(font_file(family, True), 90)
        face = face.font_variant(size=min(90, int(90 * 490 / face.getlength(words))))
        pen.text((174, 84), words, colour, face, "lm")
        self.picture(x, y, 56, 14, image)

    def qr(self, x, y, size):
        rows = segno.make_qr(f"Synthetic test paper {self.bill.serial} " * 4).matrix
        image = Image.frombytes("L", (len(rows), len(rows)), bytes(0 if dot else 255 for row in rows for dot in row))
        self.picture(x, y, size, size, image.resize((len(rows) * 8,) * 2, Image.Resampling.NEAREST))

    def end_page(self):
        self.text(self.width / 2, self.height - 19, self.footer, 7, "^", "#444444")

    def new_page(self):
        self.end_page()
        self.pages.append(([], []))
        self.text(15, 18, self.running)
        self.y += 5

    def room(self, height, gap=7):
        """Where a block of this height starts: below the last thing drawn, or on a new page."""
        if self.y + gap + height > self.bottom + 5:
            self.new_page()
        return self.y + gap

    def at_foot(self, y):
        """Make sure that the page is empty from `y` down."""
        if self.y > y - 2:
            self.new_page()
        return y

    def check(self, runs):
        for run in runs:
            if (
                run.left < 5
                or run.right > self.width - 5
                or run.y > self.height - 5
                or not can_draw(run.font, run.text)
            ):
                self.faults.append(f"cannot print {run.text!r}")
        for a, b in combinations(runs, 2):
            beside = a.right + 0.5 < b.left or b.right + 0.5 < a.left
            if not beside and a.y - a.size * 0.3 < b.y and b.y - b.size * 0.3 < a.y:
                self.faults.append(f"{a.text!r} touches {b.text!r}")

    def print_on(self, canvas):
        self.end_page()
        canvas.setPageSize((self.width * mm, self.height * mm))
        for shapes, runs in self.pages:
            self.check(runs)
            for draw in shapes:
                draw(canvas)
            # Report writers often store their text in another order than it is read.
            for run in sorted(runs) if self.by_column else runs:
                canvas.setFont(run.font, run.size)
                canvas.setFillColor(toColor(run.colour))
                text = run.text.replace(PAGE_COUNT, str(len(self.pages)))
                canvas.drawString(run.left * mm, (self.height - run.y) * mm, text)
            canvas.showPage()
        assert not self.faults, f"{self.bill.supplier.key}: {self.faults[:4]}"
