"""The totals. Labels suggest them, and arithmetic decides: the lines give the net, and net and tax give the total."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import pairwise, product

from invoices.intake.pages.amounts import Amount
from invoices.intake.pages.table import Table
from invoices.intake.pages.taxes import TaxRow

MOST_CANDIDATES = 25
HIGHEST_TAX_RATE = Decimal("0.3")
MOST_ROUNDING = 1
TABLE_WEIGHT = 4
ZERO = Decimal(0)
_NO_TAX = ("discount", "rounding", "charge", "paid", "withheld", "change")


@dataclass(frozen=True)
class Totals:
    """All are sizes, without the sign that a credit may be printed with."""

    total: Decimal | None = None  # with tax; before rounding and anything paid or withheld
    tax: Decimal | None = None
    rounding: Decimal = ZERO
    withheld: Decimal = ZERO
    prepaid: Decimal = ZERO
    table: Table | None = None  # lines that come to the net amount or the total
    lines_hold_tax: bool = False
    add_up: bool = False  # the page shows figures that come to this total
    score: float = field(default=0, compare=False)

    @property
    def payable(self) -> Decimal | None:
        return None if self.total is None else self.total + self.rounding - self.withheld - self.prepaid


class _Labels:
    """For each role, how strongly the labels give it to each size."""

    def __init__(self, amounts: Sequence[Amount], tax_rows: Sequence[TaxRow]) -> None:
        self.of: dict[str, dict[Decimal, float]] = defaultdict(dict)
        self.is_pictured = any(amount.figure.piece.sheet.is_picture for amount in amounts)
        self.read = {amount.size for amount in amounts}  # `shown` has the less likely readings too
        self.largest = sorted(self.read)[-8:]
        self.side_by_side = {(one.size, two.size) for one, two in pairwise(amounts) if one.row == two.row}
        self.bases = {row.base for row in tax_rows}
        self.seen = Counter(abs(value) for amount in amounts for value in amount.figure.money_values)
        self.shown = {abs(value) for amount in amounts for value in amount.figure.money_values}
        for amount in amounts:
            for role, weight in amount.roles.items():
                for rank, value in enumerate(amount.figure.money_values):
                    self._give(role, abs(value), weight - 0.5 * (not amount.ends_row) - 0.6 * bool(rank))
        for role in ("tax", "net"):
            for run in _rate_rows(amounts, role):
                self._give(role, sum((each.size for each in run), ZERO), min(each.roles[role] for each in run))
        if tax_rows:
            self._give("tax", sum((row.tax for row in tax_rows), ZERO), 2.5)
            self._give("net", sum((row.base for row in tax_rows), ZERO), 1.5)
        # An amount that is labelled as something else is not the tax.
        self.taken = {one.size for one in amounts if max(one.roles.get(role, 0) for role in _NO_TAX) > 1} - self.of[
            "tax"
        ].keys()
        for tendered in self.sizes("tendered", "paid"):
            for change in {ZERO, *self.sizes("change")}:
                is_exact = not self.sizes("change")
                self._give("settled", tendered - change, 2.5 if change else 1.2 * is_exact)

    def _give(self, role: str, size: Decimal, weight: float) -> None:
        self.of[role][size] = max(self.of[role].get(size, 0), weight)

    def weight(self, role: str, size: Decimal) -> float:
        return self.of[role].get(size, 0)

    def sizes(self, *roles: str) -> list[Decimal]:
        """The best labelled first."""
        weights = {size: weight for role in roles for size, weight in self.of[role].items() if size}
        return sorted(weights, key=lambda size: (-weights[size], -size))[:MOST_CANDIDATES]


def choose_totals(
    amounts: Sequence[Amount], tables: Mapping[Decimal, Table], tax_rows: Sequence[TaxRow], rates: set[Decimal]
) -> Totals:
    labels = _Labels(amounts, tax_rows)
    best = max(_explanations(labels, tables, rates), key=lambda totals: (totals.score, totals.total), default=Totals())
    return _settled(best, amounts, labels) if best.total is not None else best


def _rate_rows(amounts: Sequence[Amount], role: str) -> Iterator[list[Amount]]:
    """Runs of rows that may each state one rate's tax, or its net amount."""
    run: list[Amount] = []
    last, skipped = None, 0
    for amount in amounts:
        last = amount if max(amount.roles, key=amount.roles.__getitem__, default="") == role else last
        if amount.ends_row:
            # Each rate's net amount and tax may take turns.
            skipped = 0 if last else skipped + 1
            run, last = [*run[-3:], last] if last else run * (skipped < 2), None
            yield from (run[start:] for start in range(len(run) - 1))


def _explanations(labels: _Labels, tables: Mapping[Decimal, Table], rates: set[Decimal]) -> Iterator[Totals]:
    finest = max((table.score for table in tables.values()), default=1)
    finals = {
        *labels.sizes("total"),
        *labels.sizes("settled"),
        *labels.sizes("net")[:3],
        *labels.largest,
    }
    # In a picture, the total itself may be illegible.
    implied = {
        net + tax
        for net, tax in product(labels.sizes("net")[:3], labels.sizes("tax")[:3])
        if labels.is_pictured
        and (net in labels.read or net in labels.bases)
        and tax == round(net * round(tax / net, 2), 2)
    }
    finals |= implied
    small = [size for size in labels.sizes("rounding") if size < MOST_ROUNDING]
    gaps = [(size * sign, ZERO, ZERO) for size in small for sign in (1, -1)]
    gaps += [(ZERO, size, ZERO) for size in labels.sizes("withheld")[:3]]
    gaps += [(ZERO, ZERO, size) for size in labels.sizes("paid")[:3]]
    # Before a discount, the lines' own sum may be called a total too.
    billed = {abs(table.sum) for table in tables.values() if table.score == finest}
    goods = billed if labels.sizes("discount") else set()
    totals = [(size, weight) for size, weight in labels.of["total"].items() if size in labels.largest]
    for final in sorted(size for size in finals if size > 0):
        for rounding, withheld, prepaid in [(ZERO, ZERO, ZERO), *gaps]:
            total = final - rounding + withheld + prepaid
            if total != final and not labels.weight("total", final) and not labels.weight("net", final):
                continue
            own = max(labels.weight("total", final), labels.weight("total", total)) + 0.3 * min(
                labels.seen[final] - 1, 4
            )
            # A total is rarely smaller than another amount that is labelled as one.
            bigger = any(size > total + 1 and size not in goods and weight >= min(own, 2) for size, weight in totals)
            short = any(size > total + 1 for size in billed) and not labels.sizes("discount")
            score = (
                own
                + labels.weight("settled", final)
                - 2.5 * bigger
                - short
                - (0 if final in labels.read else 0.8 if final in implied else 2.5)
            )
            if total != final:
                score += 0.6 if final in labels.shown and labels.weight("total", total) else -1.5 if prepaid else -0.6
            for tax in _taxes(labels, total):
                worth, table, gross, add_up = _judge(labels, tables, rates, total, tax, finest)
                if add_up or total == final or total in labels.shown:
                    yield Totals(total, tax, rounding, withheld, prepaid, table, gross, add_up, score + worth)


def _taxes(labels: _Labels, total: Decimal) -> Iterator[Decimal | None]:
    yield from (None, ZERO)
    stated = labels.sizes("tax")
    left = [total - net for net in labels.sizes("net")]
    implied = [tax for tax in left if tax in labels.shown or (not stated and labels.weight("net", total - tax) >= 3)]
    unlabelled = [tax for tax in labels.shown if total - tax in labels.shown]
    for tax in dict.fromkeys([*stated, *implied, *sorted(unlabelled)[:MOST_CANDIDATES]]):
        if 0 < tax <= (total - tax) * HIGHEST_TAX_RATE and tax not in labels.taken:
            yield tax


def _judge(
    labels: _Labels,
    tables: Mapping[Decimal, Table],
    rates: set[Decimal],
    total: Decimal,
    tax: Decimal | None,
    finest: float,
) -> tuple[float, Table | None, bool, bool]:
    """How well this tax explains the total; the lines; whether they hold the tax; and whether the sums are shown."""
    net = total - (tax or ZERO)
    readings = [(tables[size], gross) for size, gross in ((net, False), (total, bool(tax))) if size in tables]
    table, gross = max(readings, key=lambda one: one[0].score - 0.7 * one[1], default=(None, False))
    score = (TABLE_WEIGHT * table.score / finest * min(table.score / 2, 1) - 0.3 * gross) if table else 0
    if tax is None:
        return score, table, False, False
    # Charges that bear no tax, such as deposits, may stand after it.
    charges = [charge.value for charge in table.charges] if table and not gross else []
    bases = [net - sum(charges[at:], ZERO) for at in range(len(charges) + 1)]
    named = max(labels.weight("net", base) for base in bases)
    shown = any(base in labels.shown for base in bases) and (bool(tax) or named >= 2)
    if not tax:
        if labels.is_pictured and not labels.weight("total", total):
            named, shown = 0, False
        stated = max((weight for size, weight in labels.of["tax"].items() if 0 < size < total / 3), default=0)
        said = labels.weight("tax", ZERO)
        if not (shown or said or table):
            return -9, None, False, False
        return score + 1.5 * shown + named * shown + said / 2 + 0.1 - 2 * stated * (stated >= 1.5), table, False, True
    fits = any(_fits(base, tax, rates) or (base, tax) in labels.side_by_side for base in bases)
    stated = labels.weight("tax", tax)
    if not (stated or named or fits):
        score -= 2
    if not stated and labels.weight("tax", ZERO) >= 2:
        score -= 2
    return score + stated + named + 1.5 * (shown or named > 0) + fits, table, gross, shown or bool(table or named)


def _fits(net: Decimal, tax: Decimal, rates: set[Decimal]) -> bool:
    return any(abs(net * rate / 100 - tax) <= Decimal("0.02") for rate in rates)


def _settled(totals: Totals, amounts: Sequence[Amount], labels: _Labels) -> Totals:
    """Takes off what a later amount shows to be rounded, withheld or paid."""
    payable = totals.payable or ZERO
    paid, withheld = labels.sizes("paid"), labels.sizes("withheld")
    for at, amount in reversed(list(enumerate(amounts))):
        size = min(map(abs, amount.figure.money_values), key=lambda size: abs(size - payable))
        gap, is_named = payable - size, "payable" in amount.roles
        if is_named and not gap:
            break
        # With a label that is not known, it must come straight after what is taken off.
        last = amounts[at - 1]
        follows = last.size == gap and bool(last.roles.keys() & {"paid", "withheld"})
        is_rounded = abs(gap) < Decimal("0.05") and size * 20 % 1 == 0 and "tendered" not in amount.roles
        follows = amount.ends_row and (
            follows or (is_rounded and (last.size == totals.total or "rounding" in last.roles))
        )
        # Any small amount may be the rounding, if it leads to a round one.
        follows = follows or (
            0 < last.size == abs(gap) < MOST_ROUNDING
            and size * 20 % 1 == 0
            and not is_named
            and last.size != totals.tax
        )
        follows = follows and any(earlier.size in (totals.total, payable) for earlier in amounts[max(at - 12, 0) : at])
        if not (is_named or (follows and amount.roles.keys() <= {"charge", "net", "total"})):
            continue
        if gap in withheld and not totals.withheld:
            return replace(totals, withheld=gap)
        if gap > 0 and (gap in paid or gap == sum(paid) or (amount.size and gap in labels.shown and gap != totals.tax)):
            return replace(totals, prepaid=totals.prepaid + gap)
        if (abs(gap) < Decimal("0.1") or last.size == abs(gap) < MOST_ROUNDING) and not totals.rounding:
            return replace(totals, rounding=-gap)
    return totals
