"""Every way to read a paper's billed lines, by what they come to. The totals then choose among them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache
from itertools import combinations, pairwise, product
from typing import NamedTuple

from invoices.intake.pages.amounts import Amount, has_words
from invoices.intake.pages.entries import Entry

MOST_STARTS, MOST_ENDS, MOST_CHARGES = 12, 25, 7
LONGEST_GROUP = 60  # lines under one subtotal
ZERO = Decimal(0)


class Charge(NamedTuple):
    """It stands beside the totals. A discount is negative."""

    amount: Amount
    value: Decimal


@dataclass(frozen=True)
class Table:
    entries: tuple[Entry, ...]
    score: float
    charges: tuple[Charge, ...] = ()

    @property
    def sum(self) -> Decimal:
        return sum((entry.amount for entry in self.entries), ZERO)


def tables(columns: Sequence[Sequence[Entry]]) -> list[Table]:
    """Each run of rows that may be the lines, the likeliest first."""
    found = [table for column in columns for start in _starts(column) for table in _runs(column[start:])]
    return sorted((table for table in found if table.score > 0), key=lambda table: -table.score)


def by_sum(candidates: Sequence[Table], amounts: Sequence[Amount]) -> dict[Decimal, Table]:
    """The best table for each sum that it can come to, with the charges beside the totals. Signs are dropped."""

    @cache
    def charges_in(rows: range, sign: int) -> list[tuple[Decimal, float, tuple[Charge, ...]]]:
        return list(_charge_sets([amount for amount in amounts if amount.row in rows], sign))

    best: dict[Decimal, Table] = {}
    for table in candidates[:40]:
        lines = table.sum
        first, last, sign = table.entries[0].row, table.entries[-1].row, -1 if lines < 0 else 1
        # The totals may come first, with the lines as their detail.
        summary = next((amount.row for amount in amounts if amount.row < first and amount.value == lines), first)
        after, before = charges_in(range(last + 1, 10**6), sign), charges_in(range(summary + 1, first), sign)
        for added, cost, charges in after + before:
            size, score = abs(lines + added), table.score - cost
            if score > 0 and (size not in best or score > best[size].score):
                best[size] = replace(table, score=score, charges=charges)
    return best


def _starts(column: Sequence[Entry]) -> list[int]:
    """A table begins under a heading, after a sum or a gap, or with its first sure line."""
    starts, first_sure = [0], next((at for at, entry in enumerate(column) if entry.product), 0)
    for at, (last, entry) in enumerate(pairwise(column), 1):
        headed = not entry.is_headed_like(last)
        if headed or at == first_sure or (not last.product and (last.says_sum or entry.row - last.row > 3)):
            starts.append(at)
    return starts[:MOST_STARTS]


def _runs(column: Sequence[Entry]) -> Iterator[Table]:
    lines: list[Entry] = []
    group: list[float] = []  # the worth of each line since the last sum
    score, running, closed, ends = 0.0, ZERO, False, 0
    for at, entry in enumerate(column):
        if (len(lines) > 1 and entry.amount == running and not entry.product) or _is_sum(
            entry, lines[-LONGEST_GROUP:], column[at + 1 : at + 30]
        ):
            # Rows that have a subtotal of their own are lines, however plain they look.
            if group and min(group) < 0 and entry.amount == sum(line.amount for line in lines[-len(group) :]):
                score += sum(0.4 - worth for worth in group if -1 < worth < 0)
                yield Table(tuple(lines), score)
            closed, group = (closed, group) if entry.is_carried else (bool(lines), [])
            continue
        lines.append(entry)
        running += entry.amount
        group.append(_worth(entry, lines[0], closed))
        score += group[-1]
        closed = closed and not (entry.product or entry.quantity)
        following = column[at + 1] if at + 1 < len(column) else None
        if not (following and following.product and following.is_headed_like(entry) and not following.is_tax):
            yield Table(tuple(lines), score)
            if (ends := ends + (score < 0 or closed)) > MOST_ENDS:
                return


def _is_sum(entry: Entry, before: Sequence[Entry], after: Sequence[Entry]) -> bool:
    """A subtotal, a sum carried forward or a row of the totals, as against something that is billed."""
    if entry.is_tax:
        return True
    if entry.product and not (entry.says_sum and entry.product.quantity is None):
        return False
    if (entry.says_sum and not (entry.quantity and entry.price)) or (before and entry.is_under_total):
        return True
    if entry.quantity and entry.price and entry.words:
        return False
    if not entry.amount:
        return not entry.quantity
    # A group's sum may stand under its lines or over them, with any label or none.
    under_it = [other for other in after if other.heading is entry.heading] if not entry.quantity else []
    for others in (reversed(before), under_it):
        running, sure = ZERO, True
        for count, other in enumerate(others, 1):
            running, sure = running + other.amount, sure and not other.says_sum
            alone = count == 1 and has_words(entry.label) and not entry.hints_sum
            alone = alone and not (before and other is before[-1] and other.product and not entry.quantity)
            if running == entry.amount and sure and not alone:
                return True
    return False


def _worth(entry: Entry, first: Entry, closed: bool) -> float:
    """How much the row looks like a billed line. `closed` is whether a sum has come since the last sure one."""
    under = entry.heading.over(entry.figure).role if entry.heading else ""
    fits = {"amount": 0.4, "": 0}.get(under, -0.6)
    if entry.heading and not first.heading:
        return -1  # what stands above a heading is not of its table
    if entry.product:
        is_share = entry.product.step.factor == 0.01 and entry.product.price_figure.is_money
        is_apart = not entry.is_headed_like(first) and not (entry.heading and entry.heading.has("description"))
        is_tax = (entry.product.quantity is None and (closed or entry.mentions_tax or under == "tax")) or (
            is_share and is_apart
        )
        return -1.5 if is_tax else 2 + fits - 0.5 * (entry.product.step.kind == "tax")
    if not entry.is_headed_like(first) and entry.heading and not entry.heading.has("description"):
        return -1  # a table of taxes or charges
    if not has_words(entry.label):
        return 0.2 + fits if entry.quantity and not entry.quantity.is_money and not closed else -1.5
    if entry.quantity and entry.heading:
        return 0.9 + fits
    in_line = entry.starts_at < first.text_reaches and entry.is_headed_like(first)
    if entry.figure.in_prose and len(re.findall(r"\w+", entry.figure.piece.text)) > 8:
        return -1
    if closed or not in_line:
        return -0.7
    return 0.4 + fits + 0.2 * (len(entry.pieces) > 3)


def _charge_sets(amounts: Sequence[Amount], sign: int) -> Iterator[tuple[Decimal, float, tuple[Charge, ...]]]:
    """Each choice of charges and discounts, with its sum and how unlikely it is."""
    options = [amount for amount in amounts if amount.size and amount.roles.keys() & {"charge", "discount", "paid"}]
    named_first = sorted(options, key=lambda amount: amount.roles.get("charge") == 1)[:MOST_CHARGES]
    yield ZERO, 0, ()
    for count in (1, 2, 3, 4):
        for chosen in combinations(sorted(named_first, key=options.index), count):
            for ways in product(*(_ways(amount, sign) for amount in chosen)):
                charges = tuple(charge for charge, _ in ways)
                yield sum((charge.value for charge in charges), ZERO), sum(cost for _, cost in ways), charges


def _ways(amount: Amount, sign: int) -> list[tuple[Charge, float]]:
    """A deduction is often printed with no minus."""
    if "discount" in amount.roles:
        return [(Charge(amount, -sign * amount.size), 0.05)]
    if "paid" in amount.roles:  # in English, a deposit may be on bottles
        return [(Charge(amount, amount.value), 0.3)]
    cost = 0.05 if amount.roles["charge"] > 1 else 0.2
    return [(Charge(amount, amount.value), cost), (Charge(amount, -amount.value), cost + 0.25)]
