"""The invoice's number, its dates and its order, found by their labels."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache

from core.tables.dates import date_readings, possible_orders
from core.tables.text import fold
from invoices.intake.pages.pieces import Piece
from invoices.intake.pages.words import Label, find, labels_in, words

_DATE = re.compile(
    r"(?<![\w./-])(?:\d{4} ?[-/.年] ?\d\d? ?[-/.月] ?\d\d?(?: ?日)?"
    r"|\d\d?(?P<mark> ?[-/.]) ?\d\d?(?P=mark) ?(?:\d{4}|\d\d)"
    r"|\d\d?(?:st|nd|rd|th|er|\.)?[ -]?(?:de |of )?[^\W\d]{3,12}\.?,?[ -]?(?:de )?(?:\d{4}|\d\d)"
    r"|[^\W\d]{3,12}\.? \d\d?(?:st|nd|rd|th)?,? \d{4})(?![\d/-]|\.\d)"
)
# A short series in capitals may stand apart, as in "FT 2026/41".
_CODE = re.compile(
    r"(?:[A-Z]{1,4} (?=[A-Z]?\d|[A-Z\d.]{1,9}/\d))?[^\W_](?:(?:[\w./-]|\(\d+\))*[^\W_])?(?: ?/ ?\d+(?![\d./-]))*"
)
_PAGE_NUMBER = re.compile(r"(?i)\b(?:page|seite|blatt|p[aá]g(?:ina)?|sayfa|strona|стр(?:аница)?)[.: ]*(\d\d?)\b")
_VAT_NUMBER = re.compile(r"(?:DE|GB|ATU|FR|IT|NL|ES|PT|PL|BE|IE)[\dA-Z]{8,12}")
_LEAD = re.compile(r"(?:[\s:;.#°–-]|\([^)]*\))*")


@dataclass(frozen=True)
class Seen:
    """A value, and how sure its label makes it."""

    text: str
    piece: Piece
    weight: float
    rest: str = ""  # what follows it in the piece


def dates_in(text: str) -> Iterator[re.Match[str]]:
    return iter(_dates_in(text))


@lru_cache(maxsize=4096)
def _dates_in(text: str) -> list[re.Match[str]]:
    dates, at = [], 0
    while found := _DATE.search(text, at):
        is_date = bool(date_readings(found[0]))
        dates += [found] * is_date
        at = found.end() if is_date else found.start() + 1
    return dates


def date_at(text: str) -> str:
    found = next(dates_in(text), None)
    return found[0] if found and len(text[: found.start()].split()) <= 1 and found.start() < 12 else ""


def code_at(text: str) -> str:
    found = re.fullmatch(r"(?:[A-Z]{1,4}[ -]?)?\d+(?: (?:- )?\d{2,}){1,4}", text) or _CODE.match(text)
    if not found or not any(map(str.isdigit, found[0])) or len(found[0]) > 40:
        return ""
    is_date = (day := next(dates_in(text), None)) is not None and day.start() == 0 and day.end() >= found.end()
    is_amount = re.match(r"[\d.,]+[.,]\d\d(?![\w./-])|\d+ ?%", text)
    return "" if is_date or is_amount else found[0]


def values_by(piece: Piece, label: Label, read: Callable[[str], str], weight: float) -> Iterator[Seen]:
    """The label's value: after it, else to its right or under it."""
    rest = _LEAD.sub("", piece.text[label.end :], count=1)
    if rest and not (rest[0] in "/&" and not any(map(str.isdigit, rest))):  # "Fatura No / Invoice No"
        if value := read(rest):
            yield Seen(value, piece, weight, rest.partition(value)[2])
        return
    right = next((other for other in piece.beside if other.text != ":"), None)
    has_colon = piece.text.endswith(":") or bool(piece.beside and piece.beside[0].text.startswith(":"))
    for other, is_under in ((right, False), (piece.under, True)):
        text = _LEAD.sub("", other.text, count=1) if other else ""
        if other and (value := read(text)):
            after = text.partition(value)[2]
            # With a value on both sides, a colon points right; and a street number is not a whole piece.
            doubt = 0.2 * (is_under == has_colon) + (1.2 if _is_prose(after) else 0)
            if is_under and other.row[0] is not other and _claims_right(other.row[other.row.index(other) - 1]):
                doubt += 0.6
            yield Seen(value, other, weight - doubt, after)


def _is_prose(text: str) -> bool:
    return any(map(str.isalpha, text)) and not labels_in(text) and not any(dates_in(text)) and len(text) > 4


def _claims_right(piece: Piece) -> bool:
    return piece.text.endswith(":")


def surest(seen: Sequence[Seen]) -> Seen | None:
    """The surest, and of equals the first."""
    return max((each for each in seen if each.weight > 0), key=lambda each: each.weight, default=None)


def _leads(piece: Piece, label: Label) -> bool:
    return not any(map(str.isalpha, piece.text[: label.start]))


def find_number(pieces: Sequence[Piece], *, is_credit: bool) -> Seen | None:
    seen: list[Seen] = []
    for piece in pieces:
        for label in labels_in(piece.text) or _compound_titles(piece.text):
            before = piece.text[: label.start]
            titled = bool(find(before, "invoice", "credit", compounds=True)) and len(before.split()) <= 3
            weight = {
                "number": 4 if _leads(piece, label) else 2.5,
                "bare credit": 3,
                "bare invoice": 3 if len(before.split()) <= 1 else 1,
                "bare number": 3.5
                if titled and not re.search(r"\d{4}", before)
                else 2
                if _leads(piece, label)
                else 0.6 * (len(before.split()) == 1 or len(before.split()) > 4),
            }.get(label.meaning, 0)
            if not weight:
                continue
            if is_credit and _names_invoice(piece.text[: label.end]):
                weight -= 1.6  # probably the invoice that is being credited
            for each in values_by(piece, label, code_at, weight - 0.1 * (piece.page > 1)):
                lone_word = label.meaning.startswith("bare") and each.piece is not piece
                # In a row of labels with the date's, a bare "Number" is the paper's own.
                with_date = any(one.meaning.endswith("date") for other in piece.row for one in labels_in(other.text))
                gain = 0.6 * (label.meaning == "bare number" and with_date) - 0.7 * lone_word
                seen.append(_with_prefix(piece, label, Seen(each.text, each.piece, each.weight + gain, each.rest)))
    return surest([each for each in seen if not _VAT_NUMBER.fullmatch(each.text) or each.weight > 3])


def _compound_titles(text: str) -> list[Label]:
    """As in "Sammelrechnung 4711"."""
    return [label._replace(meaning="bare invoice") for label in find(text, "invoice", "credit", compounds=True)]


def _names_invoice(text: str) -> bool:
    return {label.meaning for label in find(text, "invoice", "credit", compounds=True)} == {"invoice"}


def find_order(pieces: Sequence[Piece]) -> Seen | None:
    seen: list[Seen] = []
    for piece in pieces:
        for label in labels_in(piece.text):
            if label.meaning in ("order", "bare order"):
                # A longer label is more specific: "Your order no" is ours, where "Order no" may be the vendor's.
                weight = (
                    1.1
                    + min(label.end - label.start, 20) / 50
                    - 0.45 * (fold(piece.text[label.start :])[:7] == "auftrag")
                )
                seen += [_with_prefix(piece, label, each) for each in values_by(piece, label, code_at, weight)]
            elif label.meaning == "reference":
                seen += values_by(piece, label, code_at, 0.7)
    return surest([each for each in seen if len(each.text) > 2])


def _with_prefix(piece: Piece, label: Label, seen: Seen) -> Seen:
    """In "PO-7790", the label is part of the number."""
    start = next(first for word, first, last in piece.spans() if last >= label.end)
    whole = code_at(piece.text[max(start, label.start) :].lstrip("#"))
    if (
        whole.endswith(seen.text)
        and " " not in whole
        and "." not in whole[: -len(seen.text)]
        and seen.piece is piece
        and (fold(whole[: -len(seen.text)]) not in words("number") or whole[-len(seen.text) - 1] == "-")
        and whole[: -len(seen.text)].isupper()
    ):
        return Seen(whole, piece, seen.weight, seen.rest)
    return seen


def find_dates(pieces: Sequence[Piece], number: Seen | None) -> tuple[Seen | None, Seen | None]:
    """The date of issue and the due date."""
    seen: dict[str, list[Seen]] = {"date": [], "due date": [], "other": []}
    for piece in pieces:
        for label in labels_in(piece.text):
            if label.meaning in seen:
                seen[label.meaning] += values_by(piece, label, date_at, 4)
            elif label.meaning == "bare date":
                seen["date"] += values_by(piece, label, date_at, 3 if _leads(piece, label) else 1.5)
    if number and (day := next(dates_in(number.rest), None)):
        between = fold(number.rest[: day.start()])
        seen["date"].append(Seen(day[0], number.piece, 3.5 if between in words("on") or not between else 1))
    taken = [each.piece for each in seen["due date"] + seen["other"]]
    unlabelled = [
        Seen(day[0], piece, 2.8 if _is_dateline(piece.text, day) else _unlabelled(piece, day[0], number))
        for piece in pieces
        if piece not in taken
        for day in dates_in(piece.text)
    ]
    if len({each.text for each in unlabelled}) == 1:
        unlabelled = [replace(unlabelled[0], weight=2)]
    return surest([*seen["date"], *unlabelled]), surest(seen["due date"])


def _unlabelled(piece: Piece, day: str, number: Seen | None) -> float:
    """Near the paper's number is best; and in a picture, plainly printed."""
    is_near = number and number.piece.page == piece.page and abs(number.piece.top - piece.top) < 3 * piece.height
    is_alone = len(piece.text.split()) <= len(day.split()) + 1 and not piece.before
    return 0.6 + 0.3 * bool(is_near) + 0.25 * is_alone + 0.4 * min(word.sure for word in piece.words_of(day))


def _is_dateline(text: str, day: re.Match[str]) -> bool:
    """As a letter begins: "Lyon, le 3 mai 2026"."""
    town, comma, rest = text[: day.start()].rpartition(",")
    is_town = comma and len(town.split()) <= 3 and not labels_in(town) and not re.search(r"\d", town)
    return bool(is_town) and fold(rest) in {"", *words("on")} and day.end() >= len(text) - 6


def date_orders(seen: Seen | None, pieces: Sequence[Piece]) -> list[str]:
    """The orders of day, month and year that all of the paper's dates allow."""
    if seen is None:
        return []
    texts = [seen.text, *(day[0] for piece in pieces for day in dates_in(piece.text))]
    return possible_orders(texts) or possible_orders([seen.text])


def date_of(seen: Seen | None, order: str) -> date | None:
    return date_readings(seen.text).get(order) if seen else None


def find_credited(pieces: Sequence[Piece], number: Seen | None) -> Seen | None:
    """The invoice that a credit note names."""
    seen = [
        each
        for piece in pieces
        for label in labels_in(piece.text)
        if label.meaning in ("number", "bare invoice", "other") and _names_invoice(piece.text[label.start : label.end])
        for each in values_by(piece, label, code_at, 2)
    ]
    return surest([each for each in seen if not number or each.text != number.text])


def is_later_page(text: str) -> bool:
    found = _PAGE_NUMBER.search(text)
    return found is not None and int(found[1]) > 1
