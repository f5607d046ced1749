"""CSV files, whatever separates their cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from core.tables.options import SEPARATORS, Unreadable
from core.tables.text import Cell

_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;]*(?:\r\n?|\n)', re.IGNORECASE)
_CODE_FENCE = re.compile(r"\s*```\w*(?:\r\n?|\n)(.*?)\s*```\s*", re.DOTALL)


def read_delimited(
    text: str, separator: str, known_headers: Callable[[Sequence[Cell]], int]
) -> tuple[list[list[str]], str]:
    """The rows, in the positions that a spreadsheet would give them, and the separator."""
    if fenced := _CODE_FENCE.fullmatch(text):
        text = "\n" + fenced[1]
    if declared := _SEPARATOR_LINE.match(text):
        text, separator = text[declared.end() :], separator or declared[1]
    text = text.rstrip("\x1a")  # the end-of-file mark of old exports
    if not separator:
        separator = max(SEPARATORS.values(), key=lambda candidate: _fit(text[:60_000], candidate, known_headers))
    rows: list[list[str]] = []
    try:
        rows.extend(_rows(text, separator, strict=True))
    except (csv.Error, ValueError) as error:
        raise Unreadable(
            f"A quotation mark is not closed, or is out of place ({error}). Inside a quoted cell, write it twice.",
            row=len(rows) + 1,
        ) from None
    return rows, separator


def _rows(text: str, separator: str, *, strict: bool) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict)


def _fit(start: str, separator: str, known_headers: Callable[[Sequence[Cell]], int]) -> tuple[int, int]:
    """First by the headers that it brings out, then by how many rows it cuts to one width."""
    rows = list(islice(_rows(start, separator, strict=False), 40))
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max((known_headers(row) for row in rows if len(row) > 1), default=0), max(widths.values(), default=0)
