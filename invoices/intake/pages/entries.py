"""Columns of amounts. Each row that has a figure in one is an entry, with the quantity and price that explain it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, partial
from statistics import median
from typing import NamedTuple

from invoices.intake.pages.amounts import roles_of
from invoices.intake.pages.figures import Figure
from invoices.intake.pages.headings import Heading
from invoices.intake.pages.paper import Paper
from invoices.intake.pages.pieces import Piece
from invoices.intake.pages.products import Product, best_product
from invoices.intake.pages.sheets import overlap
from invoices.intake.pages.words import amount_words, find

MOST_COLUMNS = 7
_SUM_WORDS = ("total", "subtotal", "net", "gross", "before", "with", "tax", "payable", "paid", "carried", "rounding")
# By the heading that a figure stands under.
_SUITS: dict[str, dict[str, float]] = {
    "quantity": {"quantity": 2, "pack": -0.3, "unit": 0, "price": -1.5, "": 0},
    "price": {"price": 2, "amount": 0, "quantity": -1.5, "": 0},
    "discount": {"discount": 2, "": 0, "tax": -2, "quantity": -2, "price": -0.5},
    "tax": {"tax": 2, "": 0},
}


class Span(NamedTuple):
    left: float
    right: float


@dataclass(eq=False)
class Entry:
    row: int
    pieces: Sequence[Piece]
    figure: Figure
    heading: Heading | None
    product: Product | None
    quantity: Figure | None
    price: Figure | None
    is_mended: bool = False

    def is_headed_like(self, other: "Entry") -> bool:
        """A table's heading is repeated on each page."""
        return self._roles == other._roles

    @cached_property
    def _roles(self) -> set[str] | None:
        return {column.role for column in self.heading.columns} - {""} if self.heading else None

    @cached_property
    def amount(self) -> Decimal:
        return self.product.amount if self.product else self.figure.as_money

    @cached_property
    def words(self) -> list[Piece]:
        """The pieces to the left of the amount that are not just figures."""
        pieces = [piece for piece in self.pieces if piece.left <= self.figure.left]
        return [piece for piece in pieces if sum(map(str.isalpha, piece.text)) > 3 or max(piece.text) > "\u3000"]

    @cached_property
    def label(self) -> str:
        return " ".join(piece.text for piece in self.words or [p for p in self.pieces if p.left <= self.figure.left])

    @property
    def starts_at(self) -> float:
        """Of the words nearest to the amount, since a note may stand to the left of the totals."""
        return (self.words[-1] if len(self.pieces) < 4 and self.words else self.pieces[0]).left

    @property
    def text_reaches(self) -> float:
        """How far right a like row's words may begin."""
        longest = max(self.words or self.pieces[:1], key=lambda piece: len(piece.text))
        return longest.left + 4 * longest.height

    @cached_property
    def says_sum(self) -> bool:
        """A label of the totals begins with one of their words, or is mostly made of them."""
        short = [piece.text for piece in self.pieces if piece.left <= self.figure.left and len(piece.text) < 5]
        for text in [*(piece.text for piece in self.words), "".join(short)]:
            labels = find(text, *_SUM_WORDS, compounds=True)
            letters = sum(map(str.isalpha, text))
            covered = sum(map(str.isalpha, "".join(text[label.start : label.end] for label in labels)))
            named = [label for label in labels if label.meaning in ("total", "subtotal", "carried")]
            if labels and (covered > 0.55 * letters or (named and named[0].start < 3)):
                return True
            if text and any(label.meaning == "tax" for label in find(text, "tax")) and "%" in self.label:
                return not self.quantity
        return False

    @cached_property
    def is_under_total(self) -> bool:
        """It stands in a box of the totals, whose label is not the table's heading."""
        over = self.figure.piece.over
        is_heading = over and self.heading and any(over.text in column.text for column in self.heading.columns)
        return bool(
            over and not is_heading and roles_of(over.text).get("total", 0) >= 2 and not re.search(r"\d", over.text)
        )

    @cached_property
    def hints_sum(self) -> bool:
        return bool(find(self.label, *_SUM_WORDS, compounds=True))

    @cached_property
    def is_tax(self) -> bool:
        """A rate of an amount, in a row or a column that speaks of tax."""
        if not self.product or self.product.step.factor != 0.01:
            return False
        rate, base = sorted(self.product.figures[:2], key=lambda figure: (not figure.is_percent, figure.sizes[0]))
        under = {self.heading.over(one).role for one in (rate, self.figure)} if self.heading else set()
        return base.is_money and not rate.unit and ("tax" in under or self.says_sum or not self.words)

    @cached_property
    def is_carried(self) -> bool:
        return bool(find(self.label, "carried", compounds=True))

    @cached_property
    def mentions_tax(self) -> bool:
        return "tax" in amount_words(self.label)


def amount_columns(paper: Paper) -> list[list[Entry]]:
    money = [[figure for figure in row if figure.is_money] for row in paper.figures]
    columns: list[dict[int, Figure]] = [{at: row[-1] for at, row in enumerate(money) if row}]
    cells = [[one for one in row if one.is_money or one.may_be_money] for row in paper.figures]
    placed: set[Figure] = set()
    for seed in sorted((figure for row in money for figure in row), key=lambda figure: -figure.right):
        if seed not in placed and not seed.in_prose and len(columns) < 4 * MOST_COLUMNS:
            alike = [figure for row in money for figure in row if overlap(seed, figure) > 0.5]
            span = Span(median(one.left for one in alike), median(one.right for one in alike))
            column = {at: best for at, row in enumerate(cells) if (best := _within(row, span))}
            placed.update(column.values())
            columns += [column] * (column not in columns)
    # Those with most figures before them, and in them, are likeliest to hold amounts.
    columns.sort(key=lambda column: -sum(min(paper.figures[at].index(one), 2) + 0.5 for at, one in column.items()))
    return [_entries(paper, column) for column in columns[:MOST_COLUMNS] if column]


def _within(figures: Sequence[Figure], span: Span) -> Figure | None:
    best = max(figures, key=lambda figure: overlap(figure, span), default=None)
    return best if best and overlap(best, span) > 0.25 else None


def _entries(paper: Paper, column: dict[int, Figure]) -> list[Entry]:
    """Read twice: the rows that multiply show where quantities and prices stand, for the others too."""
    headings = {at: paper.heading_over(at) for at in column}

    def products(spans: dict[Heading | None, dict[str, Span]]) -> dict[int, Product | None]:
        found = {}
        for at, figure in column.items():
            suits = partial(_suits, headings[at], spans.get(headings[at], {}))
            tries = (best_product(figures, figure, suits) for figures in _with_neighbours(paper, at, column))
            found[at] = next(filter(None, tries), None)
        return found

    first = products({})
    spans = {
        heading: _spans([one for at, one in first.items() if one and headings[at] is heading])
        for heading in set(headings.values())
    }
    entries = []
    for at, found in (products(spans) if any(spans.values()) else first).items():
        heading, others = headings[at], [one for one in paper.figures[at] if one is not column[at]]
        price: Figure | None
        if found:
            quantity, price = found.quantity_figure if found.quantity is not None else None, found.price_figure
        else:
            quantity, price = (_standing_in(others, role, heading, spans[heading]) for role in ("quantity", "price"))
        pieces = paper.rows[at]
        if found and found.price_figure.piece.row is not pieces:
            pieces = sorted([*found.price_figure.piece.row, *pieces], key=lambda piece: piece.left)
        entries.append(Entry(at, pieces, column[at], heading, found, quantity, price))
    return entries


def _with_neighbours(paper: Paper, at: int, column: dict[int, Figure]) -> Iterator[Sequence[Figure]]:
    """An amount may stand a row below or above its quantity and price."""
    yield paper.figures[at]
    here = column[at].piece
    for other in (at - 1, at + 1) if sum(figure.is_money for figure in paper.figures[at]) == 1 else ():
        if 0 <= other < len(paper.rows) and other not in column and any(one.decimals for one in paper.figures[other]):
            there = paper.rows[other][0]
            if there.page == here.page and abs(there.top - here.top) < 1.8 * here.height:
                yield paper.figures[other]


def _spans(products: Sequence[Product]) -> dict[str, Span]:
    """Where most quantities and prices stand. One times anything proves little, so those rows count less."""
    spans = {}
    for role in ("quantity", "price") if len(products) > 1 else ():
        votes = [(getattr(one, f"{role}_figure"), 0.3 if one.quantity == 1 else 1) for one in products[:60]]
        middle = max(votes, key=lambda vote: sum(weight for other, weight in votes if overlap(vote[0], other) > 0))[0]
        alike = [figure for figure, _ in votes if overlap(middle, figure) > 0]
        spans[role] = Span(min(figure.left for figure in alike), max(figure.right for figure in alike))
    return spans


def _suits(heading: Heading | None, spans: dict[str, Span], figure: Figure, role: str) -> float:
    score = _SUITS[role].get(heading.over(figure).role if heading else "", -1.3)
    if role in ("discount", "tax"):
        return score + figure.is_percent
    if figure.is_percent:
        return -2 if heading and heading.over(figure).role in ("tax", "discount") else 0
    if role in spans and overlap(spans[role], figure) > 0:
        score += 1.2
    whole = figure.value == figure.value.to_integral()
    looks = 0.3 * whole + 0.2 * (not figure.is_money) if role == "quantity" else 0.4 * (figure.decimals > 1) - 0.2
    # "30 days at 96.5p"
    earlier, later = figure.piece.text[: figure.start].split()[-1:], figure.piece.text[figure.end :].split()[:1]
    is_rate = figure.unit in ("p", "c") or re.match(r"\S{0,4}/|ct\b", figure.unit or "".join(later))
    is_price = bool(is_rate or {"@", "at", "à"}.intersection(earlier) or figure.words[0].text[0] in "@$£€")
    is_count = not is_price and bool(find(figure.unit or "".join(later), "units"))
    looks += (1.5 * is_count - 2 * is_price) if role == "quantity" else (1.5 * is_price - 1.5 * is_count)
    return score + looks - (0.7 + 1.2 * is_count) * figure.in_prose


def _standing_in(
    figures: Sequence[Figure], role: str, heading: Heading | None, spans: dict[str, Span]
) -> Figure | None:
    # A long run of digits is a ticket's or a booking's number.
    cells = [
        one for one in figures if not (one.is_percent or one.in_prose or re.fullmatch(r"\d{6,}", one.words[0].text))
    ]
    if role in spans and (found := _within(cells, spans[role])):
        return found
    if heading is None or role in spans:
        return None
    near = (one for one in cells if heading.over(one).role == role and overlap(heading.over(one), one) > -2)
    return next(near, None)
