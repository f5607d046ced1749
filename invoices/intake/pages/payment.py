"""In what currency a bill is, and where the money is to go."""

import re
from collections import defaultdict
from collections.abc import Sequence

from babel.numbers import get_territory_currencies
from stdnum import iban

from core.tables.currencies import SIGNS, currencies_meant, currency_code, is_common_currency
from invoices.intake.pages.pieces import Piece
from invoices.intake.pages.words import amount_words, find

_ACCOUNT = re.compile(r"(?<![A-Z0-9])[A-Z]{2} ?\d\d(?: ?[A-Z0-9]){11,30}")
_LOCAL_SIGNS = {"RM": "MYR", "S$": "SGD", "AU$": "AUD", "NZ$": "NZD", "HK$": "HKD", "РУБЛЕЙ": "RUB", "РУБЛЯ": "RUB"}
_COUNTRY_SIGNS = {
    "AUD": r"\b(?:ABN|A\.B\.N|BSB|Pty)\b",
    "NZD": r"\bNZBN\b|\.co\.nz\b",
    "CAD": r"\b(?:HST|QST|TVQ)\b",
    "SGD": r"\b(?:UEN|Pte)\b",
    "MXN": r"\bRFC\b",
    "GBP": r"(?i)\bsort code\b|\bVAT\b.{0,25}\bGB ?\d{3}",
    "USD": r"(?i:\bU\.?S\.? dollars)|, [A-Z]{2},? \d{5}(?:-\d{4})?(?: |$)",
    "TRY": r"\bVKN\b|Vergi Dairesi",
    "RUB": r"\bИНН\b",
    "CNY": "发票",
}
_PLAIN_CODES = {"EUR", "EURO", "EUROS", "GBP", "USD", "CHF", "AUD", "CAD", "NZD", "PLN", "CNY", "RMB", "RS", "RM", "TL"}
_DIGITS = str.maketrans("OILSBZ", "011582")
_SIGN = "|".join(map(re.escape, sorted([*SIGNS, *_LOCAL_SIGNS, "$", "¥"], key=len, reverse=True)))
_CURRENCY = re.compile(rf"(?<![^\W\d])(?:(?i:{_SIGN})|[A-Z]{{3}})(?![^\W\d])")


def find_accounts(pieces: Sequence[Piece]) -> dict[str, Piece]:
    """The IBANs whose check digits hold, and any other that is labelled as one. The buyer's own is left out."""
    accounts: dict[str, Piece] = {}
    for row in {id(piece.row): piece.row for piece in pieces}.values():
        text = " ".join(piece.text for piece in row)
        for found in _ACCOUNT.finditer(text):
            compact = found[0].replace(" ", "")
            valid = (each[:end] for each in _spellings(compact, row[0]) for end in range(len(each), 14, -1))
            labelled = "IBAN" in text[max(found.start() - 14, 0) : found.start()].upper()
            stated = re.sub(r"(?<=\d)[A-Z]+$", "", compact) if labelled else ""
            piece = next((piece for piece in row if compact[:4] in piece.text.replace(" ", "")), row[0])
            is_debited = any(find(each.text, "debit", "your_account") for each in (piece, piece.before) if each)
            if (account := next((each for each in valid if iban.is_valid(each, False)), stated)) and not is_debited:
                accounts.setdefault(account, piece)
    return accounts


def _spellings(account: str, piece: Piece) -> list[str]:
    """OCR takes digits for letters. The check digits tell whether that has happened."""
    mended = [account[:at] + account[at:].translate(_DIGITS) for at in (2, 8)]
    return [account, *mended] if piece.sheet.is_picture else [account]


def find_currency(pieces: Sequence[Piece]) -> str:
    """The code, or the bare "$" that several currencies share. Empty if the pages show none."""
    votes: defaultdict[str, float] = defaultdict(float)
    for piece in pieces:
        for found in _CURRENCY.finditer(piece.text):
            if (
                found[0] in "$¥"
                and piece.sheet.is_picture
                and not re.match(r" ?[\d,]+\.\d\d", piece.text[found.end() :])
            ):
                continue  # OCR sees these in an S, a Y or a speck
            near = piece.text[max(found.start() - 2, 0) : found.end() + 2]
            if (
                code := currency_code(found[0])
                or _LOCAL_SIGNS.get(found[0].upper())
                or (found[0] if found[0] in "$¥" else "")
            ):
                # GEL, MAD and TRY are words too.
                by_amount = re.search(r"\d[.,]\d\d", piece.text) and re.search(r"\d", near)
                is_word = found[0].isalpha() and found[0].isascii()
                alone = sum(map(str.isalpha, piece.text)) == len(found[0].rstrip(".$"))
                if not is_word or (found[0].upper() in _PLAIN_CODES and (by_amount or len(found[0]) > 2)):
                    in_prose = len(piece.text.split()) > 5
                    votes[code] += 1 if in_prose else (3 if by_amount or not is_word else 1) + 2 * _is_a_total(piece)
                elif is_common_currency(code) and (alone or amount_words(piece.text)):
                    votes[code] += 3 if by_amount else 0.5
    ranked = sorted(votes, key=lambda code: -votes[code])
    if ranked[:1] == ["¥"]:
        return "JPY" if any(re.search("[ぁ-ヺ請]", piece.text) for piece in pieces) else "CNY"
    if ranked[:1] == ["$"]:
        implied = [code for code in (*ranked, home_currency(pieces)) if code in currencies_meant("$")]
        return implied[0] if implied else "$"
    return ranked[0] if ranked else ""


def _is_a_total(piece: Piece) -> bool:
    return any(amount_words(each.text) & {"total", "gross", "payable"} for each in (piece, piece.before) if each)


def home_currency(pieces: Sequence[Piece]) -> str:
    """That of the seller's country, as its bank account or its kind of tax number shows it."""
    for account in find_accounts(pieces):
        if currencies := get_territory_currencies(account[:2]):
            return currencies[0]
    text = "\n".join(piece.text for piece in pieces)
    return next((code for code, sign in _COUNTRY_SIGNS.items() if re.search(sign, text, re.MULTILINE)), "")
