"""Reading a table's rows into typed values. Nothing is guessed: what stays open is a fault that names its option."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, tzinfo
from typing import Any

from core.tables.cells import Conventions, cell_reader
from core.tables.columns import Carry, Column, Fault, Row, Type
from core.tables.continuation import carry_down
from core.tables.headers import Headers, not_understood
from core.tables.headings import Heading, read_heading
from core.tables.numbers import currency_in
from core.tables.options import BadCell, ReadOptions
from core.tables.placing import Layout
from core.tables.text import Cell, as_text, filled, fold, one_line, quoted

_TOTALS = {"total", "totals", "grandtotal", "subtotal", "sum", "summe", "gesamt", "totale", "toplam", "итого", "合计"}
_TOTALS |= {"geneltoplam", "aratoplam", "zwischensumme", "soustotal", "всего", "小计", "总计"}
_TOTALS_AS_TYPED = {form + end for word in _TOTALS for form in (word, word.title(), word.upper()) for end in ("", ":")}
_ASKED_ONCE = ("date_order", "decimal", "rates")
_TEXTS = (Type.TEXT, Type.PROSE, Type.EMAIL)


@dataclass
class Table:
    rows: list[Row] = field(default_factory=list)  # only those without a fault
    faults: list[Fault] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    positions: dict[str, int] = field(default_factory=dict)  # of each column among the headers
    unknown_values: dict[str, list[str]] = field(default_factory=dict)  # by column: the words that need mapping


def read_table(layout: Layout, columns: Sequence[Column], options: ReadOptions, zone: tzinfo = UTC) -> Table:
    """Moments in another zone are read as days and times in `zone`."""
    positions, faults = Headers(columns, options.columns).match(layout)
    table = Table(faults=faults, notes=list(layout.notes), positions=positions)
    if faults:
        return table
    if spare := [name for index, name in enumerate(layout.headers) if name and index not in positions.values()]:
        table.notes.append(f"Columns left out: {', '.join(spare)}.")
    present = [column for column in columns if column.name in positions]
    lines = _data_lines(layout, [positions[column.name] for column in present if column.required], table)
    _continue_documents(lines, present, table)
    headings = _headings(layout, present, table)
    rows = [Row(number, table.faults, headings) for number in lines]
    # Column by column, so that each distinct cell is parsed once however often it occurs.
    cells = {column.name: [line[positions[column.name]] for line in lines.values()] for column in present}
    distinct = [(column, headings[column.name], set(cells[column.name])) for column in present]
    conventions = Conventions.of(distinct, options, layout.separator, zone)
    spoiled: set[int] = set()
    for column, heading, different in distinct:
        values, errors = _read_distinct(column, heading, different, conventions, options)
        name = column.name
        for row, cell in zip(rows, cells[name], strict=True):
            if cell in values:
                row[name] = values[cell]
            elif cell in errors:
                spoiled.add(row.number)
                _report(table, Fault(row.number, name, str(errors[cell]), errors[cell].option))
        if column.money:
            _keep_currencies(name, rows, cells[name])
        if unknown := {one_line(as_text(cell)) for cell, error in errors.items() if error.option == "values"}:
            table.unknown_values[name] = sorted(unknown)
    table.rows = [row for row in rows if row.number not in spoiled]
    table.notes.extend(sorted(conventions.notes))
    return table


def _continue_documents(lines: dict[int, Sequence[Cell]], present: Sequence[Column], table: Table) -> None:
    number, identity, shared = ([table.positions[c.name] for c in present if c.carry is carry] for carry in Carry)
    if number and (count := carry_down(lines, number + identity, shared)):
        table.notes.append(f"Rows that continue the row above, and took its cells where they were blank: {count:,}.")


def _headings(layout: Layout, present: Sequence[Column], table: Table) -> dict[str, Heading]:
    """A currency that only a title names holds for every amount."""
    headings = {column.name: layout.samples[table.positions[column.name]].heading for column in present}
    for column in present:
        if said := not_understood(column, headings[column.name]):
            table.notes.append(
                f"{column.name} was taken as it stands, as mapped, though its header says {quoted(said[0])}."
            )
    unstated = [column.name for column in present if column.money and not headings[column.name].currency]
    if unstated and all(column.type is not Type.CURRENCY for column in present):
        for title in layout.titles:
            currency = read_heading(title).currency
            # In capitals, since a title may well say "try" or "Euro Hotel".
            if currency and currency in title:
                table.notes.append(f"Amounts were read as {currency}, because the file says {quoted(title)}.")
                return headings | {name: replace(headings[name], currency=currency) for name in unstated}
    return headings


def _keep_currencies(name: str, rows: Sequence[Row], cells: Sequence[Cell]) -> None:
    signs: dict[Cell, str] = {cell: sign for cell in set(cells) if (sign := currency_in(as_text(cell)))}
    if signs:
        marked = {sign: replace(rows[0].said_of(name), currency=sign) for sign in set(signs.values())}
        for row, cell in zip(rows, cells, strict=True):
            if cell in signs:
                row.headings = {**row.headings, name: marked[signs[cell]]}


def _read_distinct(
    column: Column, heading: Heading, cells: set[Cell], conventions: Conventions, options: ReadOptions
) -> tuple[dict[Cell, Any], dict[Cell, BadCell]]:
    read = cell_reader(column, heading, cells, conventions, options)
    values: dict[Cell, Any] = {}
    errors = {}
    for cell in cells:
        try:
            value = read(cell)
        except BadCell as error:
            errors[cell] = error
            continue
        if value is not None:
            values[cell] = value
        elif column.required:
            errors[cell] = BadCell("A value is required.")
        elif column.clearable:
            values[cell] = "" if column.type in _TEXTS else None
    return values, errors


def _report(table: Table, fault: Fault) -> None:
    """One answer settles the whole file, so its question is put once."""
    if fault.option not in _ASKED_ONCE or all(earlier.option != fault.option for earlier in table.faults):
        table.faults.append(fault)


def _data_lines(layout: Layout, required: list[int], table: Table) -> dict[int, Sequence[Cell]]:
    """The lines that hold data, by row number, each at least as wide as the header."""
    width = len(layout.headers)
    usual = max(width, *(length for length, _ in Counter(map(len, layout.body)).most_common(1)), 0)
    named = max(index for index, header in enumerate(layout.headers) if header) + 1
    lines: dict[int, Sequence[Cell]] = {}
    for number, line in enumerate(layout.body, layout.header_row + 1):
        if not line:
            continue
        if len(line) < width:
            line = [*line, *[""] * (width - len(line))]
        if layout.separator and len(line) > named:
            shifted = any(map(filled, line[width:])) or (len(line) > usual and filled(line[named - 1]))
            if shifted:
                message = f"It has {len(line)} cells, and the header {width}. Quote a cell that holds the separator."
                table.faults.append(Fault(number, None, message))
                continue
        if line[named - 1] == layout.headers[named - 1] and list(line[:width]) == layout.headers:
            continue  # the header again, as on each page of a report
        if not required or not all(filled(line[index]) for index in required) or line[0] in _TOTALS_AS_TYPED:
            label = next(filter(filled, line), None)
            if label is None:
                continue
            if fold(as_text(label)) in _TOTALS and _only_sums(line, label):
                table.notes.append(f"Row {number} ({quoted(label)}) was left out as a row of totals.")
                continue
        lines[number] = line
    return lines


def _only_sums(line: Sequence[Cell], label: Cell) -> bool:
    """A vendor may well be called Total; a row of totals has no other words."""
    return all(sum(map(str.isalpha, as_text(cell))) <= 3 for cell in line if cell is not label)
