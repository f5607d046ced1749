"""The choices that settle what a file leaves open."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from core.tables.columns import Fault

DATE_ORDERS = {"dmy": "day first", "mdy": "month first", "ymd": "year first"}
DECIMAL_MARKS = {"point": "decimal point: 1,234.50", "comma": "decimal comma: 1.234,50"}
RATE_SCALES = {"percent": "0.5 is half a percent", "fraction": "0.08 is 8 percent"}
SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|"}
ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "windows-1252": "Western European (windows-1252)",
    "windows-1250": "Central European (windows-1250)",
    "windows-1254": "Turkish (windows-1254)",
    "windows-1251": "Cyrillic (windows-1251)",
    "windows-1253": "Greek (windows-1253)",
    "windows-1255": "Hebrew (windows-1255)",
    "windows-1256": "Arabic (windows-1256)",
    "windows-1257": "Baltic (windows-1257)",
    "cp874": "Thai (cp874)",
    "gb18030": "Simplified Chinese (gb18030)",
    "big5": "Traditional Chinese (big5)",
    "cp932": "Japanese (cp932)",
    "cp949": "Korean (cp949)",
    "mac-roman": "Old Mac (mac-roman)",
    "cp850": "MS-DOS (cp850)",
}


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """Whatever is left empty is worked out from the file, or asked for."""

    sheet: str = ""
    encoding: str = ""
    separator: str = ""
    date_order: str = ""
    decimal: str = ""
    rates: str = ""
    columns: Mapping[str, str] = field(default_factory=dict)  # our column: the file's header, or "" for none
    values: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # our column: the file's word: our value


class Unreadable(Exception):
    """The file as a whole cannot be read."""

    def __init__(
        self, message: str, *, row: int | None = None, option: str | None = None, sheets: Sequence[str] = ()
    ) -> None:
        super().__init__(message)
        self.sheets = sheets
        self.fault = Fault(row, None, message, option)


class BadCell(Exception):
    """One cell cannot be read. With an `option`, the cell is sound but has more than one reading."""

    def __init__(self, message: str, option: str | None = None) -> None:
        super().__init__(message)
        self.option = option
