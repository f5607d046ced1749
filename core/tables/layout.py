"""Finding the table in a file."""

from collections.abc import Sequence

from core.confined import TooHeavy, confined
from core.tables.columns import Column
from core.tables.headers import Headers
from core.tables.options import ReadOptions, Unreadable
from core.tables.placing import KnownHeaders, Layout, lay_out
from core.tables.sheets import read_sheets
from core.tables.text import fold, quoted

MAX_BYTES = 50_000_000
TOO_LARGE = f"The file is larger than {MAX_BYTES // 10**6} MB. Split it."
_NOT_TABLES = {b"%PDF": "a PDF", b"\x89PNG": "an image", b"\xff\xd8\xff": "an image", b"\x1f\x8b": "compressed"}


def find_table(data: bytes, columns: Sequence[Column], options: ReadOptions, *, title: str = "") -> Layout:
    """Raises Unreadable. Among several sheets that fit, the one called `title` is taken."""
    if len(data) > MAX_BYTES:
        raise Unreadable(TOO_LARGE)
    for start, what in _NOT_TABLES.items():
        if data.startswith(start):
            raise Unreadable(f"The file is {what}. Save the table as CSV or XLSX.")
    known = KnownHeaders(
        [*(name for each in columns for name in (each.name, *each.synonyms)), *options.columns.values()]
    )
    try:
        sheets = confined(read_sheets, data, options.encoding, options.separator, known)
    except TooHeavy as error:
        raise Unreadable(f"{error} Delete what lies outside the table, or split it.") from None
    found = {name: layout for name, rows in sheets.rows.items() if (layout := lay_out(rows, known))}
    if not found:
        raise Unreadable(f"The {'file' if sheets.separator else 'workbook'} is empty.")
    if not sheets.separator:
        return _among_sheets(found, Headers(columns, options.columns), options.sheet, title)
    layout = found[""]
    layout.separator, layout.notes = sheets.separator, [*sheets.notes, *layout.notes]
    return layout


def _among_sheets(found: dict[str, Layout], headers: Headers, wanted: str, title: str) -> Layout:
    listed = ", ".join(map(quoted, found))
    if wanted:
        names = [name for name in found if name.casefold().strip() == wanted.casefold().strip()]
        if not names:
            raise Unreadable(
                f"No sheet called {quoted(wanted)} has rows. There are: {listed}.", option="sheet", sheets=list(found)
            )
    else:
        needed = {column.name for column in headers.columns if column.required}
        needed |= {name for name, header in headers.mapped.items() if header}
        names = [name for name, layout in found.items() if needed <= headers.match(layout)[0].keys()] or list(found)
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
