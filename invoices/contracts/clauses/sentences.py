"""A clause's sentences, with their sums and dates picked out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from core.tables.currencies import currency_code, is_common_currency
from core.tables.numbers import number_readings
from invoices.contracts.clauses.wording import DATE, MONEY, Language, flat
from invoices.intake.pages.references import dates_in

NUMBER = r"(?<![\d.,])(?:\d{1,3}(?:[ \xa0\u202f]\d{3})+(?:[.,]\d+)?|\d(?:[\d.,]{0,20}\d)?)"
PERCENT = re.compile(r"%|per ?cent|prozent|pour cent|por ciento|per cento|por cento|yuzde|процент|百分之")
_SIGN = r"\b[A-Z]{3}(?![A-Za-z])|(?<=\d)[A-Z]{3}\b|(?:R|US)?\$|[€£¥₺₽]"
_STOP = re.compile(r"[。；;！!？?]|(?<=[\w)%€£])\.(?= )")
_SHORTENED = re.compile(r"\b(?:zzgl|inkl|incl|excl|exkl|max|min|ca|bzw|gesetzl|ges|nr|art|approx|co|e\.g|i\.e|z\. ?b)$")
_ORDINAL = re.compile(r"[«\"“](?=\d\d?[»\"”])|(?<=\d)[»\"”º°]")


@dataclass(frozen=True)
class Sum:
    value: Decimal
    currency: str  # a code, a sign that several share, or blank
    start: int


@dataclass(frozen=True)
class Sentence:
    text: str
    words: str  # flat, with the sums and dates masked
    sums: list[Sum]
    dates: dict[int, str]  # by where each starts


def sentences_in(text: str, language: Language) -> Iterator[Sentence]:
    text = _ORDINAL.sub("", " ".join(text.split()))
    words, dates = flat(text).replace(DATE, " ").replace(MONEY, " "), {}
    # A date may follow a Chinese word with no space.
    for found in dates_in(re.sub(r"(?![年月日])[\u3000-\u9fff]", " ", text)):
        year = re.match(r" ?(?:года|г\b\.?)", words[found.end() :])
        words, dates[found.start()] = (
            _masked(words, found.start(), found.end() + (year.end() if year else 0), DATE),
            found[0],
        )
    sums = []
    for each, end in _sums(text, words, language):
        words = _masked(words, each.start, end, MONEY)
        sums.append(each)
    stops = [stop.end() for stop in _STOP.finditer(text) if _ends(text, words, stop)]
    for start, end in zip([0, *stops], [*stops, len(text)], strict=True):
        if text[start:end].strip():
            yield Sentence(
                text[start:end],
                words[start:end],
                [Sum(each.value, each.currency, each.start - start) for each in sums if start <= each.start < end],
                {at - start: day for at, day in dates.items() if start <= at < end},
            )


def _masked(words: str, start: int, end: int, sign: str) -> str:
    return words[:start] + sign * (end - start) + words[end:]


def _ends(text: str, words: str, stop: re.Match[str]) -> bool:
    if stop[0] != ".":
        return True
    before, following = words[max(stop.start() - 12, 0) : stop.start()], text[stop.end() + 1 : stop.end() + 2]
    return words[stop.start()] == "." and not following.islower() and not _SHORTENED.search(before)


def _sums(text: str, words: str, language: Language) -> Iterator[tuple[Sum, int]]:
    """Numbers with a currency, with cents, or after a word such as "up to". Each with where it ends."""
    named = {found.span(): language.value("money", found[0]) for found in language.pattern("money").finditer(words)}
    signs = {found.span(): currency_code(found[0]) or found[0] for found in re.finditer(_SIGN, text)}
    signs = {span: sign for span, sign in signs.items() if is_common_currency(sign)} | named
    before = {end: (start, sign) for (start, end), sign in signs.items()}
    after = {start: (end, sign) for (start, end), sign in signs.items()}
    caps = {found.end() for found in language.pattern("cap").finditer(words)}
    for found in re.finditer(NUMBER, words):
        start, end = found.span()
        readings = number_readings(found[0])
        if not readings or PERCENT.match(words[end : end + 12].lstrip()) or words[start - 1 : start] == "%":
            continue
        spelt = re.match(r"[.,]-+| \([^()\d]{3,60}\)", words[end : end + 64])
        tail = end + (spelt.end() if spelt else 0)
        first, leading = before.get(start) or before.get(start - 1) or (start, "")
        last, trailing = after.get(tail) or after.get(tail + 1) or (end, "")
        bare = re.search(r"[.,]\d\d$", found[0]) or (start - 1 in caps and not re.match(r" ?\w", words[end:]))
        if leading or trailing or (bare and start and not re.match(r" ?(?:h|uhr|am|pm|kg)\b", words[end:])):
            # Of 1.250 and 1,250, money is the thousand.
            yield Sum(max(readings.values()), trailing or leading, first), last
