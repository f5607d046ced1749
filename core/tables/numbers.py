"""Numbers as they are written, under a decimal point and under a decimal comma."""

import re
import unicodedata
from decimal import Decimal

from core.tables.currencies import is_currency

_EXPONENT = r"(?:[eE][-+]?\d{1,2})?"
_SPELLINGS = {
    mark: re.compile(
        rf"(?:\d+|[1-9]\d{{0,2}}(?:[ '’]\d{{3}})+|[1-9]\d{{0,2}}(?:{group}\d{{3}})+"
        rf"|[1-9]\d?(?:{group}\d\d)+{group}\d{{3}})"  # lakhs: 1,23,456
        rf"(?:{point}\d*)?|\d*{point}?\d+{_EXPONENT}",
        re.ASCII,
    )
    for mark, point, group in (("point", r"\.", ","), ("comma", ",", r"\."))
}
_DIGITS = {"point": str.maketrans("", "", ", '’"), "comma": str.maketrans(",", ".", ". '’")}
_PARTS = re.compile(r"(?P<before>[^\d.,]*)(?P<digits>[\d.,](?:.*\d)?)(?:[.,][-–]?)?(?P<after>\D*)")


def number_readings(text: str) -> dict[str, Decimal]:
    """The value under each decimal mark that allows this spelling. Empty if it is no number."""
    text = unicodedata.normalize("NFKC", text).strip().replace("−", "-")
    parts = _PARTS.fullmatch(text) if len(text) < 60 else None
    if not parts:
        return {}
    signs = "".join(sign for sign in parts["before"] + parts["after"] if sign in "+-()")
    unit = _unit(parts)
    if signs not in ("", "+", "-", "()") or (unit and not is_currency(unit)):
        return {}
    sign = "-" if signs in ("-", "()") else ""
    return {
        mark: Decimal(sign + parts["digits"].translate(_DIGITS[mark]))
        for mark, spelling in _SPELLINGS.items()
        if spelling.fullmatch(parts["digits"])
    }


def currency_in(text: str) -> str:
    """The currency's code or sign beside a number, in capitals. Empty if there is none."""
    parts = _PARTS.fullmatch(unicodedata.normalize("NFKC", text).strip()) if len(text) < 60 else None
    unit = _unit(parts) if parts else ""
    return unit.upper() if unit and is_currency(unit) else ""


def _unit(parts: re.Match[str]) -> str:
    return "".join(sign for sign in parts["before"] + parts["after"] if sign not in "+-−() ").rstrip(".")
