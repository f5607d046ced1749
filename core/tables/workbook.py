"""Excel and OpenDocument workbooks."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any

from lxml import etree
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from core.tables.currencies import is_common_currency
from core.tables.options import Unreadable
from core.tables.text import Cell, filled

UNCALCULATED = "#UNCALCULATED!"
_PERCENT_FORMATS = {"9": "0%", "10": "0.00%"}
_ERROR_OR_FORMULA = re.compile(rb't="e"|<(?:\w+:)?f[ >/]')
_DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, etree.XMLSyntaxError, LookupError, ValueError, RuntimeError)


def read_workbook(data: bytes) -> dict[str, list[list[Cell]]]:
    """The rows of each visible sheet, counted from A1."""
    if not data.startswith(b"PK") and "EncryptedPackage".encode("utf-16-le") in data:
        raise Unreadable("The workbook is protected by a password. Save a copy without one.")
    try:
        shown = _cells_as_shown(data) if data.startswith(b"PK") else {}
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {}
        for about in book.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
                sheet = book.get_sheet_by_name(about.name)
                rows = [_cells(row) for row in sheet.to_python(skip_empty_area=False)]
                for (row, column), text in shown.get(about.name, {}).items():
                    _put(rows, row, column, text)
                for (top, column), (bottom, _) in sheet.merged_cell_ranges or ():
                    merged = rows[top][column] if top < len(rows) and column < len(rows[top]) else ""
                    for below in range(top + 1, min(bottom + 1, len(rows))):
                        _put(rows, below, column, merged)
                sheets[about.name] = rows
    except _DAMAGE as error:
        if "limit exceeded" in str(error):
            raise Unreadable("A sheet spans too many cells. Delete what lies outside the table.") from None
        raise Unreadable(f"The file is not a workbook, or is damaged ({error}).") from None
    return sheets


def _cells(row: list[Any]) -> list[Cell]:
    """Without the empty cells at its end: a stray cell far to the right makes every row that wide."""
    while row and not filled(row[-1]):
        row.pop()
    return [_cell(value) for value in row]


def _cell(value: Any) -> Cell:
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return Decimal(f"{value:.15g}")  # the digits that a spreadsheet keeps; beyond them is binary noise
    if isinstance(value, timedelta):
        return (datetime.min + value).time() if value.days == 0 else str(value)  # noqa: DTZ901
    return value


def _put(rows: list[list[Cell]], row: int, column: int, cell: Cell) -> None:
    rows.extend([] for _ in range(row + 1 - len(rows)))
    rows[row].extend([""] * (column + 1 - len(rows[row])))
    rows[row][column] = cell


def _cells_as_shown(data: bytes) -> dict[str, dict[tuple[int, int], str]]:
    """The XLSX cells whose bare value would mislead: errors, 8% stored as 0.08, 007 as 7, and €5 as 5."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    if "xl/workbook.xml" not in archive.namelist():
        return {}
    formats = _telling_formats(archive)
    paths = {
        link.get("Id"): link.get("Target")
        for link in _elements(archive.read("xl/_rels/workbook.xml.rels"), "Relationship")
    }
    shown = {}
    for sheet in _elements(archive.read("xl/workbook.xml"), "sheet"):
        path = paths[next((value for name, value in sheet.items() if name.endswith("}id")), "")]
        xml = archive.read(path[1:] if path.startswith("/") else f"xl/{path}")
        if formats or _ERROR_OR_FORMULA.search(xml):
            shown[sheet.get("name")] = dict(_misleading_cells(xml, formats))
    return shown


def _telling_formats(archive: zipfile.ZipFile) -> dict[str, str]:
    if "xl/styles.xml" not in archive.namelist():
        return {}
    xml = archive.read("xl/styles.xml")
    codes = _PERCENT_FORMATS | {item.get("numFmtId"): item.get("formatCode", "") for item in _elements(xml, "numFmt")}
    styles = [style.get("numFmtId") for group in _elements(xml, "cellXfs") for style in group]
    return {str(index): code for index, style in enumerate(styles) if (code := _telling(codes.get(style, "")))}


def _telling(code: str) -> str:
    """What a number format adds to the meaning: "%", a row of zeros, a currency, or nothing."""
    # A quoted or escaped percent sign is decoration, and does not scale the number.
    bare = re.sub(r'"[^"]*"|\\.', "'", code)
    if "%" in bare:
        return "%"
    if re.fullmatch("00+", bare):
        return bare
    shown = re.sub(r"\[\$([^-\]]*)[^\]]*\]|\[[^\]]*\]|[_*].", r" \1 ", code.partition(";")[0]).replace("\\", "")
    return next(filter(is_common_currency, re.split(r'[-\s"#0?.,()]+', shown)), "")


def _misleading_cells(xml: bytes, formats: dict[str, str]) -> Iterator[tuple[tuple[int, int], str]]:
    for cell in _elements(xml, "c"):
        place = re.fullmatch(r"([A-Z]+)(\d+)", cell.get("r", ""))
        value, code, content = cell.findtext("{*}v"), formats.get(cell.get("s")), cell.get("t", "n")
        if content == "e":
            text = value or "#VALUE!"
        elif not value and content == "n" and cell.find("{*}f") is not None:
            text = UNCALCULATED
        elif value and code and content == "n":
            text = _as_shown(Decimal(f"{float(value):.15g}"), code)
        else:
            continue
        if place:
            yield (int(place[2]) - 1, _column_index(place[1])), text


def _as_shown(number: Decimal, code: str) -> str:
    if code.isdigit():
        return f"{number:f}".zfill(len(code))
    digits = f"{(number * 100 if code == '%' else number).normalize():f}"
    digits += "0" * bool(re.search(r"\.\d{3}$", digits))  # keeps 7.125 from being read as thousands
    return f"{digits}%" if code == "%" else f"{digits} {code}"


def _elements(xml: bytes, name: str) -> Iterator[Any]:
    for _, element in etree.iterparse(io.BytesIO(xml), tag=f"{{*}}{name}", resolve_entities=False):
        yield element
        element.clear()


def _column_index(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**power for power, letter in enumerate(reversed(letters))) - 1
