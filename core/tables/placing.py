"""A table's place in its sheet: the titles above it, its header row, and a row of units below that."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial

from core.tables.clues import Sample, has_digit, is_number
from core.tables.headings import is_remark, read_heading
from core.tables.text import Cell, as_text, filled, fold, one_line

HEADER_WITHIN = 40  # rows from the top
_REPEAT = ", column "  # tells a repeated header from the first
_BRACKETS = re.compile(r"[(\[（].*[)\]）]")


@dataclass
class Layout:
    """A table that has been found, but whose cells have not been read."""

    headers: list[str]
    header_row: int  # counted from 1
    body: Sequence[Sequence[Cell]]
    titles: Sequence[str] = ()  # the cells above the header
    units: Sequence[str] = ()  # the cells of a row of units, which is blank in `body`
    separator: str = ""  # empty in a workbook
    sheets: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @cached_property
    def plain_headers(self) -> list[str]:
        return [header.partition(_REPEAT)[0] for header in self.headers]

    @cached_property
    def samples(self) -> list[Sample]:
        """Each column. Its unit counts as a bracket of its header."""
        samples = []
        for index, header in enumerate(self.plain_headers):
            unit = self.units[index].strip("()[]") if index < len(self.units) else ""
            heading = read_heading(f"{header} ({unit})" if unit else header)
            samples.append(Sample(self.headers[index], heading, partial(self._cells, index)))
        return samples

    def _cells(self, index: int) -> set[Cell]:
        return {line[index] for line in self.body if index < len(line)} - {self.headers[index]}


class KnownHeaders:
    """Counts the cells of a row that name a column."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = set(map(fold, names)) - {""}

    def __call__(self, row: Sequence[Cell]) -> int:
        texts = {cell for cell in row if isinstance(cell, str) and len(cell) < 100}
        return len({key for text in texts for key in (fold(text), fold(_BRACKETS.sub("", text)))} & self.names)


def lay_out(rows: Sequence[Sequence[Cell]], known_headers: KnownHeaders) -> Layout | None:
    """None if every row is blank."""
    first = next((index for index, row in enumerate(rows) if any(map(filled, row))), None)
    if first is None:
        return None
    top = {index: rows[index] for index in range(first, min(first + HEADER_WITHIN, len(rows)))}
    known = {index: known_headers(row) for index, row in top.items()}
    widths = {index: len(set(filter(filled, row))) for index, row in top.items()}
    index = max(known, key=known.__getitem__)
    if known[index] < 2:
        # One known word may be a title's or a value's. Titles are narrower than the table.
        index = next(index for index in top if widths[index] > 0.7 * max(widths.values()))
    names = _texts(rows[index])
    for position, name in enumerate(names):
        if name and name in names[:position]:
            names[position] = f"{name}{_REPEAT}{position + 1}"
    titles = [text for row in rows[first:index] for text in _texts(row) if text]
    body = list(rows[index + 1 :])
    layout = Layout(names, index + 1, body, titles)
    if body and _holds_units(below := _texts(body[0]), _texts(body[1]) if len(body) > 1 else []):
        layout.units, body[0] = below, ()
        layout.notes.append(f"Row {index + 2} was read as the units of the columns.")
    return layout


def _holds_units(row: list[str], following: list[str]) -> bool:
    """Every cell is a unit or the like; or none has a digit, and a unit stands over a number."""
    if any(map(has_digit, row)):
        return all(map(is_remark, row))
    over_numbers = [read_heading(f"({cell})") for cell, below in zip(row, following, strict=False) if is_number(below)]
    measures = any(said.unit or said.currency or said.percent for said in over_numbers if not said.remarks)
    return measures or (any(row) and all(map(is_remark, row)))


def _texts(row: Sequence[Cell]) -> list[str]:
    return [one_line(as_text(cell)) for cell in row]
