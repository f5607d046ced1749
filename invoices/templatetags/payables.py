"""How the console writes figures, and which colour each word of a review has."""

from decimal import Decimal

from babel.numbers import format_compact_decimal
from django import template

from core.console.sections import Tone
from invoices.rules import money as amounts

register = template.Library()

_TONES: dict[Tone, set[str]] = {
    "good": {"approve", "approved", "allow", "term", "precedent", "compliant", "clean", "confirmed", "right"},
    "bad": {"reject", "rejected", "forbid", "forbidden", "objection", "duplicate", "refused", "wrong"},
    "warn": {"escalate", "escalated", "hold", "none", "pending"},
}
_UNITS = {"C62": "", "H87": "", "EA": "", "XPP": "", "KGM": "kg", "LTR": "l", "MTR": "m", "MTK": "m²", "HUR": "h"}
_UNITS |= {"DAY": "day", "MON": "month", "KWH": "kWh", "XBX": "box", "XCS": "case", "XPK": "pack", "XCT": "carton"}


@register.filter
def tone(word: str) -> Tone:
    return next((name for name, words in _TONES.items() if word in words), "info")


@register.filter
def money(amount: Decimal | None, currency: str = "") -> str:
    return "" if amount is None else amounts.written(amount, currency)


@register.filter
def amount(value: Decimal | None, currency: str = "") -> str:
    """Money without its currency's code, for a column whose currency is known."""
    return money(value, currency).removesuffix(currency).strip()


@register.filter
def price(value: Decimal, currency: str) -> str:
    """As `amount`, for a unit price that was worked out."""
    return amount(Decimal(amounts.figure(value)), currency)


@register.filter
def figure(number: Decimal | None) -> str:
    return "" if number is None else f"{Decimal(amounts.figure(number)):,f}"


@register.filter
def percent(share: float) -> str:
    return f"{share:.0%}"


@register.filter
def unit(code: str) -> str:
    """E-invoices give units as UN/ECE codes; the common ones are shown as words."""
    return _UNITS.get(code, code)


@register.filter
def compact(number: Decimal) -> str:
    """Short enough to stand over a bar: 12K, 450, 0.03."""
    if number < 10:
        return figure(round(number, 2))
    return format_compact_decimal(round(number), locale="en", fraction_digits=int(1000 <= number < 10_000))


@register.filter
def plain(number: Decimal | None) -> str:
    """For a field that is read back: no separators, and no trailing zeros."""
    return "" if number is None else f"{number.normalize():f}"
