import re
from calendar import monthrange
from datetime import MAXYEAR, MINYEAR, date, timedelta

from invoices.rules.keys import fold

_NET_DAYS = re.compile(r"\b(?:net|netto|n)[\s/]*(\d{1,3})\b(?![.,]\d)")
_DAYS = re.compile(r"(?<![\d.,])(\d{1,3})\s*(?:days?|tagen?|jours?|d[ií]as|giorni|gün|дн|天|日内)")
_AT_ONCE = re.compile(r"on receipt|immediate|sofort|peşin")


def add_months(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    if not MINYEAR <= year <= MAXYEAR:
        return date.min if year < MINYEAR else date.max
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


def month_of(day: date) -> tuple[date, date]:
    """The first and last day."""
    return day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1])


def due_date(issue_date: date, terms: str) -> date | None:
    """When payment terms such as "2/10 Net 30" fall due, if they can be read."""
    text = fold(terms)
    if days := _NET_DAYS.findall(text) or _DAYS.findall(text):
        return issue_date + min(timedelta(max(map(int, days))), date.max - issue_date)
    return issue_date if _AT_ONCE.search(text) else None
