"""A best effort at a contract clause without a model. It knows English wording, and leaves blank what is in doubt."""

import re
from datetime import date
from decimal import Decimal

from core.tables.dates import date_readings
from core.tables.numbers import number_readings
from invoices.rules.freight import is_freight
from invoices.rules.vocabulary import Effect, FindingKind

_DAY = r"\d\d?(?:st|nd|rd|th)?"
_DATE = re.compile(
    rf"\d{{4}}[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?[-/.]\d\d?[-/.]\d{{4}}"
    rf"|\b{_DAY}\.? (?:of )?[^\W\d]{{3,}}\.?,? \d{{4}}|[^\W\d]{{3,}}\.? {_DAY},? \d{{4}}"
)
_ENDS = re.compile(r"\b(until|till|through|to|expir\w+|end(s|ing)?)( on| and including)?( the)?\W*$", re.I)
_NUMBER = r"\d(?:[\d.,]*\d)?"
_LIMIT = re.compile(
    rf"\b(?:up to|exceed(?:ing)?|at most|maximum(?: of)?|(?:capped|cap) (?:at|of)|limited to|more than)"
    rf" (?:[A-Z]{{3}} ?|[$€£¥₺₽] ?)?({_NUMBER})(?![\d.,]*\s?(?:%|per ?cent|days?\b))",
    re.I,
)
_CHARGE = re.compile(
    r"\b(?!(?:an?|the|no|any|may|not|to|shall|will)\b)[a-z]+ (?:surcharge|fee|levy|charge)(?=s?\b)", re.I
)
_PAYMENT = re.compile(r"(?:\d+/\d+,? )?\bnet \d+\b", re.I)
_KINDS = {
    FindingKind.NO_ORDER: r"without (a |an )?(purchase )?order|no (purchase )?order",
    FindingKind.QUANTITY: r"over-?deliver\w*|quantit(y|ies)",
    FindingKind.PRICE: r"price (increase|rise)s?|prices? (\w+ ){0,3}(fixed|firm|frozen|rise|increased?)",
    FindingKind.TAX: r"\b(tax|vat)\b",
}
_FORBIDS = re.compile(
    r"\b(no|not|never|cannot|included?|includes|inclusive|free|waived?|prohibited|forbidden|fixed|firm|frozen)\b", re.I
)
_ALLOWS = re.compile(r"\b(may|can|allowed|permitted|entitled|separately|in addition|extra|applies|accepted)\b", re.I)
_NOT_INCLUDED = re.compile(r"\b(not (be )?include\w*|exclud\w+|exclusive of)", re.I)


def dates_in(text: str) -> tuple[date | None, date | None]:
    """The first day and the last. 03/04/2026 could be either of two days, so it is neither."""
    first = last = None
    for found in _DATE.finditer(text):
        if len(days := set(date_readings(found[0]).values())) == 1:
            if _ENDS.search(text[: found.start()]):
                last = last or days.pop()
            else:
                first = first or days.pop()
    return first, last


def amounts_in(text: str) -> set[Decimal]:
    """Every sum that the text could be stating. A percentage is none."""
    numbers = re.finditer(rf"(?:\d{{1,3}}(?: \d{{3}})+(?:[.,]\d+)?|{_NUMBER})(?![\d.,]*\s?(?:%|per ?cent))", text)
    return {value for found in numbers for value in number_readings(found[0]).values()}


def limit_in(text: str) -> Decimal | None:
    found = _LIMIT.search(text)
    readings = number_readings(found[1]) if found else {}
    return readings.get("point", readings.get("comma"))


def finding_in(text: str) -> tuple[str, str]:
    """The finding that the clause is about, and its detail."""
    charge = _CHARGE.search(text)
    if charge and not is_freight(charge[0]):
        return FindingKind.EXTRA_CHARGE, charge[0].capitalize()
    if any(map(is_freight, text.split())) and not re.search(r"over-?deliver", text, re.I):
        return FindingKind.FREIGHT, ""
    if payment := _PAYMENT.search(text):
        return FindingKind.TERMS, payment[0].title()
    return next((kind for kind, words in _KINDS.items() if re.search(words, text, re.I)), ""), ""


def effect_in(text: str) -> str:
    if limit_in(text) is not None or _NOT_INCLUDED.search(text):
        return Effect.ALLOW
    if _FORBIDS.search(text):
        return Effect.FORBID
    return Effect.ALLOW if _ALLOWS.search(text) else ""
