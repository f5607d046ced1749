"""When a bill's line, a line of an earlier bill and an entry of a price list are the same item."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from decimal import Decimal
from functools import cache, lru_cache

from babel.dates import get_month_names
from rapidfuzz import process
from rapidfuzz.distance import OSA

from invoices.rules.facts import PriceFacts
from invoices.rules.keys import key
from invoices.rules.names import SHORTEST_STEM, SHORTEST_WORD, may_mean, plain
from invoices.rules.units import conversion

LONGEST_NAME = 500
SHORTEST_MISREAD = 8  # among shorter names, one letter too often makes another item
_MONTH_LANGUAGES = ("en", "de", "fr", "es", "it", "pt", "nl", "tr", "ru")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_WORD = re.compile(r"[^\W\d_]+")
_MULTIPLE = re.compile(r"(?:per|pro|je|/)?\s*(1000?)\s*([^\W\d_]*)\.?", re.IGNORECASE)


@lru_cache(maxsize=20_000)
def name_key(description: str) -> str:
    """A description whatever its case, accents, plurals, word order and dates. Sizes and other numbers count."""
    whole = plain(description[:LONGEST_NAME])
    text = undated if key(undated := _dates().sub(" ", whole)) else whole
    numbers = [number.replace(",", ".") for number in _NUMBER.findall(text)]
    return " ".join([*sorted(map(_stem, _WORD.findall(text))), *numbers])


def units_per(*, unit: str, description: str, known: PriceFacts) -> Decimal | None:
    """How many of the units that a known price is for make one billed unit. None where that is unknown."""
    (billed_count, billed_unit), (known_count, known_unit) = _multiple(unit), _multiple(known.unit)
    factor = conversion(
        billed_unit=billed_unit,
        billed_description=description,
        order_unit=known_unit,
        order_description=known.description,
        pack_size=None,
    )
    return factor and factor * (billed_count if key(known.unit) else 1) / known_count


class KnownPrices:
    """Prices by item. A list's codes are trusted; on bills, one code such as MISC may stand for many things."""

    def __init__(self, prices: Iterable[PriceFacts], *, trust_codes: bool) -> None:
        self._trust_codes = trust_codes
        self._by_code: defaultdict[str, list[PriceFacts]] = defaultdict(list)
        self._by_name: defaultdict[str, list[PriceFacts]] = defaultdict(list)
        self._unspaced: dict[str, str] = {}
        for price in prices:
            if code := key(price.item):
                self._by_code[code].append(price)
            if name := name_key(price.description):
                self._by_name[name].append(price)
                self._unspaced[_unspaced(price.description)] = name
        self._names = list(self._by_name)

    def items(self, codes: Collection[str], description: str) -> list[list[PriceFacts]]:
        """The prices of each item that a line may be: several, if it gives no known code and they share its name."""
        named = self._named(description)
        uncoded = [price for price in named if not key(price.item)]
        others = sorted({key(price.item) for price in named} - {"", *codes})
        if coded := [price for code in sorted(codes) for price in self._coded(code, description)]:
            return [coded if others and not self._trust_codes else coded + uncoded]
        return [self._coded(code, description) + uncoded for code in others] or [uncoded] * bool(uncoded)

    def _coded(self, code: str, description: str) -> list[PriceFacts]:
        prices = self._by_code.get(code, [])
        return [price for price in prices if self._trust_codes or _akin(price.description, description)]

    def _named(self, description: str) -> list[PriceFacts]:
        name = name_key(description)
        if name not in self._by_name:
            name = self._unspaced.get(_unspaced(description)) or self._misread(name)
        return self._by_name.get(name, [])

    def _misread(self, name: str) -> str:
        """The one known name that differs by a single letter of a long word."""
        if len(name) < SHORTEST_MISREAD:
            return ""
        near = process.extract(name, self._names, scorer=OSA.distance, score_cutoff=1, limit=2)
        if len(near) != 1:
            return ""
        differing = set(name.split()) ^ set(near[0][0].split())
        is_a_slip = all(map(str.isalpha, differing)) and max(map(len, differing), default=0) >= SHORTEST_STEM
        return near[0][0] if is_a_slip else ""


def _akin(one: str, other: str) -> bool:
    """Whether two descriptions under one code may be one thing, in one size."""
    mine, theirs = name_key(one), name_key(other)
    if mine == theirs or not mine or not theirs:
        return True
    sizes = _NUMBER.findall(mine), _NUMBER.findall(theirs)
    return (not all(sizes) or sizes[0] == sizes[1]) and may_mean(one[:LONGEST_NAME], other[:LONGEST_NAME])


def _unspaced(description: str) -> str:
    text = plain(description[:LONGEST_NAME])
    return " ".join(["".join(_WORD.findall(text)), *_NUMBER.findall(text)])


def _stem(word: str) -> str:
    """The same for roll and rolls, loaf and loaves, berry and berries."""
    stem = word[: max(len(word.rstrip("es")), SHORTEST_WORD)]
    return stem[:-1] + {"v": "f", "i": "y"}.get(stem[-1], stem[-1])


def _multiple(unit: str) -> tuple[Decimal, str]:
    """Such as "100 g" and "per 1000"."""
    stated = _MULTIPLE.fullmatch(unit.strip())
    return (Decimal(stated[1]), stated[2]) if stated else (Decimal(1), unit)


@cache
def _dates() -> re.Pattern[str]:
    """A day, week or month of delivery. A bare year stays, since it may be a vintage."""

    def months(width: str) -> str:
        names = (
            get_month_names(width, context, language).values()  # type: ignore[arg-type]
            for language in _MONTH_LANGUAGES
            for context in ("format", "stand-alone")
        )
        return "|".join(sorted({re.escape(plain(name).rstrip(".")) for each in names for name in each}))

    return re.compile(
        r"\b(?:20\d\d-\d\d(?:-\d\d)?|\d\d?[./-]\d\d?[./-](?:20)?\d\d|\d\d?/20\d\d|(?:week|wk|kw)\.?\s?\d\d?"
        rf"|(?:\d\d?\.?\s)?(?:{months('wide')}|{months('abbreviated')})\.?\s(?:\d\d?,\s)?20\d\d"
        rf"|(?:{months('wide')})(?=\W*$))\b|20\d\d年\d\d?月(?:\d\d?日)?"
    )
