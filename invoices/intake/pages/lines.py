"""A table's rows as lines: their words, wrapped or not, with the figures as printed."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby, pairwise

from core.tables.currencies import is_currency
from invoices.intake.pages import taxes
from invoices.intake.pages.entries import Entry
from invoices.intake.pages.figures import Figure
from invoices.intake.pages.paper import Paper
from invoices.intake.pages.pieces import Piece
from invoices.intake.pages.references import dates_in
from invoices.intake.pages.sheets import Place, Word
from invoices.intake.pages.words import find, labels_in

MOST_WRAPPED_ROWS = 4
_CODE = re.compile(r"(?=.*\d)[A-Z\d][A-Z\d./-]{2,19}")


@dataclass(frozen=True, kw_only=True)
class PrintedLine:
    description: str
    item: str = ""
    quantity: Decimal | None = None
    unit: str = ""
    unit_price: Decimal | None = None
    per: Decimal = Decimal(1)  # the price is for this many, or in cents
    times: Decimal = Decimal(1)  # a third factor, such as days or the pieces in a case
    discount: str = ""  # "10%" or "4.50"
    tax_rate: Decimal | None = None
    amount: Decimal | None = None
    holds: bool = False  # its quantity and price give its amount
    place: Place | None = None


def read_lines(
    paper: Paper, entries: Sequence[Entry], tax_rows: Sequence[taxes.TaxRow], rates: Collection[Decimal]
) -> list[PrintedLine]:
    cells = [_cells(entry) for entry in entries]
    wrapped = _wrapped(paper, entries, [cell["description"] for cell in cells])
    lines = []
    for entry, cell, more in zip(entries, cells, wrapped, strict=True):
        described = sorted([(entry.row, cell["description"]), *more], key=lambda part: part[0])
        words = [word for _, part in described for word in part]
        step = entry.product.step if entry.product else None
        kind, factor = (step.kind, Decimal(f"{step.factor:.6g}")) if step else ("", Decimal(1))
        lines.append(
            PrintedLine(
                description=_text(words),
                item=_text(cell["item"]).strip("[]"),
                quantity=entry.product.quantity if entry.product else _value(entry.quantity),
                unit=(entry.quantity.unit if entry.quantity else "").strip("x×") or _text(cell["unit"]),
                unit_price=entry.product.price if entry.product else _value(entry.price),
                per=round(1 / factor) * Decimal(1) if kind == "per" else Decimal(1),
                times=factor if kind == "times" else Decimal(1),
                discount=" + ".join(f"{abs(one.value)}{'' if step.less else '%'}" for one in step.figures)
                if step and kind == "discount"
                else "",
                tax_rate=taxes.rate_of(entry, paper.figures[entry.row], tax_rows, rates),
                amount=entry.amount,
                holds=bool(entry.product),
                place=entry.pieces[0].sheet.place([*words, *(word for piece in entry.pieces for word in piece.words)]),
            )
        )
    return lines


def _value(figure: Figure | None) -> Decimal | None:
    return figure.value if figure else None


def _text(words: Sequence[Word]) -> str:
    return " ".join(word.text for word in words)[:500]


def _cells(entry: Entry) -> dict[str, list[Word]]:
    """The row's description, item and unit, out of the words that its arithmetic has not used."""
    figures = [entry.figure, entry.quantity, entry.price, *(entry.product.figures if entry.product else ())]
    used = {word for figure in figures if figure for word in figure.words}
    runs = [list(run) for piece in entry.pieces for taken, run in groupby(piece.words, used.__contains__) if not taken]
    cells: dict[str, list[Word]] = defaultdict(list)
    if entry.quantity:
        following = next((run for run in runs if run[0].left >= entry.quantity.right), [])
        beside = following and following[0].left - entry.quantity.right < 3 * following[0].height
        if beside and following[0].text in ("x", "×"):
            following.pop(0)
        elif beside and find(following[0].text, "units") and len(following[0].text) < 10:
            cells["unit"].append(following.pop(0))
    roles = []
    for run in filter(None, runs):
        role = entry.heading.over(run[0]).role if entry.heading else ""
        # A code may stand so close to the description that they seem one piece.
        leads = role in ("position", "item", "quantity") or re.fullmatch(r"\[\S+\]", run[0].text)
        if leads and len(run) > 1 and any(map(str.isdigit, run[0].text)):
            roles += [(role if role in ("position", "quantity") else "item", run[:1]), ("description", run[1:])]
        else:
            roles.append((role, run))
    wordy = [(_letters(run) * (3 if role == "description" else 1), run) for role, run in roles if _is_wordy(role, run)]
    cells["description"] = max(wordy, key=lambda one: one[0], default=(0, []))[1]
    for role, run in roles:
        is_code = _CODE.fullmatch(_text(run)) and role in ("", "description") and not any(dates_in(_text(run)))
        before = cells["description"] and run[0].left < cells["description"][0].left
        if run is not cells["description"] and (role in ("item", "unit") or (is_code and before)):
            cells[role if role == "unit" else "item"] = cells[role if role == "unit" else "item"] or run
    return cells


def _letters(words: Sequence[Word]) -> int:
    return sum(2 if letter > "\u3000" else letter.isalpha() for letter in _text(words))


def _is_wordy(role: str, run: Sequence[Word]) -> bool:
    is_cell = role in ("unit", "tax", "quantity", "price", "amount") and _letters(run) < 9
    is_cell = is_cell or any(day.end() - day.start() > len(_text(run)) - 3 for day in dates_in(_text(run)))
    return _letters(run) > 1 and not is_cell and not _CODE.fullmatch(_text(run)) and not is_currency(_text(run))


def _wrapped(
    paper: Paper, entries: Sequence[Entry], descriptions: Sequence[list[Word]]
) -> list[list[tuple[int, list[Word]]]]:
    """For each line, the rows of words that belong to it. Between two lines, the widest gap parts them."""
    wrapped: list[list[tuple[int, list[Word]]]] = [[] for _ in entries]
    lefts = sorted(words[0].left for words in descriptions if words)
    left = lefts[len(lefts) // 2] if lefts else None
    steps = (two.figure.piece.top - one.figure.piece.top for one, two in pairwise(entries))
    pitch = min((step for step in steps if step > 0), default=0)  # wrapped words stand closer than lines do
    leads = False  # some line's words begin above its figures
    for at in range(len(entries) + 1):
        upper, lower = entries[at - 1] if at else None, entries[at] if at < len(entries) else None
        below = list(_text_rows(paper, upper, 1, left)) if upper else []
        above = list(_text_rows(paper, lower, -1, left))[::-1] if lower else []
        if upper and lower and below and below == above:
            pieces = [upper.figure.piece, *(piece for _, piece in below), lower.figure.piece]
            gaps = [two.bottom - one.bottom for one, two in pairwise(pieces)]
            # With even gaps, words go with the line above, unless the line below has none.
            gaps[-1 if descriptions[at] and not leads else -2] += 0.12 * pieces[0].height
            cut = gaps.index(max(gaps))
            below, above = below[:cut], below[cut:]
        elif lower and descriptions[at] and above:
            above = above if lower.figure.piece.bottom - above[-1][1].bottom < 0.88 * pitch else []
        leads = leads or bool(above)
        for line, rows in ((at - 1, below), (at, above)):
            for index, piece in rows:
                wrapped[line].append((index, piece.words))
    return wrapped


def _text_rows(paper: Paper, entry: Entry, step: int, left: float | None) -> Iterator[tuple[int, Piece]]:
    """The rows next to a line that hold only words, in the column of descriptions."""
    last = entry.figure.piece
    for index in range(entry.row + step, entry.row + step * (MOST_WRAPPED_ROWS + 1), step):
        if not 0 <= index < len(paper.rows) or any(index in heading.rows for heading in paper.headings):
            return
        if any(figure.is_money and not figure.in_prose for figure in paper.figures[index]):
            return
        row = paper.rows[index]
        if row[0] in entry.pieces:
            continue
        piece = max(row, key=lambda piece: len(piece.text) - 99 * (left is not None and piece.right < left))
        in_column = left is None or -1 < (piece.left - left) / piece.height < 3
        near = piece.page == last.page and max(piece.top - last.bottom, last.top - piece.bottom) < 0.9 * piece.height
        if not (in_column and near) or _titles_a_group(piece.text):
            return
        yield index, piece
        last = piece


def _titles_a_group(text: str) -> bool:
    """As in "Delivery note 1044 of 3 May 2026"."""
    names_paper = find(text, "delivery_note", "order") or any(label.meaning == "order" for label in labels_in(text))
    return bool(names_paper) and any(map(str.isdigit, text))
