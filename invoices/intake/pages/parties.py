"""Who sent the invoice, in what currency, and where the money is to go."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median

from stdnum import iban

from core.tables.currencies import SIGNS, currency_code
from invoices.intake.pages.pieces import Piece
from invoices.intake.pages.references import dates_in
from invoices.intake.pages.words import find, labels_in

_ACCOUNT = re.compile(r"(?<![A-Z0-9])[A-Z]{2} ?\d\d(?: ?[A-Z0-9]){11,30}")
_VAT_NUMBER = re.compile(
    r"\b(?:ATU|CHE-?|BE|DE|DK|ES|FI|FR|GB|IE|IT|LU|NL|NO|PL|PT|SE) ?[A-Z]?\d[\d .]{6,14}[A-Z\d]\d?\d?\b"
)
_SIGN = "|".join(map(re.escape, sorted([*SIGNS, "$", "¥"], key=len, reverse=True)))
_CURRENCY = re.compile(rf"(?<![^\W\d])(?:(?i:{_SIGN})|[A-Z]{{3}})(?![^\W\d])")
_NAME_LABEL = re.compile(r"(?:name|nom|nombre|nome|firma|company|名 ?称)\s*:\s*", re.IGNORECASE)
_ADDRESS_FOLLOWS = re.compile(r" [·•●|–-] |, (?!(?:inc|llc|ltd|lda|s\.?[al])\b)", re.IGNORECASE)
_COMMON = {*SIGNS.values(), "CHF", "SEK", "NOK", "DKK", "NZD", "SGD", "HKD", "MXN", "AED", "ZAR", "HUF"}
BLOCK_LINES = 6


def find_accounts(pieces: Sequence[Piece]) -> list[str]:
    """The IBANs whose check digits hold, and any other that is labelled as one."""
    accounts = []
    for row in {id(piece.row): piece.row for piece in pieces}.values():
        text = " ".join(piece.text for piece in row)
        for found in _ACCOUNT.finditer(text):
            compact = found[0].replace(" ", "")
            valid = (compact[:end] for end in range(len(compact), 14, -1) if iban.is_valid(compact[:end], False))
            labelled = "IBAN" in text[max(found.start() - 14, 0) : found.start()].upper()
            accounts.append(next(valid, re.sub(r"(?<=\d)[A-Z]+$", "", compact) if labelled else ""))
    return list(dict.fromkeys(filter(None, accounts)))


def find_currency(pieces: Sequence[Piece]) -> str:
    """The code, or the bare "$" that several currencies share. Empty if the pages show none."""
    votes: Counter[str] = Counter()
    for piece in pieces:
        for found in _CURRENCY.finditer(piece.text):
            near = piece.text[max(found.start() - 2, 0) : found.end() + 2]
            if code := currency_code(found[0]) or (found[0] if found[0] in "$¥" else ""):
                # ALL, TOP and CUP are currencies too.
                by_amount = re.search(r"\d[.,]\d\d", piece.text) and re.search(r"\d", near)
                votes[code] += 3 if by_amount or not found[0].isalpha() else 1 if code in _COMMON else 0
    ranked = [code for code, count in votes.most_common() if count]
    if ranked[:1] == ["¥"]:
        return "JPY" if any(re.search("[ぁ-ヺ請]", piece.text) for piece in pieces) else "CNY"
    if ranked[:1] == ["$"]:
        return next((code for code in ranked if code.endswith("D") or code in ("MXN", "ARS", "CLP", "COP")), "$")
    return ranked[0] if ranked else ""


def find_seller(pieces: Sequence[Piece]) -> tuple[str, list[str]]:
    """The seller's name, and the VAT numbers that do not stand in the buyer's address."""
    blocks: dict[str, list[tuple[Piece, str]]] = {"seller": [], "buyer": []}
    for piece in pieces:
        if heading := _heading(piece.text):
            blocks[heading[0]] += _block(piece, heading[1])
        elif piece.text.endswith("御中"):  # Japanese puts the honorific after the buyer's name
            blocks["buyer"].append((piece, piece.text))
    buyers = {text.casefold() for _, text in blocks["buyer"]}
    others = [piece for piece in pieces if _NAME_LABEL.sub("", piece.text).casefold() not in buyers]
    others = [piece for piece in others if all(piece is not each for each, _ in blocks["buyer"])]
    named = (name for _, text in blocks["seller"] if (name := _name(text)))
    texts = (piece.text for piece in others if not _ACCOUNT.search(piece.text) or not find_accounts([piece]))
    tax_ids = [re.sub(r"[ .]", "", found) for text in texts for found in _VAT_NUMBER.findall(text)]
    return next(named, "") or _from_letterhead(others), list(dict.fromkeys(tax_ids))[:3]


def _heading(text: str) -> tuple[str, str] | None:
    """For "Bill to: Quay Hotels", the party and the rest. A firm called Supplier Ltd is no heading."""
    for label in find(text, "seller", "buyer")[:1]:
        if label.start == 0 and (rest := re.fullmatch(r"\s*(?:[/(].*?)?(?::\s*([^\d\s].*)?)?", text[label.end :])):
            return label.meaning, rest[1] or ""
    return None


def _block(heading: Piece, rest: str) -> Iterator[tuple[Piece, str]]:
    """The lines that a heading such as "Bill to" stands over, or in front of."""
    first: Piece | None = heading
    if rest:
        yield heading, _NAME_LABEL.sub("", rest)
    elif heading.beside and not heading.beside[0].text.endswith(":") and _stands_in_front(heading):
        first = heading.beside[0]
        yield first, _NAME_LABEL.sub("", first.text)
    for _ in range(BLOCK_LINES):
        first = first.under if first else None
        if first is None or _heading(first.text):
            return
        if _NAME_LABEL.fullmatch(first.text) and first.beside:
            yield first.beside[0], first.beside[0].text
        else:
            yield first, _NAME_LABEL.sub("", first.text)


def _stands_in_front(heading: Piece) -> bool:
    right = heading.beside[0]
    is_heading = _heading(right.text) or any(label.start == 0 for label in labels_in(right.text))
    return not is_heading and right.left - heading.right < 7 * heading.height


def _name(text: str) -> str:
    """The text up to the address, if it can be a name."""
    name = _ADDRESS_FOLLOWS.split(_NAME_LABEL.sub("", text))[0].strip()
    is_label = any(
        label.start == 0 and (label.end > len(name) - 2 or "bare" not in label.meaning) for label in labels_in(name)
    )
    is_title = find(name, "invoice", "credit", compounds=True) and not _is_company(name)
    is_data = re.search(r"[:@]|www\.|\d{3}|^\d", name) or next(dates_in(name), None)
    fits = sum(map(str.isalpha, name)) > 2 and len(name.split()) <= 9
    return name if fits and not (is_label or is_title or is_data) else ""


def _is_company(name: str) -> bool:
    """A legal form ends it, or in Russian and Japanese begins it."""
    for form in find(name, "company"):
        begins, ends = form.start == 0, form.end >= len(name) - 1
        if begins != ends and (ends or not name[0].isascii()):
            return True
    return False


def _from_letterhead(pieces: Sequence[Piece]) -> str:
    """The name that stands out at the top of the first page, in its legal form if the pages give that too."""
    companies = [name for piece in pieces if _is_company(name := _name(piece.text))]
    top = (piece for piece in pieces[:25] if piece.page == 1 and _name(piece.text))
    largest = max(top, key=lambda piece: round(piece.height), default=None)
    if largest is None or (companies and largest.height < 1.2 * median(piece.height for piece in pieces)):
        return companies[0] if companies else ""
    name = _name(largest.text)
    first_word = name.casefold().split()[0]
    return (
        name if name in companies else next((each for each in companies if first_word in each.casefold().split()), name)
    )
