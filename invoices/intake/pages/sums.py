"""A paper's lines and totals together, as the books take them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from itertools import product
from typing import Any

from invoices.documents.parsed import Adjustment, ParsedLine
from invoices.intake.pages import taxes
from invoices.intake.pages.amounts import Amount, find_amounts
from invoices.intake.pages.entries import amount_columns
from invoices.intake.pages.lines import PrintedLine, read_lines
from invoices.intake.pages.mending import mended
from invoices.intake.pages.paper import Paper
from invoices.intake.pages.proposal import Doubt
from invoices.intake.pages.sheets import Place
from invoices.intake.pages.table import Charge, Table, by_sum, tables
from invoices.intake.pages.totals import Totals, choose_totals

ZERO, CENT = Decimal(0), Decimal("0.01")
SURE_TABLE = 3


@dataclass(frozen=True)
class Sums:
    totals: Totals
    amounts: Sequence[Amount]
    table: Table | None  # the totals' own, or else the likeliest
    lines: Sequence[PrintedLine]
    tax_rows: Sequence[taxes.TaxRow]
    rates: frozenset[Decimal]
    sign: int  # -1 where the total is printed with a minus

    @cached_property
    def row_of_total(self) -> int:
        return next((amount.row for amount in self.amounts if amount.size == self.totals.total), -9)

    @property
    def charges(self) -> tuple[Charge, ...]:
        return self.table.charges if self.table else ()


def read_sums(paper: Paper, taught_labels: Mapping[str, str]) -> Sums:
    candidates = tables(amount_columns(paper))
    likeliest = candidates[0] if candidates else None
    sure = (
        {entry.row for entry in likeliest.entries if entry.product or (entry.price and entry.words)}
        if likeliest
        else set()
    )
    amounts = find_amounts(paper, sure, taught_labels)
    tax_rows = taxes.tax_rows(paper, sure)
    rates = taxes.rates_on(paper) | {row.rate for row in tax_rows if row.rate}
    if paper.is_picture and likeliest:
        candidates = [*mended(paper, likeliest, amounts), *candidates]
    totals = choose_totals(amounts, by_sum(candidates, amounts), tax_rows, rates)
    # A few rows that happen to give the total are no reason to drop a whole table.
    if likeliest and totals.table and totals.table.score < likeliest.score / 4 and likeliest.score > 2 * SURE_TABLE:
        totals = replace(totals, table=None, lines_hold_tax=False)
    chosen = totals.table or (likeliest if likeliest and likeliest.score >= 1 else None)
    lines = read_lines(paper, chosen.entries, tax_rows, rates) if chosen else []
    printed = [amount.value for amount in amounts if amount.size == totals.total and "total" in amount.roles]
    negative = (printed and printed[-1] < 0) or (not printed and chosen and chosen.sum < 0)
    return Sums(totals, amounts, chosen, lines, tax_rows, frozenset(rates), -1 if negative else 1)


def stated(sums: Sums, *, is_credit: bool) -> dict[str, Any]:
    """The fields of a ParsedInvoice. A credit's are positive, whatever signs it is printed with."""
    totals = sums.totals
    turn = -1 if is_credit and sum(line.amount or ZERO for line in sums.lines) < 0 else 1
    amounts = [*(line.amount or ZERO for line in sums.lines), *(charge.value for charge in sums.charges)]
    rates = _rates(sums, [turn * amount for amount in amounts])
    nets = _without_tax(amounts, rates, totals, turn) if totals.lines_hold_tax else amounts
    lines = [_line(line, net, rate) for line, net, rate in zip(sums.lines, nets, rates, strict=False)]
    beside = [
        Adjustment(description=charge.amount.label[:200], amount=turn * net, tax_rate=rate)
        for charge, net, rate in zip(sums.charges, nets[len(lines) :], rates[len(lines) :], strict=True)
    ]
    return {
        "lines": tuple(line.negated() if turn < 0 else line for line in lines),
        "charges": tuple(charge for charge in beside if charge.amount > 0),
        "allowances": tuple(charge.negated() for charge in beside if charge.amount < 0),
        "total_without_tax": None if totals.total is None or totals.tax is None else totals.total - totals.tax,
        "tax_total": totals.tax if totals.tax or totals.tax is None or totals.total is None else totals.total * 0,
        "total": totals.total,
        "prepaid": totals.prepaid or None,
        "rounding": totals.rounding or None,
        "withheld": totals.withheld or None,
        "payable": totals.payable,
    }


def places(sums: Sums, *, is_credit: bool) -> Iterator[tuple[str, Place]]:
    totals = sums.totals
    for name, role, size in (
        ("total", "total", totals.total),
        ("payable", "payable", totals.payable),
        ("tax_total", "tax", totals.tax),
        ("total_without_tax", "net", (totals.total or ZERO) - (totals.tax or ZERO)),
        ("prepaid", "paid", totals.prepaid or None),
    ):
        if shown := [amount for amount in sums.amounts if amount.size == size]:
            yield name, max(reversed(shown), key=lambda amount: amount.roles.get(role, 0)).figure.place
    yield from ((f"lines.{at}", line.place) for at, line in enumerate(sums.lines) if line.place)
    turn = -1 if is_credit and sums.table and sums.table.sum < 0 else 1
    for name, sign in (("charges", 1), ("allowances", -1)):
        theirs = (charge for charge in sums.charges if charge.value * turn * sign > 0)
        yield from ((f"{name}.{at}", charge.amount.figure.place) for at, charge in enumerate(theirs))


def doubts(sums: Sums) -> Iterator[Doubt]:
    totals = sums.totals
    if totals.total is None or totals.payable is None:
        yield Doubt("total", "No total was found.")
        return
    if not totals.add_up:
        yield Doubt(
            "total", "The page shows no net amount and tax that come to this total. Check the total and the tax."
        )
    elif rival := next(_rivals(sums), None):
        yield Doubt("payable", f"The page also shows “{rival.label}” of {rival.size}. Check what is to be paid.")
    elif not any(amount.size == totals.payable and amount.roles.keys() & {"total", "net"} for amount in sums.amounts):
        yield Doubt("payable", f"Nothing on the page calls {totals.payable} the total. Check it.")
    if not sums.lines:
        yield Doubt("lines", "No lines were found. Type them from the page.")
    elif totals.table is None:
        come_to, net = abs(sum(line.amount or ZERO for line in sums.lines)), totals.total - (totals.tax or ZERO)
        yield Doubt("lines", f"The lines come to {come_to}, but the total before tax is {net}.")
    for at, (line, entry) in enumerate(zip(sums.lines, sums.table.entries if sums.table else (), strict=True)):
        if entry.is_mended:
            yield Doubt(f"lines.{at}", f"Line {at + 1} was hard to read, and was worked out from its other figures.")
        elif not line.holds and line.quantity and line.unit_price and line.amount:
            yield Doubt(f"lines.{at}", f"Line {at + 1}: {line.quantity} at {line.unit_price} is not {line.amount}.")
        elif not line.description:
            yield Doubt(f"lines.{at}", f"Line {at + 1} has no description.")


def _rivals(sums: Sums) -> Iterator[Amount]:
    """Amounts that could be the one to pay, and that the reading does not explain."""
    totals = sums.totals
    assert totals.total is not None
    known = {totals.total, totals.payable, totals.total + totals.rounding, totals.total - totals.withheld}
    known |= {amount.size for amount in sums.amounts if "earlier" in amount.roles}
    known |= {abs(sums.table.sum)} if totals.table and sums.table else set()
    for amount in sums.amounts:
        is_line = sums.table and sums.table.entries[0].row <= amount.row <= sums.table.entries[-1].row
        if amount.size not in known and amount.ends_row and not is_line:
            is_larger = amount.roles.get("total", 0) >= 2 and amount.size > totals.total
            is_unused = amount.roles.keys() & {"paid", "withheld"} and not (totals.prepaid or totals.withheld)
            is_charge = any(charge.amount is amount for charge in sums.charges)
            if (
                is_larger
                or _is_stray(sums, amount)
                or amount.roles.get("payable", 0) > 2
                or (is_unused and amount.size and not is_charge)
            ):
                yield amount


def _is_stray(sums: Sums, amount: Amount) -> bool:
    """It stands under the total, is about as large, and nothing says what it is."""
    total, figure = sums.totals.total or ZERO, amount.figure
    is_under = 0 <= amount.row - sums.row_of_total <= 4 and not figure.in_prose
    parts = {
        total - (sums.totals.tax or ZERO),
        *(size for row in sums.tax_rows for size in (row.base, row.base + row.tax)),
    }
    return (
        is_under
        and amount.roles.keys() <= {"charge"}
        and total / 2 < amount.size < 2 * total
        and amount.size not in parts
    )


def _rates(sums: Sums, amounts: Sequence[Decimal]) -> list[Decimal | None]:
    """Of each line and charge. Those that print none get the page's rate that gives its tax, if there is one."""
    tax, gross = sums.totals.tax, sums.totals.lines_hold_tax
    printed = [*(line.tax_rate for line in sums.lines), *[None] * len(sums.charges)]
    if tax is None or not sums.totals.table:
        return printed
    choices = sorted({*sums.rates, *filter(None, printed), ZERO, *_round_rate(sums.totals)}, reverse=True)
    for for_lines, *for_charges in product(choices[:8], repeat=1 + min(len(sums.charges), 3)):
        lines = [for_lines if rate is None else rate for rate in printed[: len(sums.lines)]]
        rates = [*lines, *for_charges, *[for_lines] * len(sums.charges)][: len(printed)]
        due = sum(amount * rate / (100 + rate * gross) for amount, rate in zip(amounts, rates, strict=True))
        if abs(due - tax) <= CENT * (1 + len(amounts) / Decimal(2)):
            return list(rates)
    # India prints a rate as two halves.
    doubled = [rate and 2 * rate for rate in printed]
    return doubled if set(doubled) == {*_round_rate(sums.totals)} and doubled[0] else printed


def _round_rate(totals: Totals) -> list[Decimal]:
    net = (totals.total or ZERO) - (totals.tax or ZERO)
    rate = round((totals.tax or ZERO) * 100 / net * 4) / Decimal(4) if net else ZERO
    return [rate] if abs(net * rate / 100 - (totals.tax or ZERO)) <= CENT else []


def _without_tax(
    amounts: Sequence[Decimal], rates: Sequence[Decimal | None], totals: Totals, turn: int
) -> list[Decimal]:
    """The largest takes the rounding, so that they come to the net amount."""
    assert totals.total is not None
    net = totals.total - (totals.tax or ZERO)
    shares = [net / totals.total if None in rates or rate is None else 100 / (100 + rate) for rate in rates]
    nets = [(amount * share).quantize(totals.total) for amount, share in zip(amounts, shares, strict=True)]
    nets[nets.index(max(nets, key=abs))] += turn * net - sum(nets)
    return nets


def _line(line: PrintedLine, net: Decimal, rate: Decimal | None) -> ParsedLine:
    quantity, price, allowances = line.quantity, line.unit_price, ()
    if quantity and price is not None and line.holds:
        price *= line.times
        if net != line.amount or (
            not line.discount and abs(abs(quantity * price / line.per) - abs(net)) > abs(net) / 50
        ):
            price = round(abs(net * line.per / quantity), 4)  # the printed one holds the tax, or the amount does
        if quantity * price * net < 0:
            quantity, price = (-quantity, price) if price > 0 else (quantity, -price)
        if line.discount and net == line.amount:
            less = (quantity * price / line.per).quantize(net) - net
            allowances = (Adjustment(description=f"Discount {line.discount}", amount=less),)  # type: ignore[assignment]
    elif quantity and price is None:
        price = round(net / quantity, 2 + max(len(f"{abs(quantity):.0f}"), 2))
    elif not quantity:
        quantity, price = Decimal(1), net
    return ParsedLine(
        description=line.description,
        item=line.item[:100],
        unit=line.unit[:20],
        quantity=quantity,
        unit_price=price,
        base_quantity=line.per,
        amount=net,
        tax_rate=rate,
        allowances=allowances,
    )
