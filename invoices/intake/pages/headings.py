"""The headings over a table's columns. They only suggest what a column holds: arithmetic has the last word."""

import itertools
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from core.tables.text import fold
from invoices.intake.pages.figures import Figure
from invoices.intake.pages.pieces import Piece, Row
from invoices.intake.pages.sheets import Box, overlap
from invoices.intake.pages.words import amount_words, find

# Of a heading with several of these words, the first one here decides: "Discount amount", "Unit price".
ROLES = ("discount", "tax", "amount", "price", "quantity", "pack", "unit", "day", "description", "item", "position")
MOST_ROWS = 4


@dataclass(frozen=True)
class Column:
    role: str  # one of ROLES, or "" for a heading that is not known
    left: float
    right: float
    text: str


@dataclass(frozen=True, eq=False)
class Heading:
    rows: range
    columns: tuple[Column, ...]

    def over(self, box: Box) -> Column:
        """A heading may be set left while its figures are set right, so the nearest one counts."""

        def nearness(column: Column) -> float:
            gap = max(column.left - box.right, box.left - column.right)
            return overlap(column, box) if gap < 0 else -gap * (1.5 if column.left > box.left else 1)

        return max(self.columns, key=nearness)

    def has(self, role: str) -> bool:
        return any(column.role == role for column in self.columns)


def find_headings(rows: Sequence[Row], figures: Sequence[Sequence[Figure]], taught: Mapping[str, str]) -> list[Heading]:
    """`taught` gives the role of a heading by its folded text."""
    wordy = [not any(one.is_money and one.decimals for one in row) for row in figures]
    headings: list[Heading] = []
    for index, row in enumerate(rows):
        if not wordy[index] or (headings and index < headings[-1].rows.stop) or len(_known(row, taught)) < 2:
            continue
        first, last = index, index
        floor = headings[-1].rows.stop if headings else 0
        while first > floor and index - first < 2 and wordy[first - 1] and _wraps(rows[first - 1], rows[first], row):
            first -= 1
        while last + 1 < len(rows) and last - first < MOST_ROWS and wordy[last + 1]:
            if not _wraps(rows[last], rows[last + 1], row, rows[last + 1]):
                break
            last += 1
        columns = _columns([piece for each in rows[first : last + 1] for piece in each], taught)
        roles = {column.role for column in columns} - {""}
        has_values = any(re.search(r"\d{4}", column.text) for column in columns if column.role)
        if (
            roles & {"amount", "price", "quantity"}
            and not has_values
            and sum(bool(column.role) for column in columns) >= 0.4 * len(columns)
        ):
            headings.append(Heading(range(first, last + 1), tuple(columns)))
    return headings


def _known(row: Row, taught: Mapping[str, str]) -> list[Column]:
    return [column for column in _columns(row, taught) if column.role and len(column.text) < 45]


def _wraps(upper: Row, lower: Row, heading: Row, added: Row | None = None) -> bool:
    """Whether a row goes on with the heading's words, as against a group's title or a line's description."""
    added = added or upper
    gap = min(piece.top for piece in lower) - max(piece.bottom for piece in upper)
    short = all(len(piece.text) < 28 and sum(map(str.isdigit, piece.text)) < 4 for piece in added)
    spans = any(sum(overlap(piece, other) > 0 for other in heading) > 1 for piece in added)
    alone_at_left = len(added) == 1 and added[0].right < (heading[0].left + heading[-1].right) / 2
    close = gap < (0.1 if alone_at_left else 0.5) * heading[0].height
    return upper[0].page == lower[0].page and close and short and not spans


def _columns(pieces: Sequence[Piece], taught: Mapping[str, str]) -> list[Column]:
    cells: list[Column] = []
    for part in (part for piece in pieces for part in _parts(piece)):
        at = next((at for at, cell in enumerate(cells) if overlap(cell, part) > 0.3), None)
        if at is None:
            cells.append(part)
        else:
            cell = cells[at]
            cells[at] = Column("", min(cell.left, part.left), max(cell.right, part.right), f"{cell.text} {part.text}")
    columns = [replace(cell, role=taught.get(fold(cell.text)) or _role(cell.text)) for cell in cells]
    # "Desc." is a description in English, and a discount in Portuguese.
    for at, column in enumerate(columns):
        if column.role == "description" and find(column.text, "discount") and at > 1:
            columns[at] = replace(column, role="discount")
    # With no other heading for amounts, the last price is the line's.
    prices = [column for column in columns if column.role == "price"]
    if prices and not any(column.role == "amount" for column in columns):
        last = max(prices, key=lambda column: column.right)
        if len(prices) > 1 or not any(column.role and column.left > last.left for column in columns):
            columns[columns.index(last)] = replace(last, role="amount")
    return columns


def _parts(piece: Piece) -> list[Column]:
    """Headings that are set close together, such as "Qty Unit", are parted again."""
    labels = find(piece.text, *ROLES)
    cuts = [
        label.start
        for last, label in itertools.pairwise(labels)
        if piece.text[last.end : label.start].strip(".") == " " and _are_two(last.meaning, label.meaning)
    ]
    parts = []
    for start, end in zip([0, *cuts], [*cuts, len(piece.text)], strict=True):
        words = piece.words_in(start, end)
        parts.append(Column("", words[0].left, words[-1].right, piece.text[start:end].strip()))
    return parts


def _are_two(first: str, second: str) -> bool:
    if first == second or {first, second} in ({"item", "position"}, {"item", "description"}, {"amount", "tax"}):
        return False
    return "quantity" in (first, second) or first in ("position", "day") or second == "description"


def _role(text: str) -> str:
    used = {label.meaning for label in find(text, *ROLES, "total", compounds=True)}
    qualifiers = amount_words(text)
    if qualifiers & {"with", "before"} and used & {"price", "amount", "total"}:
        used -= {"tax", "discount"}
    if "quantity" in used and not used & {"price", "discount"}:
        return "quantity"
    if used >= {"unit", "amount"} or ("price" in used and used & {"unit", "item"}):
        used = {"price"}
    if "total" in used or (not used and qualifiers & {"net", "gross"}):
        used.add("amount")
    return next((role for role in ROLES if role in used), "")
