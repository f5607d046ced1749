"""The amounts on a paper, with what their labels make of them."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import pairwise, permutations

from core.tables.currencies import is_currency
from core.tables.text import fold
from invoices.intake.pages.figures import Figure
from invoices.intake.pages.paper import Paper
from invoices.intake.pages.pieces import Piece
from invoices.intake.pages.sheets import overlap
from invoices.intake.pages.words import amount_words

LONGEST_LABEL = 9  # words


@dataclass(frozen=True, eq=False)
class Amount:
    figure: Figure
    row: int
    label: str
    # How strongly its label makes it the "net", "tax", "total" or "payable"; or something "paid", "withheld",
    # "rounding", "tendered", "change", a "charge", a "discount", or a balance from "earlier".
    roles: dict[str, float]
    ends_row: bool

    @property
    def value(self) -> Decimal:
        return self.figure.as_money

    @property
    def size(self) -> Decimal:
        return abs(self.figure.as_money)


def find_amounts(paper: Paper, lines: Collection[int], taught: Mapping[str, str]) -> list[Amount]:
    """`lines` are the rows that are known to be billed lines. `taught` gives a role by its folded label."""
    amounts = []
    for index, figures in enumerate(paper.figures):
        labelled = list(_labelled(paper, index)) if index not in lines and any(map(_is_amount, figures)) else []
        inherited: dict[str, float] = {}
        across = _across(paper, index, labelled)
        for figure, label in labelled:
            roles = {taught[fold(label)]: 6.0} if fold(label) in taught else roles_of(label)
            if not roles and not has_words(label):
                roles = inherited
            heading, directly = _heading(paper, index, figure) if not figure.in_prose else ("", False)
            if directly or not (roles or has_words(label)):
                # A heading may as well stand over a column of lines, so it counts for less.
                share = (0.4 if roles and "charge" not in roles else 0.85) if directly else 0.6
                headed = {role: weight * share for role, weight in roles_of(heading).items()}
                if fold(heading) in taught:
                    headed = {taught[fold(heading)]: 6.0}
                roles, label = headed | roles, label if has_words(label) and roles else heading
            roles = across.get(figure, roles)
            amounts.append(Amount(figure, index, " ".join(label.split()).strip(" :"), roles, figure is labelled[-1][0]))
            # "VAT 7% on 275.00" is followed by the tax itself.
            if "tax" in amount_words(label) and has_words(label) and label != heading:
                inherited = {"tax": 2}
            elif roles.keys() & {"discount", "withheld"} and label != heading:
                inherited = roles
    # Whatever stands just before the change is what was handed over.
    for at, (last, amount) in enumerate(pairwise(amounts)):
        if "change" in amount.roles and last.row == amount.row - 1 and last.size > amount.size > 0:
            amounts[at] = replace(last, roles={"tendered": 3})
    return amounts


def _is_amount(figure: Figure) -> bool:
    if figure.is_money or not figure.piece.sheet.is_picture or figure.is_percent:
        return figure.is_money
    # OCR may have lost its point or its last digit.
    label = figure.piece.before.text if figure.piece.before and not figure.start else ""
    return (figure.may_be_money or figure.decimals == 1) and bool(roles_of(label).keys() & {"total", "net", "tax"})


def _across(paper: Paper, index: int, labelled: Sequence[tuple[Figure, str]]) -> dict[Figure, dict[str, float]]:
    """A table's last row may sum up its net amounts, its tax and its totals under one label."""
    first = roles_of(labelled[0][1]) if labelled else {}
    if "total" not in first or any(has_words(label) for _, label in labelled[1:]):
        return {}
    figures = [figure for figure, _ in labelled[-5:]]
    for net, tax, total in permutations(figures, 3):
        if net.value + tax.value == total.value and abs(tax.value) < abs(net.value) / 3:
            return {net: {"net": 3}, tax: {"tax": 3}, total: first | {"total": 3}}
    heading = paper.heading_over(index)
    if heading and len(figures) > 1 and heading.over(figures[-1]).role == "tax":
        return {figures[-2]: {"net": 2.5, "total": 1}, figures[-1]: {"tax": 3}}
    return {}


def _labelled(paper: Paper, index: int) -> Iterator[tuple[Figure, str]]:
    """Each amount of the row, with the words since the last one."""
    label = ""
    for piece in paper.rows[index]:
        at = 0
        for figure in paper.figures[index]:
            if figure.piece is piece and _is_amount(figure):
                yield figure, _joined(label, piece.text[at : figure.start])
                label, at = "", figure.end
        label = _joined(label, piece.text[at:]) + "\n"


def _joined(label: str, more: str) -> str:
    """Words in a new piece start a new label: what stands further left is another column."""
    is_wide_set = len(label.strip()) == len(more.strip()) == 1
    is_count = re.fullmatch(r"[\d.,]+ ?\w{1,6}\.?", more.strip())  # "Total  128 pcs  36,700.00"
    return (
        more
        if label.endswith("\n") and has_words(more) and not is_wide_set and not is_count
        else f"{label.rstrip()} {more}"
    )


def has_words(text: str) -> bool:
    words = re.findall(r"[^\W\d]+", text)
    return any((len(word) > 1 or word > "\u3000") and not is_currency(word) and word != "RM" for word in words)


def _heading(paper: Paper, index: int, figure: Figure) -> tuple[str, bool]:
    """The words over a figure, and whether no other figure stands between."""
    directly = True
    for above in range(index - 1, max(index - 7, -1), -1):
        row = paper.rows[above]
        far = figure.piece.top - row[0].bottom > (3 if directly else 9) * figure.piece.height
        if far or row[0].page != figure.piece.page:
            break
        if any(one.is_money and overlap(one, figure) > 0 for one in paper.figures[above]):
            directly = False
        elif piece := next((piece for piece in row if overlap(piece, figure) > 0), None) or _in_box(row, figure):
            if any(one.is_money and one.piece in (piece, *piece.beside[:1]) for one in paper.figures[above]):
                break
            upper = piece.over
            wrapped = upper and piece.top - upper.bottom < 0.3 * piece.height and not re.search(r"\d", upper.text)
            text = f"{upper.text} {piece.text}" if upper and wrapped else piece.text
            if has_words(text):
                return text, directly
    return "", False


def _in_box(row: list[Piece], figure: Figure) -> Piece | None:
    """In a row of boxes, a label stands at the top left of its box and the figure at the bottom right."""
    before = figure.piece.before
    if len(row) < 2 and before is None:
        return None
    left = [piece for piece in row if piece.right <= figure.left and (before is None or piece.left > before.right)]
    return left[-1] if left and figure.left - left[-1].right < 14 * figure.piece.height else None


def roles_of(label: str) -> dict[str, float]:
    if len(label.split()) > LONGEST_LABEL or not has_words(label):
        return {}
    used = amount_words(label)
    if "carried" in used or ("aside" in used and not used & {"net", "gross"}):
        return {}
    for role in ("earlier", "change", "withheld"):
        if role in used and not (role == "withheld" and "payable" in used):
            return {role: 3}
    if "rounding" in used:
        return {"total": 3, "payable": 3} if used & {"total", "payable"} else {"rounding": 3}
    if "discount" in used and not used & {"net", "gross", "subtotal", "after"}:
        return {"discount": 3}
    if "payable" in used and ("tax" not in used or used & {"with", "gross"}):
        return {"payable": 3, "total": 2.5}
    for role in ("paid", "tendered"):
        if role in used:
            return {role: 3}
    if "charge" in used and not (used & {"tax"} and not used & {"with", "before"}) and "subtotal" not in used:
        return {"charge": 3}
    if "gross" in used or ({"with", "total"} <= used) or ({"with", "subtotal"} <= used):
        return {"total": 3, "tax": 1} if {"with", "total", "tax"} <= used and "gross" not in used else {"total": 3}
    if "net" in used or "before" in used:
        return {"net": 3, "total": 1} if "total" in used and "tax" not in used else {"net": 3}
    if "tax" in used:
        return {"tax": 3 if "total" in used else 2}
    if "subtotal" in used:
        return {"net": 2}
    return {"total": 2, "net": 1} if "total" in used else {"charge": 1}
