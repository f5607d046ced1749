"""A PDF's text by position. The order in the file says little: labels and values are often drawn far apart."""

from __future__ import annotations

import math
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from invoices.documents.pdf import open_pdf

if TYPE_CHECKING:
    from pypdfium2 import PdfPage

PAGES_AT_EACH_END = 4
MAX_CHARACTERS = 12_000  # of one page
COLUMN_GAP, WORD_GAP = 0.85, 0.14  # in text heights


@dataclass(eq=False)
class Piece:
    """Words that stand together on a line. Positions are in points from the top left of the upright page."""

    text: str
    left: float
    right: float
    top: float
    bottom: float
    page: int = 0
    row: list[Piece] = field(default_factory=list, repr=False)
    under: Piece | None = field(default=None, repr=False)
    over: Piece | None = field(default=None, repr=False)

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def beside(self) -> list[Piece]:
        """The pieces to its right."""
        return self.row[self.row.index(self) + 1 :]

    def is_level_with(self, other: Piece) -> bool:
        return min(self.bottom, other.bottom) - max(self.top, other.top) > 0.55 * min(self.height, other.height)

    def absorb(self, other: Piece, *, spaced: bool) -> bool:
        """Take in what follows closely on the same line."""
        gap = (other.left - self.right) / min(self.height, other.height)
        if not (-0.6 < gap < COLUMN_GAP and self.is_level_with(other)):
            return False
        self.text += " " * (spaced or gap > WORD_GAP) + other.text
        self.right, self.top, self.bottom = other.right, min(self.top, other.top), max(self.bottom, other.bottom)
        return True


def read_rows(content: bytes) -> list[list[Piece]]:
    """Every line of the first and last pages, top to bottom, each with its pieces from left to right."""
    rows = []
    with open_pdf(content) as document:
        numbers = range(len(document))
        for number in sorted({*numbers[:PAGES_AT_EACH_END], *numbers[-PAGES_AT_EACH_END:]}):
            with closing(document[number]) as page:
                rows += _in_rows(_runs(page), number + 1)
    return rows


def _runs(page: PdfPage) -> list[Piece]:
    runs: list[Piece] = []
    for letter, spaced in _letters(page):
        if not (runs and runs[-1].absorb(letter, spaced=spaced)):
            runs.append(letter)
    return runs


def _letters(page: PdfPage) -> Iterator[tuple[Piece, bool]]:
    """Each letter, and whether a space precedes it. Stamps and margin notes that run another way are left out."""
    from pypdfium2 import raw  # slow to load, and most commands never need it

    with closing(page.get_textpage()) as text:
        indexes = range(min(text.count_chars(), MAX_CHARACTERS))
        letters = [chr(min(raw.FPDFText_GetUnicode(text, index), 0xFFFD)) for index in indexes]
        turns = {i: round(raw.FPDFText_GetCharAngle(text, i) * 8 / math.pi) % 16 for i in indexes if letters[i].strip()}
        usual = max(Counter(turns.values()).items(), key=lambda item: item[1], default=(0, 0))[0]
        for index, turn in turns.items():
            letter = "-" if letters[index] in "\x02\xad\ufffe" else letters[index]
            if turn != usual or not letter.isprintable():
                continue
            left, bottom, right, top = text.get_charbox(index, loose=True)
            for _ in range(round(usual / 4) % 4):
                left, bottom, right, top = -top, left, -bottom, right
            if top - bottom > 0.5:
                yield Piece(letter, left, right, -top, -bottom), index > 0 and letters[index - 1].isspace()


def _in_rows(runs: list[Piece], page: int) -> list[list[Piece]]:
    lines: list[list[Piece]] = []
    for run in sorted(runs, key=lambda run: run.bottom + run.top):
        if lines and min(lines[-1][:8], key=lambda piece: piece.height).is_level_with(run):
            lines[-1].append(run)
        else:
            lines.append([run])
    rows: list[list[Piece]] = []
    for line in lines:
        row: list[Piece] = []
        for run in sorted(line, key=lambda run: run.left):
            drawn_twice = row and row[-1].text == run.text and run.left - row[-1].left < 1  # makeshift bold
            if not drawn_twice and not (row and row[-1].absorb(run, spaced=False)):
                row.append(run)
        for piece in row:
            piece.text, piece.page, piece.row = _tidy(piece.text), page, row
        rows.append(row)
    for index, row in enumerate(rows):
        for piece in row[:40]:
            piece.under = _nearest(piece, rows[index + 1 : index + 5])
            piece.over = _nearest(piece, rows[max(index - 4, 0) : index][::-1])
    return rows


def _nearest(piece: Piece, rows: list[list[Piece]]) -> Piece | None:
    for row in rows:
        for other in row[:40]:
            distance = max(other.top - piece.bottom, piece.top - other.bottom)
            if other.left < piece.right and piece.left < other.right and distance < 2.2 * piece.height:
                return other
    return None


def _tidy(text: str) -> str:
    words = unicodedata.normalize("NFKC", text[:400]).replace("−", "-").split()
    letter_spaced = len(words) > 3 and all(len(word) == 1 for word in words)
    return ("" if letter_spaced else " ").join(words)
