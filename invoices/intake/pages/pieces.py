"""A sheet's words in rows, and each row in pieces: the words that stand together."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby

from invoices.intake.pages.sheets import Place, Sheet, Word

COLUMN_GAP = 0.85  # in text heights
MOST_PIECES = 40  # of one row
_RULE = frozenset("-=_*~—–·.|")


@dataclass(eq=False)
class Piece:
    words: list[Word]
    sheet: Sheet = field(repr=False)
    row: list[Piece] = field(default_factory=list, repr=False)
    under: Piece | None = field(default=None, repr=False)
    over: Piece | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        self.text = " ".join(word.text for word in self.words)[:400]
        self.left, self.right = self.words[0].left, self.words[-1].right
        self.top, self.bottom = min(word.top for word in self.words), max(word.bottom for word in self.words)
        self.height = self.bottom - self.top
        self.page = self.sheet.number

    @property
    def beside(self) -> list[Piece]:
        """The pieces to its right."""
        return self.row[self.row.index(self) + 1 :]

    @property
    def before(self) -> Piece | None:
        return self.row[at - 1] if (at := self.row.index(self)) else None

    def spans(self) -> Iterator[tuple[Word, int, int]]:
        """Each word, with its start and end in the text."""
        at = 0
        for word in self.words:
            yield word, at, at + len(word.text)
            at += len(word.text) + 1

    def words_in(self, start: int, end: int) -> list[Word]:
        return [word for word, first, last in self.spans() if first < end and start < last]

    def words_of(self, text: str) -> list[Word]:
        at = self.text.find(text)
        return (self.words_in(at, at + len(text)) if at >= 0 else []) or self.words

    def place(self, text: str = "") -> Place:
        return self.sheet.place(self.words_of(text))


Row = list[Piece]


def rows_of(sheet: Sheet) -> list[Row]:
    """Top to bottom, each with its pieces from left to right."""
    rows = []
    for line in _lines(word for word in sheet.words if len(word.text) < 3 or not _RULE.issuperset(word.text)):
        row = [Piece(_closed_up(run), sheet) for run in _runs(line)][:MOST_PIECES]
        for piece in row:
            piece.row = row
        rows.append(row)
    for index, row in enumerate(rows):
        for piece in row:
            piece.under = _nearest(piece, rows[index + 1 : index + 5])
            piece.over = _nearest(piece, rows[max(index - 4, 0) : index][::-1])
    return rows


def text_of(row: Row) -> str:
    return "  ".join(piece.text for piece in row)


def _lines(words: Iterable[Word]) -> list[list[Word]]:
    """Left to right, each word joins the line whose last word is level with it, so a line may slope or bend."""
    lines: list[list[Word]] = []
    bands: dict[int, list[list[Word]]] = {}
    words = sorted(words, key=lambda word: word.left)
    band = max(sorted(word.height for word in words)[len(words) // 2], 0.5) if words else 1.0
    for word in words:
        here = int((word.top + word.bottom) / 2 / band)
        near = [line for step in (-1, 0, 1) for line in bands.get(here + step, ())[-6:]]
        line = max(near, key=lambda line: _level(line[-1], word), default=None)
        if line is None or _level(line[-1], word) < 0.5:
            lines.append(line := [])
        if all(line is not other for other in bands.setdefault(here, [])):
            bands[here].append(line)
        line.append(word)
    return sorted(lines, key=lambda line: sum(word.top + word.bottom for word in line) / len(line))


def _level(last: Word, word: Word) -> float:
    """How well the word goes on from the last: 1 if they share a middle, and less if one stands over the other."""
    height = min(last.height, word.height)
    shared = (min(last.bottom, word.bottom) - max(last.top, word.top)) / height
    apart = abs(last.top + last.bottom - word.top - word.bottom) / 2 / height
    stacked = word.left < last.right - height and word.text != last.text
    return shared - 0.25 * apart - 0.35 * stacked + 0.1 * (0 <= word.left - last.right < height)


def _runs(line: list[Word]) -> list[list[Word]]:
    runs: list[list[Word]] = []
    for word in line:
        last = runs[-1][-1] if runs else None
        if last and last.text == word.text and word.left - last.left < 0.1 * word.height:
            continue  # drawn twice, as makeshift bold
        if last and word.left - last.right < COLUMN_GAP * min(word.height, last.height):
            runs[-1].append(word)
        else:
            runs.append([word])
    return runs


def _closed_up(words: list[Word]) -> list[Word]:
    """Joins what is one word: a title in spaced letters, Chinese set wide, and parts that were drawn apart."""
    singles = [list(run) for is_single, run in groupby(words, _is_letter) if is_single]
    spaced = {word for run in singles if len(run) > 3 for word in run[1:]}
    joined = words[:1]
    for word in words[1:]:
        last = joined[-1]
        touches = abs(word.left - last.right) < 0.05 * word.height
        if word in spaced or touches or (_is_ideograph(last.text[-1]) and _is_ideograph(word.text[0])):
            joined[-1] = replace(last, text=last.text + word.text, right=word.right, sure=min(last.sure, word.sure))
        else:
            joined.append(word)
    return joined


def _is_letter(word: Word) -> bool:
    return len(word.text) == 1 and word.text.isalpha()


def _is_ideograph(letter: str) -> bool:
    return "\u3040" <= letter <= "\u9fff"


def _nearest(piece: Piece, rows: list[Row]) -> Piece | None:
    for row in rows:
        for other in row:
            distance = max(other.top - piece.bottom, piece.top - other.bottom)
            if other.left < piece.right and piece.left < other.right and distance < 2.2 * piece.height:
                return other
    return None
