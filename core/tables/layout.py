"""Finding the table in a file: its sheet, its header row, and which header is which column."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from core.confined import TooHeavy, confined
from core.tables.columns import Column, Fault
from core.tables.options import ReadOptions, Unreadable
from core.tables.sheets import Rows, read_sheets
from core.tables.text import Cell, as_text, fold, one_line, quoted

MAX_BYTES = 50_000_000
TOO_LARGE = f"The file is larger than {MAX_BYTES // 10**6} MB. Split it."
HEADER_WITHIN = 40  # rows from the top
_NOT_TABLES = {b"%PDF": "a PDF", b"\x89PNG": "an image", b"\xff\xd8\xff": "an image", b"\x1f\x8b": "compressed"}
_REPEAT = ", column "  # tells a repeated header from the first
_BRACKETS = re.compile(r"[(\[（].*[)\]）]")


@dataclass
class Layout:
    """A table that has been found, but whose cells have not been read."""

    headers: list[str]
    header_row: int  # counted from 1
    body: Sequence[Sequence[Cell]]
    separator: str = ""  # empty in a workbook
    sheets: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


class Headers:
    """Recognises a kind's columns by their names and synonyms, and by what the user has mapped."""

    def __init__(self, columns: Sequence[Column], mapped: Mapping[str, str]) -> None:
        self.columns = columns
        self.mapped = mapped
        names = (name for column in columns for name in (column.name, *column.synonyms, mapped.get(column.name, "")))
        self._known = set(map(fold, names)) - {""}

    def count(self, row: Sequence[Cell]) -> int:
        texts = {cell for cell in row if isinstance(cell, str) and len(cell) < 100}
        return len({key for text in texts for key in (fold(text), fold(_BRACKETS.sub("", text)))} & self._known)

    def match(self, layout: Layout) -> tuple[dict[str, int], list[Fault]]:
        """The position of each column that the table has, and what is missing or doubtful."""
        exact = [fold(header.partition(_REPEAT)[0]) or header for header in layout.headers]
        bare = [fold(_BRACKETS.sub("", header)) for header in layout.headers]
        positions: dict[str, int] = {}
        faults: dict[str, str] = {}
        for name, header in self.mapped.items():
            if header in layout.headers:
                positions[name] = layout.headers.index(header)
            elif header and (fold(header) or header) in exact:
                positions[name] = exact.index(fold(header) or header)
            elif header:
                faults[name] = f"The file has no column {quoted(header)}."
        # A column's own name outranks a synonym, and either outranks a header with a remark, like "Price (net)".
        for keys, synonyms in ((exact, False), (exact, True), (bare, False), (bare, True)):
            for column in self.columns:
                if column.name in positions or column.name in faults or column.name in self.mapped:
                    continue
                wanted = set(map(fold, column.synonyms if synonyms else [column.name])) - {""}
                found = [index for index, key in enumerate(keys) if key in wanted and index not in positions.values()]
                if len(found) == 1:
                    positions[column.name] = found[0]
                elif found:
                    either = " or ".join(quoted(layout.headers[index]) for index in found)
                    faults[column.name] = f"It could be {either}."
        spare = [header for index, header in enumerate(layout.headers) if header and index not in positions.values()]
        for column in self.columns:
            if column.required and column.name not in positions:
                alike = [header for header in spare if fold(column.name) in fold(header)] or spare[:12]
                hint = f" It may be one of: {', '.join(map(quoted, alike))}." if alike else ""
                faults.setdefault(column.name, f"This column is required, and no header names it.{hint}")
        return positions, [Fault(layout.header_row, name, message, "columns") for name, message in faults.items()]


def find_table(data: bytes, columns: Sequence[Column], options: ReadOptions, *, title: str = "") -> Layout:
    """Raises Unreadable. Among several sheets that fit, the one called `title` is taken."""
    if len(data) > MAX_BYTES:
        raise Unreadable(TOO_LARGE)
    for start, what in _NOT_TABLES.items():
        if data.startswith(start):
            raise Unreadable(f"The file is {what}. Save the table as CSV or XLSX.")
    headers = Headers(columns, options.columns)
    try:
        sheets = confined(read_sheets, data, options.encoding, options.separator, headers.count)
    except TooHeavy as error:
        raise Unreadable(f"{error} Delete what lies outside the table, or split it.") from None
    if not sheets.separator:
        return _in_workbook(sheets.rows, headers, options.sheet, title)
    layout = _below_header(sheets.rows[""], headers)
    if layout is None:
        raise Unreadable("The file is empty.")
    layout.separator, layout.notes = sheets.separator, list(sheets.notes)
    return layout


def _in_workbook(sheets: Mapping[str, Rows], headers: Headers, wanted: str, title: str) -> Layout:
    found = {name: layout for name, rows in sheets.items() if (layout := _below_header(rows, headers))}
    if not found:
        raise Unreadable("The workbook is empty.")
    listed = ", ".join(map(quoted, found))
    if wanted:
        names = [name for name in found if name.casefold().strip() == wanted.casefold().strip()]
        if not names:
            raise Unreadable(
                f"No sheet called {quoted(wanted)} has rows. There are: {listed}.", option="sheet", sheets=list(found)
            )
    else:
        names = [name for name, layout in found.items() if not headers.match(layout)[1]] or list(found)
        names = [name for name in names if fold(name) == fold(title)] or names
        if len(names) > 1:
            raise Unreadable(
                f"The table could be on sheet {' or '.join(map(quoted, names))}.", option="sheet", sheets=list(found)
            )
    layout = found[names[0]]
    layout.sheets = list(found)
    if len(found) > 1:
        layout.notes.append(f"Of the sheets {listed}, only {quoted(names[0])} was read.")
    return layout


def _below_header(rows: Sequence[Sequence[Cell]], headers: Headers) -> Layout | None:
    first = next((index for index, row in enumerate(rows) if any(as_text(cell).strip() for cell in row)), None)
    if first is None:
        return None
    top = {index: rows[index] for index in range(first, min(first + HEADER_WITHIN, len(rows)))}
    known = {index: headers.count(row) for index, row in top.items()}
    filled = {index: len({cell for cell in row if as_text(cell).strip()}) for index, row in top.items()}
    index = max(known, key=known.__getitem__)
    if known[index] < 2:
        # One known word may be a title's or a value's. Titles are narrower than the table.
        index = next(index for index in top if filled[index] > 0.7 * max(filled.values()))
    names = [one_line(as_text(cell)) for cell in rows[index]]
    for position, name in enumerate(names):
        if name and name in names[:position]:
            names[position] = f"{name}{_REPEAT}{position + 1}"
    return Layout(names, index + 1, rows[index + 1 :])
