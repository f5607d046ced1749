"""Currencies by code and by sign."""

from functools import cache

# Signs that mean one currency only.
SIGNS = {
    "€": "EUR", "EURO": "EUR", "£": "GBP", "US$": "USD", "C$": "CAD", "CA$": "CAD", "A$": "AUD", "R$": "BRL",
    "₺": "TRY", "TL": "TRY", "₽": "RUB", "РУБ": "RUB", "RMB": "CNY", "元": "CNY", "円": "JPY",
    "₹": "INR", "RS": "INR",
    "₩": "KRW", "ZŁ": "PLN", "KČ": "CZK", "₴": "UAH", "₪": "ILS", "฿": "THB",
}  # fmt: skip
_SHARED_SIGNS = {"$", "¥", "KR"}


def currency_code(text: str) -> str | None:
    """The ISO 4217 code that the text stands for, if it stands for exactly one."""
    text = text.upper().rstrip(".")
    return SIGNS.get(text) or (text if text in _codes() else None)


def is_currency(text: str) -> bool:
    return text.upper() in _SHARED_SIGNS or currency_code(text) is not None


@cache
def _codes() -> set[str]:
    from babel.numbers import list_currencies  # loads its data on import

    return list_currencies()
