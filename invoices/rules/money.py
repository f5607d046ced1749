"""Rounding and writing amounts of money."""

from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import cache

from babel.numbers import get_currency_precision

ZERO = Decimal(0)
# The default 28 digits cannot hold the product of the largest quantity and price that a document may state.
_WIDE = Context(prec=100, rounding=ROUND_HALF_UP)


@cache
def minor_unit(currency: str) -> Decimal:
    """0.01 for the dollar, 1 for the yen."""
    return Decimal(1).scaleb(-get_currency_precision(currency))


def rounded(amount: Decimal, currency: str) -> Decimal:
    return amount.quantize(minor_unit(currency), context=_WIDE)


def trimmed(number: Decimal) -> Decimal:
    """To nine decimals. Converting units can leave thirds, whose last digits must not count as an excess."""
    return number.quantize(Decimal("1e-9"), context=_WIDE)


def tenths(percent: Decimal) -> Decimal:
    """So that the cents of a rounded price do not make one rise steeper than another."""
    return percent.quantize(Decimal("0.1"), context=_WIDE)


def exact(amount: Decimal, currency: str) -> Decimal:
    """The same amount, with the currency's usual decimals unless it needs more."""
    usual = rounded(amount, currency)
    return usual if usual == amount else amount.normalize()


def written(amount: Decimal, currency: str) -> str:
    """As in a sentence: "1,250.00 USD"."""
    return f"{exact(amount, currency):,f} {currency}".strip()


def figure(number: Decimal) -> str:
    """A quantity or a rate, without trailing zeros."""
    return f"{number.quantize(Decimal('0.000001'), context=_WIDE).normalize():f}"


def priced(price: Decimal, currency: str) -> str:
    """A unit price in a sentence, to six decimals at most."""
    return written(Decimal(figure(price)), currency)


def total(amounts: Iterable[Decimal]) -> Decimal:
    return sum(amounts, ZERO)
