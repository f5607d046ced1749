"""The rows of a price list. No arithmetic can check them, so the headings decide."""

import re
from dataclasses import dataclass, field, replace

from core.tables.text import fold
from invoices.contracts.price_rows import BASE_HEADING, Listed, read_row
from invoices.intake.pages.figures import Figure
from invoices.intake.pages.headings import Column, Heading
from invoices.intake.pages.paper import Paper
from invoices.intake.pages.pieces import Piece, Row, text_of
from invoices.intake.pages.words import amount_words, words

_NO_PRICE = "Rows with no price were left out: {}."


@dataclass
class PriceTable:
    prices: list[Listed] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)  # those that hold prices, where there is a choice
    doubts: list[str] = field(default_factory=list)
    rows: set[int] = field(default_factory=set)  # of the paper's, with the headings


def read_prices(paper: Paper, column: str = "") -> PriceTable:
    """`column` is the heading that a person chose."""
    table, unpriced = PriceTable(), list[str]()
    headings = [heading for heading in paper.headings if _price_columns(heading) and _is_terse(heading)]
    ends = [*(heading.rows.start for heading in headings[1:]), len(paper.rows)]
    for heading, end in zip(headings, ends, strict=False):
        for part in _side_by_side(heading):
            offered = _price_columns(part)
            if len(offered) > 1:
                table.columns += [each.text for each in offered if each.text not in table.columns]
            chosen = min(offered, key=lambda each: (each.text != column, holds_tax(each.text) is not False))
            unpriced += _read_rows(paper, heading, part, chosen, range(heading.rows.stop, end), table)
    if not table.prices:
        _read_unheaded(paper, table)
    if unpriced:
        table.doubts.append(_NO_PRICE.format("; ".join(unpriced[:5]) + "; …" * (len(unpriced) > 5)))
    return table


def holds_tax(heading: str) -> bool | None:
    """None if the heading does not say."""
    used = amount_words(heading)
    if used & {"net", "before"} or re.search("不含税|未税", heading):
        return False
    return True if "gross" in used or used >= {"with", "tax"} else None


def _is_terse(heading: Heading) -> bool:
    return len(heading.columns) > 1 and all(len(column.text.split()) <= 7 for column in heading.columns)


def _price_columns(heading: Heading) -> list[Column]:
    """Beside a quantity, an amount is no price. Columns such as "1-9" and "10+" are steps of one."""
    roles = ("price",) if heading.has("price") and heading.has("quantity") else ("price", "amount")
    named = [
        each
        for each in heading.columns
        if each.role in roles or (each.role == "tax" and holds_tax(each.text) is not None)
    ]
    named = [each for each in named if not BASE_HEADING.fullmatch(each.text)]
    steps = [
        each
        for each in heading.columns
        if not each.role and named and each.left > named[0].left and re.search(r"\d", each.text)
    ]
    return sorted(named + steps, key=lambda each: each.left)


def _side_by_side(heading: Heading) -> list[Heading]:
    columns = sorted(heading.columns, key=lambda column: column.left)
    half = len(columns) // 2
    if half > 1 and [each.text for each in columns[:half]] == [each.text for each in columns[half:]]:
        return [Heading(heading.rows, tuple(columns[:half])), Heading(heading.rows, tuple(columns[half:]))]
    return [heading]


def _read_rows(
    paper: Paper, whole: Heading, part: Heading, chosen: Column, span: range, table: PriceTable
) -> list[str]:
    """Adds to the table, and returns the rows that have no price."""
    unpriced = []
    above: Row | None = None  # the last row of the last entry, while another may go on with it
    for index in span:
        row = [piece for piece in paper.rows[index] if whole.over(piece) in part.columns]
        figures = [one for one in paper.figures[index] if not (one.is_percent or one.in_prose)]
        price = next((one for one in figures if whole.over(one) is chosen and _is_cell(one)), None)
        cells = [(piece, whole.over(piece)) for piece in row if not price or piece is not price.piece]
        if price and (listed := read_row(row, cells, price, chosen)):
            table.prices.append(listed)
            table.rows |= {index, *whole.rows}
            above = row
        elif above and len(row) == 1 and _wraps(above, row[0], part, table.prices[-1]):
            last = table.prices[-1]
            table.prices[-1] = replace(
                last, description=f"{last.description} {row[0].text}"[:500], quote=f"{last.quote}  {row[0].text}"
            )
            table.rows.add(index)
            above = row
        elif row:
            if (
                above
                and len(row) > 1
                and row[0].top - above[0].bottom < 2 * row[0].height
                and row[0].page == above[0].page
            ):
                unpriced.append(text_of(row)[:80])
                table.rows.add(index)
            else:
                above = None
    return unpriced


def _is_cell(figure: Figure) -> bool:
    return len(figure.piece.text[figure.end :].split()) <= 4 and figure.value >= 0


def _wraps(above: Row, piece: Piece, heading: Heading, last: Listed) -> bool:
    """As against a group's title, or the prose under the table."""
    gap = piece.top - max(each.bottom for each in above)
    aligned = any(abs(each.left - piece.left) < piece.height and each.text in last.description for each in above)
    within = all(piece.right < column.right for column in _price_columns(heading))
    if piece.page != above[0].page or gap > 1.1 * piece.height or not (aligned and within) or piece.text[-1] in ":.":
        return False
    return not piece.text[0].isupper() or gap < 0.35 * piece.height


def _read_unheaded(paper: Paper, table: PriceTable) -> None:
    """Rows of a name and, apart from it, a price."""
    found = {}
    for index, (row, figures) in enumerate(zip(paper.rows, paper.figures, strict=True)):
        prices = [
            one for one in figures if one.is_money and not one.in_prose and one.piece is not row[0] and _is_cell(one)
        ]
        if prices and len(row[0].text.split()) <= 12:
            before = [piece for piece in row if piece.left < prices[0].piece.left]
            cells = [
                (piece, Column("unit" if fold(piece.text) in words("units") else "", 0, 0, "")) for piece in before
            ]
            if listed := read_row(row, cells, prices[0], Column("price", 0, 0, "")):
                found[index] = replace(listed, doubt=listed.doubt or "The row has several amounts." * (len(prices) > 1))
    if len(found) > 2:
        table.prices, table.rows = list(found.values()), set(found)
        table.doubts.append("The prices have no headings. Check what they are for.")
