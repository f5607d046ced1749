"""Reads bounds on an invoice's total ("over 5k", 一万以上), by the patterns in each language's `amounts.toml`."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cache

from conversations.language.packs import pack

CENT = Decimal("0.01")


@dataclass(frozen=True)
class Bounds:
    """Both ends count, so "over 500" starts a cent higher."""

    low: Decimal | None = None
    high: Decimal | None = None

    def __bool__(self) -> bool:
        return self.low is not None or self.high is not None


def read_bounds(text: str, languages: Iterable[str]) -> tuple[str, Bounds]:
    """The text without the bounds, and the bounds."""
    found: dict[str, Decimal] = {}
    for language in languages:
        for pattern in _patterns(language):
            if match := pattern.search(text):
                worth = pack(language, "amounts")["worth"]
                found |= {name: _value(words, worth) for name, words in match.groupdict().items()}
                text = f"{text[: match.start()]} {text[match.end() :]}"
    low = found["over"] + CENT if "over" in found else found.get("least")
    high = max(found["under"] - CENT, Decimal(0)) if "under" in found else found.get("most")
    return text, Bounds(low, high)


def _value(words: str, worth: Mapping[str, int]) -> Decimal:
    total = digit = scale = Decimal(0)
    for piece in re.findall(rf"\d[\d.]*|{'|'.join(worth)}", words.lower().replace(",", "")):
        size = Decimal(worth.get(piece, piece))
        if piece not in worth or size < 10:
            digit = size
        elif size > scale:
            total, digit, scale = (total + digit or 1) * size, Decimal(0), size
        else:
            total, digit, scale = total + (digit or 1) * size, Decimal(0), size
    # A last digit counts in the next lower unit: 一万五 is 15,000.
    return total + digit * (scale / 10 if scale and digit < 10 else 1)


@cache
def _patterns(language: str) -> list[re.Pattern[str]]:
    facts = pack(language, "amounts")

    def amount(slot: re.Match[str]) -> str:
        return f"{facts['before']}(?P<{slot[1]}>{facts['number']}){facts['after']}"

    return [re.compile(re.sub(r"\{([a-z]+)\}", amount, pattern), re.I) for pattern in facts["patterns"]]
