"""Restates lines as the rules compare them: before tax, in whole cents, and as differences in a correction."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal

from invoices.documents.parsed import ParsedLine

ZERO, CENT = Decimal(0), Decimal("0.01")
_PRICE_STEP = Decimal("1e-8")


def added(amounts: Iterable[Decimal | None]) -> Decimal:
    return sum((amount or ZERO for amount in amounts), ZERO)


def cents(amount: Decimal) -> Decimal:
    return amount.quantize(CENT, ROUND_HALF_UP)


def as_price(price: Decimal) -> Decimal:
    """A worked-out price, with as few decimals as it needs."""
    fine = price.quantize(_PRICE_STEP, ROUND_HALF_UP)
    return cents(fine) if cents(fine) == fine else fine.normalize()


def before_tax(gross: Decimal, rate: Decimal | None) -> Decimal:
    return gross * 100 / (100 + (rate or ZERO))


def in_cents(lines: Sequence[ParsedLine], stated_sum: Decimal | None) -> tuple[ParsedLine, ...]:
    """The lines, rounded. A seller who rounds their sum instead has some of them rounded the other way.

    No line moves a whole cent from what its own figures come to, so a real gap stays in sight.
    """
    amounts = {place: cents(line.amount) for place, line in enumerate(lines) if line.amount is not None}
    gap = ZERO if stated_sum is None else stated_sum - added(amounts.values())
    step, count = CENT.copy_sign(gap), int(abs(gap) / CENT)
    leaning = {place: (_unrounded(lines[place]) - amount) / step for place, amount in amounts.items()}
    movable = sorted((place for place in amounts if 0 < leaning[place] <= 1), key=lambda place: -leaning[place])
    if count <= len(movable):
        for place in movable[:count]:
            amounts[place] += step
    return tuple(replace(line, amount=amounts.get(place)) for place, line in enumerate(lines))


def _unrounded(line: ParsedLine) -> Decimal:
    if line.quantity is None or line.unit_price is None:
        return line.amount or ZERO
    return line.quantity * line.unit_price - added(allowance.amount for allowance in line.allowances)


def difference(before: ParsedLine, after: ParsedLine) -> list[ParsedLine]:
    """What a correction changes in a line: one line if only its quantity or its price moved, else both states."""
    if before == after:
        return []
    amount = (after.amount or ZERO) - (before.amount or ZERO)
    alike = (before.unit, before.tax_rate) == (after.unit, after.tax_rate)
    if alike and before.quantity and before.unit_price and not (before.allowances or after.allowances):
        more, dearer = (after.quantity or ZERO) - before.quantity, (after.unit_price or ZERO) - before.unit_price
        for quantity, price in ((more, before.unit_price), (before.quantity, dearer)):
            if amount and abs(quantity * price - amount) <= CENT:
                return [replace(after, quantity=quantity, unit_price=price, amount=amount)]
    return [line for line in (before.negated(), after) if line.amount]
