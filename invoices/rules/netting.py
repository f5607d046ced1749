"""Sets a vendor's credit against that vendor's bills."""

from collections.abc import Sequence
from decimal import Decimal

from invoices.rules.money import ZERO, total


def set_offs(amounts: Sequence[Decimal], carried: Decimal) -> list[Decimal]:
    """What to take off each amount, for one vendor and currency, so that none is negative.

    A credit gives up its whole (negative) amount. The bills, in order, use that and what earlier batches `carried`.
    """
    credit, taken = carried - total(amount for amount in amounts if amount < 0), []
    for amount in amounts:
        taken.append(amount if amount < 0 else min(amount, credit))
        credit -= max(taken[-1], ZERO)
    return taken
