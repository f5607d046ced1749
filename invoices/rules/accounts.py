"""The one check on a bank account's number, wherever it enters, and the choice among a vendor's accounts."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from stdnum import iban
from stdnum.exceptions import ValidationError

from invoices.rules.keys import key

FEWEST_DIGITS = 5
_LABEL = re.compile(r"^iban(?:no|nr)?")
_IBAN_START = re.compile(r"[a-z]{2}\d\d")
_LOOSE_IBAN = re.compile(r"\b(?=([a-z]{2} ?\d\d(?:[ .-]?[a-z\d]){11,30}))", re.IGNORECASE)
# What a spreadsheet makes of a long number (1.23E+17), and a number with some digits masked.
_MANGLED = re.compile(r"\d[.,]\d+e\+?\d+$|\de\+\d|[*•…#?]|x{3}|\.{3}", re.IGNORECASE)


def account_fault(text: str) -> str:
    """Why nothing can be paid to this account, or "" if it is sound or blank.

    What starts like an IBAN must be one. National numbers have no common check, so only damage is refused.
    """
    number = _LABEL.sub("", key(text))
    if not text.strip():
        return ""
    if _IBAN_START.match(number):
        try:
            iban.validate(number, check_country=False)
        except ValidationError:
            return f"“{text}” is not a valid IBAN: a character is wrong or missing."
    elif _MANGLED.search(text) or sum(map(str.isdigit, number)) < FEWEST_DIGITS:
        return f"“{text}” is neither an IBAN nor a whole account number."
    return ""


def ibans_in(text: str) -> Iterator[str]:
    """The valid ones, in either case and however their groups are parted."""
    for found in _LOOSE_IBAN.finditer(text):
        compact = key(found[1]).upper()
        yield from islice(filter(iban.is_valid, (compact[:end] for end in range(15, len(compact) + 1))), 1)


def not_among(accounts: Iterable[str], known: Iterable[str]) -> list[str]:
    """Those that are not known, each once, however they are spaced."""
    seen = {"", *map(key, known)}
    return list({key(account): account for account in accounts if key(account) not in seen}.values())


def named_account(on_file: Sequence[str], named: Iterable[str]) -> str:
    """The first account on file that a bill names, as the file spells it. "" if it names none of them."""
    keys = set(map(key, named))
    return next((account for account in on_file if key(account) in keys), "")
