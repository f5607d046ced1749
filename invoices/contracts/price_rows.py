"""One row of a price list."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from core.tables.currencies import currency_code, is_common_currency
from invoices.intake.pages.figures import Figure
from invoices.intake.pages.headings import Column
from invoices.intake.pages.payment import find_currency
from invoices.intake.pages.pieces import Piece, Row, text_of
from invoices.intake.pages.words import amount_words, find

_BASE = re.compile(r"(?i)(?:\b(?:per|pro|je|par|por|les|за)|/|每)\s?(10|100|1[.,' ]?000)(?![\d.,])\s?([^\W\d]*)")
_BASE_CELL = re.compile(r"(10|100|1[.,' ]?000)(?![\d.,])\s?([^\W\d]*)\.?")
BASE_HEADING = re.compile(r"(?i)per|pe|pro|je|preiseinheit|price unit")
_PER_UNIT = re.compile(r"(?i)\s?(?:/|per |pro |je )\s?([^\W\d]{1,12})")
_CODE = re.compile(r"(?=.*\d)[A-Z\d][A-Z\d./_-]{2,24}")


@dataclass(frozen=True, kw_only=True)
class Listed:
    page: int
    quote: str
    item: str
    description: str
    unit: str
    unit_price: Decimal
    price_base: Decimal
    currency: str  # blank where neither its cell nor its heading shows one
    column: str  # the heading over its price
    doubt: str = ""


def read_row(row: Row, cells: Sequence[tuple[Piece, Column]], price: Figure, chosen: Column) -> Listed | None:
    def under(*roles: str) -> list[str]:
        return [piece.text for piece, column in cells if column.role in roles]

    worded = [
        piece.text
        for piece, column in cells
        if column.role in ("description", "item", "")
        and re.search(r"[^\W\d]{2}", piece.text)
        and not _CODE.fullmatch(piece.text)
    ]
    description = " ".join(under("description")) or max(worded, key=len, default="")
    if not description or (
        not under("item", "position", "unit")
        and amount_words(description) & {"total", "subtotal", "carried"}
        and len(description.split()) <= 3
    ):
        return None
    # "No." may be over a row's number, or over an item's.
    codes = [
        text
        for text in under("position", "")
        if _CODE.fullmatch(text) and not re.fullmatch(r"\d{1,3}\.?|\d+\.\d\d", text) and text == row[0].text
    ]
    item = next((text for text in (*under("item"), *codes) if text != description), "")
    unit, base = _unit_and_base(cells, price, chosen)
    doubts = ["The price was hard to read."] * any(word.sure < 0.75 or word.also for word in price.words)
    doubts += ["The row also has a discount. Take it off the price."] * any(
        re.search("[1-9]", text) for text in under("discount")
    )
    doubts += ["The price is zero."] * (not price.value)
    return Listed(
        page=row[0].page,
        quote=text_of(row),
        item=item[:100],
        description=description[:500],
        unit=unit[:40],
        unit_price=price.value,
        price_base=base,
        currency=find_currency([price.piece]) or _currency_of(chosen.text),
        column=chosen.text,
        doubt=" ".join(doubts),
    )


def _currency_of(heading: str) -> str:
    return next(
        (
            code
            for word in re.findall(r"[A-Z]{3}|[€£₺₽$]", heading)
            if is_common_currency(word) and (code := currency_code(word) or word)
        ),
        "",
    )


def _unit_and_base(cells: Sequence[tuple[Piece, Column]], price: Figure, chosen: Column) -> tuple[str, Decimal]:
    after = price.piece.text[price.start :].lstrip("0123456789.,$€£ ")
    stated = [piece.text for piece, column in cells if column.role == "unit" or BASE_HEADING.fullmatch(column.text)]
    unit = next((text for text in stated if not re.search(r"\d", text)), "")
    bases = [
        *(_BASE.search(text) or _BASE_CELL.fullmatch(text) for text in stated),
        _BASE.search(after),
        _BASE.search(chosen.text),
    ]
    base = next(filter(None, bases), None)
    # A box of 100 is one box; only a count of plain units is a base.
    if base and (not base[2] or find(base[2], "units") or base.re is _BASE):
        return unit or base[2], Decimal(re.sub(r"\D", "", base[1]))
    per = _PER_UNIT.search(after) or _PER_UNIT.search(chosen.text)
    loose = next((text for text in stated if not text.isdigit()), "") or (
        per[1] if per and find(per[1], "units") else ""
    )
    return unit or loose, Decimal(1)
