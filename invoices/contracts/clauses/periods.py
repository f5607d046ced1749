"""The days from and until which a clause or a contract holds."""

import re
from collections.abc import Iterable, Iterator
from datetime import date, timedelta

from core.tables.dates import date_readings
from invoices.contracts.clauses.sentences import Sentence
from invoices.contracts.clauses.wording import DATE, Language
from invoices.rules.dates import add_months

_RANGE = re.compile(rf"(?<!{DATE})({DATE}+) ?(?:[-–—~]|and|ile) ?({DATE}+)")
_YEARS = re.compile(r"\b(?:year|jahr|an|ann|yil|год)|年")
LONGEST_MONTHS = 240


def day_of(text: str, order: str = "") -> date | None:
    """Without the order of day and month, 03/04/2026 could be either of two days, so it is neither."""
    readings = date_readings(text)
    return readings.get(order) or (next(iter(readings.values())) if len(set(readings.values())) == 1 else None)


def bounds(sentence: Sentence, language: Language) -> tuple[list[str], list[str]]:
    """The dates that it calls first days, and last days, as they are written."""

    def called(name: str) -> list[int]:
        return [found.start(found.lastindex or 0) for found in language.pattern(name).finditer(sentence.words)]

    ranges = list(_RANGE.finditer(sentence.words))
    firsts = [*called("starts"), *(found.start(1) for found in ranges)]
    lasts = [at for at in (*called("ends"), *(found.start(2) for found in ranges)) if at not in firsts]
    first, last = ([sentence.dates[at] for at in places if at in sentence.dates] for places in (firsts, lasts))
    return first, last


def months_in(sentence: Sentence, language: Language) -> Iterator[int]:
    for found in language.pattern("lasts").finditer(sentence.words):
        unit = sentence.words[found.end(found.lastindex or 0) : found.end()]
        if 0 < (months := language.number(found) * (12 if _YEARS.search(unit) else 1)) <= LONGEST_MONTHS:
            yield months


def last_day(first: date, months: int) -> date:
    return add_months(first, months) - timedelta(days=1)


def period_of(sentences: Iterable[Sentence], language: Language, order: str = "") -> tuple[date | None, date | None]:
    first = last = None
    for sentence in sentences:
        firsts, lasts = bounds(sentence, language)
        first = first or next((day_of(text, order) for text in firsts), None)
        last = last or next((day_of(text, order) for text in lasts), None)
        if first and firsts and not last:
            last = next((last_day(first, months) for months in months_in(sentence, language)), None)
    return first, last
