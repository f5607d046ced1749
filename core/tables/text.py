"""Cleaning and comparing the text of cells."""

import re
import unicodedata
from datetime import date, datetime, time
from decimal import Decimal

# Workbooks hold typed cells; in a CSV file everything is text.
Cell = str | Decimal | date | datetime | time

FLAG_WORDS = {
    "yes": ("y", "true", "t", "1", "x", "✓", "✔", "ja", "wahr", "oui", "vrai", "si", "sim", "evet", "да", "是"),
    "no": ("n", "false", "f", "0", "nein", "falsch", "non", "faux", "não", "hayır", "нет", "否"),
}
NOTHING = {"n/a", "N/A", "n.a.", "NULL", "null", "\\N"}

# Colour codes, control characters other than white space, and marks that have no width.
_INVISIBLE = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u2060\ufeff]")


def as_text(cell: Cell) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, datetime) and cell.time() == time.min:
        return cell.date().isoformat()
    return f"{cell:f}" if isinstance(cell, Decimal) else cell.isoformat()


def filled(cell: Cell) -> bool:
    return not isinstance(cell, str) or bool(cell.strip())


def one_line(text: str) -> str:
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return " ".join(text.split())


def prose(text: str) -> str:
    return "\n".join(one_line(line) for line in text.splitlines()).strip()


def fold(text: str) -> str:
    """Letters and digits alone, without case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold())).replace("ı", "i")


def quoted(cell: Cell) -> str:
    """A cell as an error message shows it."""
    text = one_line(as_text(cell))
    return f'"{text[:57]}…"' if len(text) > 60 else f'"{text}"'
