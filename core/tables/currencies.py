"""Currencies by code and by sign."""

from functools import cache

# Signs that mean one currency only.
SIGNS = {
    "€": "EUR", "EURO": "EUR", "£": "GBP", "US$": "USD", "C$": "CAD", "CA$": "CAD", "A$": "AUD", "R$": "BRL",
    "₺": "TRY", "TL": "TRY", "₽": "RUB", "РУБ": "RUB", "RMB": "CNY", "元": "CNY", "円": "JPY",
    "₹": "INR", "RS": "INR", "EUROS": "EUR", "人民币": "CNY", "ZL": "PLN", "KC": "CZK",
    "₩": "KRW", "ZŁ": "PLN", "KČ": "CZK", "₴": "UAH", "₪": "ILS", "฿": "THB",
}  # fmt: skip
_SHARED_SIGNS = {
    "$": "USD CAD AUD NZD SGD HKD TWD MXN ARS CLP COP UYU DOP BRL BSD BBD BZD BMD XCD JMD TTD KYD FJD NAD BND",
    "¥": "CNY JPY",
    "KR": "SEK NOK DKK ISK",
}
# Among words, only these count: ALL, TOP and CUP are currencies too.
_COMMON = (
    "EUR GBP CHF TRY RUB PLN CZK HUF RON BGN RSD UAH GEL KZT AZN AED SAR QAR ILS EGP MAD ZAR KES INR LKR THB VND IDR "
    "MYR PHP KRW " + " ".join(_SHARED_SIGNS.values())
).split()


def currency_code(text: str) -> str | None:
    """The ISO 4217 code that the text stands for, if it stands for exactly one."""
    text = text.upper().rstrip(".")
    return SIGNS.get(text) or (text if text in _codes() else None)


def is_currency(text: str) -> bool:
    return text.upper() in _SHARED_SIGNS or currency_code(text) is not None


def is_common_currency(word: str) -> bool:
    word = word.upper()
    return word in SIGNS or word in _SHARED_SIGNS or word in _COMMON


def currencies_meant(sign: str) -> set[str]:
    """The codes that a code or a sign may stand for."""
    return set(_SHARED_SIGNS.get(sign, SIGNS.get(sign, sign)).split())


@cache
def _codes() -> set[str]:
    from babel.numbers import list_currencies  # loads its data on import

    return list_currencies()
