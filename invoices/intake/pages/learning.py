"""Turns a correction into lessons. Each is kept only if, with it, the same pages are read as the person read them."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any

from core.tables.dates import date_readings
from core.tables.text import fold
from invoices.documents.parsed import ParsedInvoice
from invoices.intake.pages import kinds
from invoices.intake.pages.amounts import find_amounts
from invoices.intake.pages.kinds import Kind
from invoices.intake.pages.lessons import Lessons, Spot
from invoices.intake.pages.paper import Paper
from invoices.intake.pages.pieces import Piece, rows_of
from invoices.intake.pages.proposal import Proposal
from invoices.intake.pages.reader import propose
from invoices.intake.pages.references import dates_in
from invoices.intake.pages.sheets import Box, Sheet

MOST_TRIALS = 6  # for one field
_AMOUNT_ROLES = {"total": "total", "tax_total": "tax", "prepaid": "paid"}
_COLUMN_ROLES = {
    "quantity": "quantity",
    "unit_price": "price",
    "amount": "amount",
    "item": "item",
    "description": "description",
}


def learn(
    sheets: Sequence[Sheet], hotel: Collection[str], lessons: Lessons, right: ParsedInvoice | None, kind: Kind
) -> Lessons:
    """`lessons` with what this paper adds. `right` is the bill as confirmed; a paper that is no bill has none."""
    paper = Paper([row for sheet in sheets for row in rows_of(sheet)])
    if not paper.pieces:
        return lessons
    read = propose(sheets, hotel, lessons)

    def teach(holds: Callable[[Proposal], bool], trials: Iterator[Lessons], field: str = "") -> None:
        nonlocal lessons, read
        if holds(read) and not any(doubt.field == field for doubt in read.doubts if field):
            return
        for trial, _ in zip(trials, range(MOST_TRIALS), strict=False):
            if holds(again := propose(sheets, hotel, trial)):
                lessons, read = trial, again
                return

    teach(lambda one: one.kind is kind, _title_trials(paper, lessons, kind), "kind")
    if right is None:
        return lessons
    for name in ("seller_name", "currency", "number", "order_ref", "issue_date", "due_date", *_AMOUNT_ROLES):
        value = getattr(right, name)
        trials = _trials(paper, lessons, name, value)
        teach(lambda one: getattr(one.document, name) == value, trials, name)  # noqa: B023  it is called at once
    for name in _COLUMN_ROLES:
        cells = [getattr(line, name) for line in right.lines]
        trials = _column_trials(paper, lessons, _COLUMN_ROLES[name], cells)
        teach(lambda one: [getattr(line, name) for line in one.document.lines] == cells, trials)  # noqa: B023
    return lessons


def _title_trials(paper: Paper, lessons: Lessons, kind: Kind) -> Iterator[Lessons]:
    """Only a title may teach a kind: a letterhead stands on every kind of paper."""
    for title in kinds.find_titles(paper.pieces)[:1]:
        # One odd paper called "Invoice" must not send the vendor's next bills past the queue.
        if kind.is_bill or not title.kind.is_bill:
            yield replace(lessons, kinds=lessons.kinds | {kinds.key_of(title.piece): kind.value})


def _trials(paper: Paper, lessons: Lessons, name: str, value: Any) -> Iterator[Lessons]:
    if name == "seller_name":
        yield replace(lessons, seller_name=value)
    elif name == "currency":
        if paper.shown_currency in ("", "$"):
            yield replace(lessons, currency=value)
    elif name in _AMOUNT_ROLES:
        labels = (fold(amount.label) for amount in find_amounts(paper, (), {})[::-1] if value and amount.size == value)
        yield from (replace(lessons, amounts=lessons.amounts | {each: _AMOUNT_ROLES[name]}) for each in labels if each)
    elif not value:
        yield replace(lessons, spots=lessons.spots | {name: None})
    else:
        for piece, start, order in _sightings(paper.pieces, value):
            ordered = replace(lessons, date_order=order) if order else lessons
            yield from [ordered] * bool(order)
            yield from (replace(ordered, spots=lessons.spots | {name: spot}) for spot in _spots(piece, start))


def _sightings(pieces: Sequence[Piece], value: Any) -> Iterator[tuple[Piece, int, str]]:
    """Where the value stands; and for a date that can be read in two ways, the order that gives it."""
    for piece in pieces:
        if isinstance(value, str) and value in piece.text:
            yield piece, piece.text.index(value), ""
        for day in dates_in(piece.text):
            readings = date_readings(day[0])
            if order := next((order for order, reading in readings.items() if reading == value), ""):
                yield piece, day.start(), order if len(set(readings.values())) > 1 else ""


def _spots(piece: Piece, start: int) -> Iterator[Spot]:
    beside = [other.text for other in (piece.before, piece.over) if other and not start]
    for text in [piece.text[:start], *beside]:
        # Digits change from one bill to the next.
        if len(label := fold(re.split(r"\d", text)[-1])[-40:]) > 1:
            yield Spot(label)
    word = piece.words_in(start, start + 1)[0]
    yield Spot("", round(word.left / piece.sheet.width, 3), round(piece.top / piece.sheet.height, 3))


def _column_trials(paper: Paper, lessons: Lessons, role: str, cells: Sequence[Any]) -> Iterator[Lessons]:
    """The heading under which the corrected cells stand gets their role, and any other loses it."""
    headings: list[str] = []
    for at, row in enumerate(paper.rows):
        if heading := paper.heading_over(at):
            boxes: list[Box] = [
                *(one for one in paper.figures[at] if one.value in cells),
                *(one for one in row if one.text in cells),
            ]
            headings += [fold(heading.over(box).text) for box in boxes]
    former = {
        fold(column.text): "pack" for heading in paper.headings for column in heading.columns if column.role == role
    }
    for text in sorted(set(headings), key=lambda text: (-headings.count(text), text))[:2]:
        yield replace(lessons, columns=lessons.columns | former | {text: role})
