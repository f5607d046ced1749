"""A document's lines, line charges, charges and allowances as one list of billed things."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from invoices.documents.parsed import Adjustment, ParsedInvoice, ParsedLine
from invoices.rules.freight import is_freight
from invoices.rules.keys import key
from invoices.rules.money import rounded, total


@dataclass(frozen=True, kw_only=True)
class Billed:
    description: str
    amount: Decimal  # before tax; a line's is after its allowances and without its charges
    tax_rate: Decimal | None
    line: ParsedLine | None = None  # None for a charge or an allowance
    order_ref: str = ""
    reason_code: str = ""

    @cached_property
    def freight(self) -> bool:
        return is_freight(self.description, self.reason_code)

    @cached_property
    def description_key(self) -> str:
        return key(self.description)

    @cached_property
    def item_keys(self) -> set[str]:
        return {key(item) for item in (self.line.item, *self.line.other_items)} - {""} if self.line else set()

    @property
    def name(self) -> str:
        return self.description or (self.line.item if self.line else self.reason_code) or "Unnamed charge"


def adjustments(line: ParsedLine) -> Decimal:
    return total(charge.amount for charge in line.charges) - total(allowance.amount for allowance in line.allowances)


def extension(line: ParsedLine) -> Decimal | None:
    """What the line's own figures come to, unrounded."""
    if line.quantity is None or line.unit_price is None:
        return None
    return line.quantity * line.unit_price / line.base_quantity + adjustments(line)


def line_amount(line: ParsedLine, currency: str) -> Decimal:
    """The stated amount wherever there is one: it may rest on a finer price than the one printed."""
    if line.amount is not None:
        return line.amount
    worked_out = extension(line)
    return rounded(adjustments(line) if worked_out is None else worked_out, currency)


def billed_things(document: ParsedInvoice) -> list[Billed]:
    things = []
    for line in document.lines:
        goods = line_amount(line, document.currency) - total(charge.amount for charge in line.charges)
        things.append(
            Billed(
                description=line.description, amount=goods, tax_rate=line.tax_rate, line=line, order_ref=line.order_ref
            )
        )
        things += [_charge(charge, line.tax_rate, line.order_ref) for charge in line.charges]
    things += [_charge(charge, charge.tax_rate) for charge in document.charges]
    things += [_charge(allowance.negated(), allowance.tax_rate) for allowance in document.allowances]
    return things


def _charge(charge: Adjustment, tax_rate: Decimal | None, order_ref: str = "") -> Billed:
    return Billed(
        description=charge.description,
        amount=charge.amount,
        tax_rate=tax_rate,
        order_ref=order_ref,
        reason_code=charge.reason_code,
    )
