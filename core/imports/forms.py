"""The preview's form: how to read the file, which header is which column, and what unknown words mean."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from django.http import QueryDict

from core.imports.reading import Reading
from core.tables.cells import choices_of
from core.tables.columns import Column, Type
from core.tables.options import DATE_ORDERS, DECIMAL_MARKS, ENCODINGS, RATE_SCALES, SEPARATORS, ReadOptions
from core.tables.text import as_text, one_line

MAPPED_WORDS = 30  # for each column; more than this, and the column itself is the wrong one
SHARING_A_SIGN = ("USD", "CAD", "AUD", "NZD", "SGD", "HKD", "MXN", "CNY", "JPY", "SEK", "NOK", "DKK")
UNDECIDED = "?"


@dataclass(frozen=True)
class Select:
    name: str
    label: str
    choices: Mapping[str, str]
    chosen: str
    asked: bool = False  # the file cannot be read until this is answered
    hint: str = ""

    def options(self) -> list[tuple[str, str]]:
        """For templates, where a header called "items" would hide the mapping's method."""
        return list(self.choices.items())


def posted_options(posted: QueryDict, former: ReadOptions) -> ReadOptions:
    fields = {name: one_line(str(value)) for name, value in posted.items()}
    columns, values = {}, dict[str, dict[str, str]]()
    for name, value in fields.items():
        match one_line(name).split(":", 2):
            case ["column", column] if value != UNDECIDED:
                columns[column] = value
            case ["word", column, word] if value:
                values.setdefault(column, {})[word] = value
    fixed = {"separator": SEPARATORS, "date_order": DATE_ORDERS, "decimal": DECIMAL_MARKS, "rates": RATE_SCALES}
    settled = {name: fields[name] for name, choices in fixed.items() if fields.get(name) in choices}
    sheet, encoding = fields.get("sheet", ""), fields.get("encoding", "")
    if (sheet, encoding, settled.get("separator", "")) != (former.sheet, former.encoding, former.separator):
        columns, values = {}, {}  # they were chosen among other headers
    return ReadOptions(sheet=sheet, encoding=encoding, columns=columns, values=values, **settled)


def reading_selects(reading: Reading) -> list[Select]:
    asked = {fault.option for fault in reading.table.faults}
    offered: list[tuple[str, str, Mapping[str, str]]] = [
        ("date_order", "Dates", DATE_ORDERS),
        ("decimal", "Numbers", DECIMAL_MARKS),
    ]
    if "rates" in asked or reading.options.rates:
        offered.append(("rates", "Rates", RATE_SCALES))
    if reading.sheets:
        offered.append(("sheet", "Sheet", {name: name for name in reading.sheets}))
    else:
        offered += [
            ("encoding", "Encoding", ENCODINGS),
            ("separator", "Separator", {name: name for name in SEPARATORS}),
        ]
    return [
        Select(
            name,
            label,
            {"": "Choose…" if name in asked else "From the file", **choices},
            getattr(reading.options, name),
            name in asked,
        )
        for name, label, choices in offered
    ]


def column_selects(reading: Reading) -> list[tuple[Column, Select]]:
    layout, table = reading.layout, reading.table
    if layout is None:
        return []
    asked = {fault.column for fault in table.faults if fault.option == "columns"}
    headers = {header: header for header in layout.headers if header}
    selects = []
    for column in reading.kind.watched:
        if column.refusal and column.name not in {*asked, *reading.options.columns}:
            continue
        position = table.positions.get(column.name)
        cells = (line[position] for line in layout.body[:200] if position is not None and position < len(line))
        samples = dict.fromkeys(filter(None, (one_line(as_text(cell))[:40] for cell in cells)))
        open_question = column.name in asked
        select = Select(
            f"column:{column.name}",
            column.name,
            ({UNDECIDED: "Choose…"} if open_question else {})
            | ({"": "Leave it out"} if column.refusal else {"": "Not in this file"} | headers),
            UNDECIDED if open_question else "" if position is None else layout.headers[position],
            open_question,
            " · ".join(islice(samples, 3)),
        )
        selects.append((column, select))
    return sorted(selects, key=lambda pair: not pair[1].asked)


def word_selects(reading: Reading, errors: Sequence[Mapping[str, Any]]) -> list[Select]:
    """`errors` may hold words that only the records showed to be unknown."""
    doubted = {(error["row"], error["column"]) for error in errors if error.get("option") == "values"}
    selects = []
    for column in reading.kind.columns:
        mapped = reading.options.values.get(column.name, {})
        unknown = reading.table.unknown_values.get(column.name, [])
        if column.known_values:
            choices = {value: value for value in column.known_values()}
            unknown = sorted({row[column.name] for row in reading.table.rows if (row.number, column.name) in doubted})
        else:
            choices = {value: value.replace("_", " ") for value in choices_of(column)}
        choices = choices or {code: code for code in SHARING_A_SIGN if column.type is Type.CURRENCY}
        for word in [*unknown[:MAPPED_WORDS], *mapped]:
            chosen = mapped.get(word, "")
            offered = {"": "Choose…", **choices} | ({chosen: chosen} if chosen and chosen not in choices else {})
            selects.append(Select(f"word:{column.name}:{word}", word, offered, chosen, not chosen, column.name))
    return selects
