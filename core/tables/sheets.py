"""From a file's bytes to its rows of cells. This is the part of reading that runs in a child process."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from core.tables.delimited import read_delimited
from core.tables.options import ENCODINGS, SEPARATORS, Unreadable
from core.tables.text import Cell, filled, quoted

# What the child hands back, the parent must hold.
MAX_CELLS = 20_000_000
MAX_COLUMNS = 1000
MAX_ROWS = 2**21
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_UNICODE = ("utf-8-sig", "utf-16-le", "utf-16-be", "utf-32")
_FOREIGN_WORD = re.compile(r"[A-Za-z]{0,30}[^\x00-\x7f][^\s,;|\"]*")

Rows = Sequence[Sequence[Cell]]


class Sheets(NamedTuple):
    rows: dict[str, Rows]  # by sheet; a CSV file has one, with no name
    separator: str = ""  # empty in a workbook
    notes: Sequence[str] = ()


def read_sheets(data: bytes, encoding: str, separator: str, known_headers: Callable[[Sequence[Cell]], int]) -> Sheets:
    """Raises Unreadable."""
    if data.startswith(_WORKBOOKS):
        from core.tables.workbook import read_workbook  # its libraries are not needed for CSV

        return Sheets({name: _bounded(rows) for name, rows in read_workbook(data).items()})
    text, notes = _decode(data, encoding)
    if re.match(r"\s*(<[?!a-zA-Z]|\{\s*\"|\[\s*\{)", text):
        raise Unreadable("The file is a web page, XML or JSON. Open it in a spreadsheet and save it as CSV or XLSX.")
    rows, separator = read_delimited(text, SEPARATORS.get(separator, ""), known_headers)
    return Sheets({"": _bounded(rows)}, separator, notes)


def _decode(data: bytes, named: str) -> tuple[str, list[str]]:
    import chardet  # slow to load, and the parent never needs it

    offered = (*ENCODINGS, *_UNICODE)
    encoding = named or chardet.detect(data, max_bytes=len(data) + 1, include_encodings=offered)["encoding"] or "utf-8"
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
        text.encode()  # some codecs can yield lone surrogates, which nothing can store
    except LookupError:
        raise Unreadable(f"{quoted(encoding)} is not a known encoding.", option="encoding") from None
    except ValueError:
        raise Unreadable(f"The file is not valid {encoding} text.", option="encoding") from None
    if named or encoding.lower().startswith("utf") or not (example := _FOREIGN_WORD.search(text)):
        return text, []
    return text, [f"The file is not UTF-8. It was read as {encoding.lower()}, as in {quoted(example[0])}."]


def _bounded(rows: Rows) -> Rows:
    kept = [row if any(map(filled, row)) else () for row in rows]
    width = max(map(len, kept), default=0)
    if width > MAX_COLUMNS or len(kept) > MAX_ROWS or width * sum(map(bool, kept)) > MAX_CELLS:
        raise Unreadable(
            f"The table has more than {MAX_COLUMNS:,} columns, {MAX_ROWS:,} rows or {MAX_CELLS:,} cells. "
            "Delete what lies outside the table, or split it."
        )
    return kept
