"""OCR drops a point or mistakes a digit. Where the rest of a row and the page's sum agree, the figure is worked out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import islice, product

from rapidfuzz.distance import Levenshtein

from invoices.intake.pages.amounts import Amount
from invoices.intake.pages.entries import Entry, Span
from invoices.intake.pages.figures import Figure
from invoices.intake.pages.paper import Paper
from invoices.intake.pages.products import Product, Step
from invoices.intake.pages.sheets import overlap
from invoices.intake.pages.table import Table

MOST_TRIES = 2000


def mended(paper: Paper, table: Table, amounts: Sequence[Amount]) -> list[Table]:
    """The table with its broken rows mended, if some way of doing so gives an amount that stands on the page."""
    sure = [entry for entry in table.entries if entry.product and entry.quantity and entry.price]
    if len(sure) < max(1, len(table.entries) / 3):
        return []
    entries = sorted([*table.entries, *_lost_rows(paper, table, sure)], key=lambda entry: entry.row)
    ways = [[entry] if entry.product else list(_ways(entry)) for entry in entries]
    shown = {abs(value) for amount in amounts if amount.row > entries[0].row for value in amount.figure.money_values}
    for chosen in islice(product(*ways), MOST_TRIES):
        found = tuple(entry for entry in chosen if entry)
        if abs(sum(entry.amount for entry in found)) in shown:
            return [Table(found, table.score + 0.1 + sum(entry.is_mended for entry in found))]
    return []


def _lost_rows(paper: Paper, table: Table, sure: Sequence[Entry]) -> Iterator[Entry]:
    """Rows with a quantity and a price where the others have theirs, and no amount that could be read."""
    quantities, prices = (_span([getattr(entry, name) for entry in sure]) for name in ("quantity", "price"))
    taken = {entry.row for entry in table.entries}
    for at in range(max(min(taken) - 2, 0), min(max(taken) + 3, len(paper.rows))):
        cells = [figure for figure in paper.figures[at] if not figure.in_prose]
        quantity, price = (
            next((one for one in cells if overlap(one, span) > 0.4), None) for span in (quantities, prices)
        )
        if at not in taken and quantity and price and quantity is not price:
            blank = replace(price, values=(Decimal(0),))
            yield Entry(at, paper.rows[at], blank, paper.heading_over(at), None, quantity, price)


def _span(figures: Sequence[Figure]) -> Span:
    return Span(min(figure.left for figure in figures), max(figure.right for figure in figures))


def _ways(entry: Entry) -> Iterator[Entry | None]:
    """Each way to take the row, the likeliest first: with one figure worked out, as read, or left out."""
    quantity, price, amount = entry.quantity, entry.price, entry.figure
    if price and price.value and amount.value:
        for places in (0, quantity.decimals if quantity else 0, 2, 3):
            count = round(amount.value / price.value, places)
            fits = round(count * price.value, amount.decimals) == amount.value
            if fits and ((_is_near(count, quantity)) if quantity else not places):
                yield _with(entry, count, price.value, amount.value)
                break
    if quantity and quantity.value and price:
        each = round(amount.value / quantity.value, max(price.decimals, 2))
        if amount.value and round(quantity.value * each, amount.decimals) == amount.value and _is_near(each, price):
            yield _with(entry, quantity.value, each, amount.value)
        worked_out = (quantity.value * price.value).quantize(Decimal("0.01"), "ROUND_HALF_UP")
        if not amount.value or _is_near(worked_out, amount):
            yield _with(entry, quantity.value, price.value, worked_out)
    yield entry if amount.value or not (quantity and price) else None
    yield from (replace(entry, figure=replace(amount, values=(value,))) for value in amount.values[1:])


def _is_near(value: Decimal, figure: Figure) -> bool:
    digits = ["".join(filter(str.isdigit, f"{each:f}")) for each in (value, figure.value)]
    return Levenshtein.distance(*digits) <= 1 + (len(digits[0]) > 4)


def _with(entry: Entry, quantity: Decimal, price: Decimal, amount: Decimal) -> Entry:
    assert entry.price
    found = Product(1, amount, quantity, price, entry.quantity or entry.price, entry.price, Step(0))
    return replace(entry, product=found, is_mended=True)
