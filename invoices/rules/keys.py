"""Spellings under which two people's ways of writing the same thing compare equal."""

import hashlib
import re
import unicodedata

from invoices.rules.vocabulary import DETAILED

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_LEADING_ZEROS = re.compile(r"(?<!\d)0+(?=\d)")
_OUTER_LETTERS = re.compile(r"^\D+|\D+$")


def fold(text: str) -> str:
    """Lower case, with the Turkish dotted and dotless i made one."""
    return unicodedata.normalize("NFKC", text).casefold().replace("i\u0307", "i").replace("ı", "i")


def key(text: str) -> str:
    """The text without case, spaces or punctuation."""
    return _NOT_ALPHANUMERIC.sub("", fold(text))


def detail_key(kind: str, detail: str) -> str:
    """Blank for the findings that no detail tells apart."""
    whole = key(detail) if kind in DETAILED else ""
    # An e-invoice's payment terms can run to pages, and an index entry cannot.
    return whole if len(whole) <= 300 else hashlib.sha256(whole.encode()).hexdigest()


def number_keys(number: str) -> tuple[str, str]:
    """An invoice number without case, punctuation or leading zeros, in two readings.

    Punctuation may separate counters (2026-007 is 2026/7) or be decoration (2026-007 is 2026007).
    """
    return key(_LEADING_ZEROS.sub("", fold(number))), _LEADING_ZEROS.sub("", key(number))


def number_cores(number: str) -> tuple[str, str]:
    """Both readings without the letters before and after. A number that has only letters is its own core."""
    parted, joined = (_OUTER_LETTERS.sub("", reading) or reading for reading in number_keys(number))
    return parted, joined
