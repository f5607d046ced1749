"""Limits are set in the hotel's currency, and bills come in any."""

from dataclasses import dataclass
from decimal import Decimal

from invoices.rules.money import rounded, written


@dataclass(frozen=True, kw_only=True)
class Exchange:
    """What is known of a currency other than the hotel's."""

    home: str
    rate: Decimal | None = None  # what one unit is worth in the hotel's currency
    automatic_limit: Decimal | None = None  # in this currency


def excess(amount: Decimal, currency: str, limit: Decimal, name: str, exchange: Exchange | None) -> str:
    """A sentence if the amount is not known to be within a limit. No exchange means the hotel's own currency."""
    stated = written(amount, currency)
    if exchange is None:
        return f"{stated} is above {name} of {written(limit, '')}." if amount > limit else ""
    if exchange.rate is None:
        return f"No rate is set for {currency}, so {stated} cannot be measured against {name}."
    if amount * exchange.rate > limit:
        worth = written(rounded(amount * exchange.rate, exchange.home), exchange.home)
        return f"{stated} is worth {worth}, which is above {name} of {written(limit, '')}."
    return ""


def automatic_excess(amount: Decimal, currency: str, limit: Decimal, exchange: Exchange | None) -> str:
    """A currency's own limit outranks its rate."""
    if exchange and exchange.automatic_limit is not None:
        limit, exchange = exchange.automatic_limit, None
    return excess(amount, currency, limit, "the automatic-approval limit", exchange)
