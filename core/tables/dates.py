"""Dates and clock times as they are written."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from datetime import date, time, timedelta, timezone, tzinfo
from functools import cache

from core.tables.options import DATE_ORDERS
from core.tables.text import fold

YEARS = range(1900, 2200)
_LANGUAGES = ("en", "de", "fr", "es", "it", "pt", "nl", "tr", "ru", "pl", "sv", "da")
_CLOCK = re.compile(
    r"(?:T|,? +)(?P<time>\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]\.?m\.?)?) ?"
    r"(?P<zone>(?:Z|UTC|GMT)? ?(?:(?P<sign>[-+])(?P<hours>[01]?\d)(?::?(?P<minutes>[0-5]\d))?)?)$",
    re.I,
)
_YEAR_FIRST = re.compile(r"(\d{4}) ?[-/.年년] ?(\d\d?) ?[-/.月월] ?(\d\d?) ?[.日일]?|(\d{4})(\d\d)(\d\d)")
_YEAR_LAST = re.compile(r"(\d\d?) ?([-/. ]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)(?:\.| ?г\.?)?")
_FILLER = {"st", "nd", "rd", "th", "of", "the", "de", "del", "den", "le", "er", "г", "года", "r"}
_TIME = re.compile(
    r"(\d\d?)(?: ?[:.h时点] ?(\d\d)?|(\d\d))?(?::\d\d(?:\.\d+)?)? ?(?:([ap])\.? ?m\.?|h|hrs|uhr|分)?", re.I
)


def date_readings(text: str) -> dict[str, date]:
    """The date under each order of day, month and year that allows this spelling. Empty if it is no date."""
    text = _CLOCK.sub("", unicodedata.normalize("NFKC", text).strip())
    if found := _YEAR_LAST.fullmatch(text):
        first, _, second, last = found.groups()
        orders = {"dmy": _date(last, second, first), "mdy": _date(last, first, second)}
        if len(first) == len(last) == 2:
            orders["ymd"] = _date(first, second, last)
        return {order: day for order, day in orders.items() if day}
    found = _YEAR_FIRST.fullmatch(text)
    day = _date(*filter(None, found.groups())) if found else _named(text)
    return dict.fromkeys(DATE_ORDERS, day) if day else {}


def serial_date(text: str) -> date | None:
    """A spreadsheet's count of days, for the years 1954 to 2118. Smaller numbers are more likely a mistake."""
    found = re.fullmatch(r"([2-7]\d{4})(?:[.,]\d+)?", text)
    return date(1899, 12, 30) + timedelta(days=int(found[1])) if found else None


def zoned_time(text: str, usual: tzinfo | None) -> time | None:
    """The time of day that follows a date, if it names its zone or there is a `usual` one."""
    found = _CLOCK.search(unicodedata.normalize("NFKC", text)) if ":" in text else None
    if not found or not (found["zone"] or usual) or (clock := read_time(found["time"].replace(",", "."))) is None:
        return None
    offset = timedelta(hours=int(found["hours"] or 0), minutes=int(found["minutes"] or 0))
    return clock.replace(tzinfo=timezone(-offset if found["sign"] == "-" else offset) if found["zone"] else usual)


def possible_orders(texts: Iterable[str], declared: Collection[str] = ()) -> list[str]:
    """The orders in which all these dates can be read. Empty if they contradict each other.

    `declared` are those that the file's headers name.
    """
    dated = {text: readings for text in texts if (readings := date_readings(text))}
    orders = [order for order in DATE_ORDERS if all(order in readings for readings in dated.values())]
    if agreed := [order for order in orders if order in declared]:
        return agreed
    open_to_doubt = {text: readings for text, readings in dated.items() if len(set(readings.values())) > 1}
    if "dmy" in orders and "mdy" in orders and all("." in text[:3] for text in open_to_doubt):
        orders.remove("mdy")  # no country writes month.day.year with points
    if "ymd" in orders and len(orders) > 1:
        # 03/09/26 could be a day in 2003. That is in earnest only if it brings the file's years closer together.
        years = {order: {readings[order].year for readings in open_to_doubt.values()} for order in orders}
        if len(years["ymd"]) >= len(years[orders[0]]):
            orders.remove("ymd")
    return orders


def read_time(text: str) -> time | None:
    text = unicodedata.normalize("NFKC", text).strip()
    if (clock := _CLOCK.search(text)) and date_readings(text):
        text = clock[0].lstrip("T, ")
    found = _TIME.fullmatch(text)
    if not found:
        return None
    hour, minute, half = int(found[1]), int(found[2] or found[3] or 0), (found[4] or "").lower()
    if half and not 1 <= hour <= 12:
        return None
    hour = hour % 12 + 12 * (half == "p") if half else hour
    return time(hour, minute) if hour < 24 and minute < 60 else None


def _date(year: str, month: str | int, day: str) -> date | None:
    number = int(year) + (0 if len(year) > 2 else 2000 if int(year) < 70 else 1900)
    try:
        return date(number, int(month), int(day)) if number in YEARS else None
    except ValueError:
        return None


def _named(text: str) -> date | None:
    numbers = re.findall(r"\d+", text)
    if len(numbers) != 2 or len(text) > 60:
        return None
    months, weekdays = calendar_names()
    words = [word for word in map(fold, re.findall(r"[^\W\d_]+", text)) if word not in _FILLER]
    if len(words) > 1:
        words = (
            words[1:] if words[0] in weekdays else [word for word in words if word in months or word not in weekdays]
        )
    if len(words) != 1 or words[0] not in months:
        return None
    day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
    return _date(year, months[words[0]], day) if len(day) <= 2 and len(year) in (2, 4) else None


@cache
def calendar_names() -> tuple[dict[str, int], set[str]]:
    """The months' numbers by folded name, and the folded names of the weekdays."""
    from babel import Locale  # its data is slow to load, and most dates are numeric

    months, weekdays = {"sept": 9, "janner": 1, "mrz": 3}, set()
    for locale in map(Locale.parse, _LANGUAGES):
        for context in ("format", "stand-alone"):
            for width in ("wide", "abbreviated"):
                months |= {fold(name): number for number, name in locale.months[context][width].items()}
                weekdays |= {fold(name) for name in locale.days[context][width].values()}
    return months, weekdays
