"""Writing CSV and XLSX files whose cells never run as formulas."""

import io
import unicodedata
from collections.abc import Iterable, Sequence
from datetime import date, datetime, time
from decimal import Decimal

from django.http import HttpResponse
from django.utils.http import content_disposition_header

Value = str | int | Decimal | bool | date | time | None
CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def write_table(header: Sequence[str], rows: Iterable[Sequence[Value]], file_format: str) -> bytes:
    """`file_format` is a key of CONTENT_TYPES. Give amounts as Decimal: as text, a negative one would be escaped."""
    return {"csv": _csv, "xlsx": _xlsx}[file_format]([header, *rows])


def table_response(name: str, header: Sequence[str], rows: Iterable[Sequence[Value]], file_format: str) -> HttpResponse:
    """The table as a download called `name`, plus the format's extension."""
    disposition = content_disposition_header(as_attachment=True, filename=f"{name}.{file_format}") or ""
    return HttpResponse(
        write_table(header, rows, file_format),
        content_type=CONTENT_TYPES[file_format],
        headers={"Content-Disposition": disposition},
    )


def cell_text(value: Value) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, time):
        return f"{value:%H:%M}"
    if isinstance(value, date):
        return value.isoformat()
    return "" if value is None else f"{value:f}" if isinstance(value, Decimal) else str(value)


def _csv(rows: list[Sequence[Value]]) -> bytes:
    output = io.StringIO()
    # Text with a semicolon is quoted too, or a spreadsheet that splits on them could find a formula there.
    for row in rows:
        output.write(
            ",".join(_csv_text(value) if isinstance(value, str) else cell_text(value) for value in row) + "\r\n"
        )
    return output.getvalue().encode("utf-8-sig")  # without the mark, Excel assumes a legacy encoding


def _csv_text(text: str) -> str:
    start = unicodedata.normalize("NFKC", text).lstrip()[:1]
    if start and (start in "=+-@" or text[0] in "\t\r\n"):
        text = f"'{text}"
    return '"' + text.replace('"', '""') + '"' if any(sign in text for sign in ',;"\t\r\n') else text


def _xlsx(rows: list[Sequence[Value]]) -> bytes:
    import xlsxwriter  # slow to import

    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        bold, day = book.add_format({"bold": True}), book.add_format({"num_format": "yyyy-mm-dd"})
        decimals = {places: book.add_format({"num_format": f"0.{'0' * places}"}) for places in range(1, 7)}
        for y, row in enumerate(rows):
            for x, value in enumerate(row):
                if isinstance(value, date) and not isinstance(value, datetime):
                    sheet.write_datetime(y, x, value, day)
                elif isinstance(value, Decimal | int) and not isinstance(value, bool):
                    sheet.write_number(y, x, value, decimals.get(len(cell_text(value).partition(".")[2])))
                elif value is not None:
                    sheet.write_string(y, x, cell_text(value), None if y else bold)
        for x in range(len(rows[0])):
            sheet.set_column(x, x, min(50, max(len(cell_text(row[x])) for row in rows[:200] if x < len(row)) + 3))
        sheet.freeze_panes(1, 0)
    return output.getvalue()
