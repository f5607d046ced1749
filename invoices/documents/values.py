"""Numbers and dates as documents write them. Each function raises ValueError with the end of a sentence."""

import re
from datetime import date
from decimal import Decimal

LARGEST = Decimal(10) ** 12
_PLAIN = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,2})?", re.ASCII)
_AMBIGUOUS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}", re.ASCII)
_DECIMAL_COMMA = re.compile(r"[+-]?(\d+|\d{1,3}([. ]\d{3})+),\d+", re.ASCII)
_GROUPED = re.compile(r"[+-]?\d{1,3}([, ]\d{3})+(\.\d+)?", re.ASCII)
_DATE = re.compile(r"(\d{4})-?(\d{2})-?(\d{2})(?:[TZ+ -].*|\d{4}|\d{6})?", re.ASCII)


def shown(text: str) -> str:
    return repr(text if len(text) <= 40 else text[:40] + "…")


def to_decimal(text: str) -> Decimal:
    text = text.strip()
    if _PLAIN.fullmatch(text):
        number = Decimal(text)
    elif _AMBIGUOUS.fullmatch(text):
        raise ValueError(f"is ambiguous: write {shown(text)} as {text.replace(',', '')} or {text.replace(',', '.')}")
    elif _DECIMAL_COMMA.fullmatch(text):
        number = Decimal(re.sub(r"[. ]", "", text).replace(",", "."))
    elif _GROUPED.fullmatch(text):
        number = Decimal(re.sub(r"[, ]", "", text))
    else:
        raise ValueError(f"is not a number: {shown(text)}")
    if abs(number) >= LARGEST:
        raise ValueError(f"is too large: {shown(text)}")
    return number


def to_rate(text: str) -> Decimal:
    rate = to_decimal(text)
    if not 0 <= rate <= 100:
        raise ValueError(f"is not a percentage from 0 to 100: {shown(text)}")
    return rate


def to_date(text: str) -> date:
    match = _DATE.fullmatch(text.strip())
    try:
        day = date(*map(int, match.groups())) if match else None
    except ValueError:
        day = None
    if day is None or not 1900 <= day.year < 2200:
        raise ValueError(f"is not a date such as 2026-09-15: {shown(text)}")
    return day


def distinct(*texts: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(text for text in texts if text))
