"""A line's agreed price: the list's, or failing that the highest that two approved bills reach."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from invoices.documents.parsed import ParsedInvoice
from invoices.rules import sums
from invoices.rules.billed import Billed, billed_things
from invoices.rules.facts import Agreed, BillRef, PriceFacts
from invoices.rules.items import LONGEST_NAME, KnownPrices, name_key, units_per
from invoices.rules.keys import key
from invoices.rules.money import ZERO, minor_unit, rounded, tenths, total, trimmed

LEAST_BILLS = 2
_ONE = Decimal(1)


@dataclass(frozen=True, kw_only=True)
class Charged:
    """What a line asks for one unit."""

    item: str
    description: str
    name_key: str
    unit: str
    quantity: Decimal | None  # None for a lump sum
    unit_price: Decimal
    play: Decimal
    tax_rate: Decimal | None


def charged(billed: Billed, currency: str) -> Charged:
    """After its discounts. The printed price counts where it explains the amount, as it is free of rounding."""
    line = billed.line
    quantity = line.quantity if line and line.quantity and line.quantity > 0 else None
    price, play = billed.amount, ZERO
    if line and quantity:
        price = (line.unit_price or ZERO) / line.base_quantity
        if rounded(price * quantity, currency) != billed.amount:
            price = billed.amount / quantity
            play = min(minor_unit(currency) / 2 / quantity, abs(price) * sums.MOST_PRICE_ROUNDING)
    return Charged(
        item=line.item[:LONGEST_NAME] if line else "",
        description=billed.description[:LONGEST_NAME],
        name_key=name_key(billed.description),
        unit=line.unit[:LONGEST_NAME] if line and quantity else "",
        quantity=quantity,
        unit_price=trimmed(price),
        play=trimmed(play),
        tax_rate=billed.tax_rate,
    )


def charged_items(document: ParsedInvoice) -> list[Charged]:
    """One for each item of a bill. Returns, free goods and charges beside the lines say nothing of a price."""
    things = billed_things(document)
    net = total(billed.amount for billed in things)
    unrated = net > 0 and all(billed.tax_rate is None for billed in things)
    overall = tenths(100 * sums.tax_total(document, things) / net) if unrated else None
    items: dict[tuple[object, ...], Charged] = {}
    for billed in things:
        if billed.line and billed.amount > 0 and (billed.item_keys or billed.description_key):
            this = charged(billed, document.currency)
            same = (this.item, this.name_key, this.unit, this.quantity is None)
            if other := items.get(same):
                dearer = max(this, other, key=lambda each: each.unit_price)
                this = replace(dearer, quantity=this.quantity and this.quantity + (other.quantity or ZERO))
            items[same] = replace(this, tax_rate=overall) if unrated else this
    return list(items.values())


def overcharge(billed: Billed, agreed: Agreed, currency: str) -> Decimal:
    """The money above the agreed price. Rounding is none, unless the price itself is higher."""
    if agreed.unit_price is None:
        return ZERO
    asked = charged(billed, currency)
    over = billed.amount - rounded((asked.quantity or _ONE) * agreed.unit_price, currency)
    return max(over, ZERO) if asked.unit_price - asked.play > agreed.unit_price + agreed.play else ZERO


class PriceBook:
    """The list in force on one day, and what approved bills charged in the twelve months up to it."""

    def __init__(self, currency: str, listed: Iterable[PriceFacts], approved: Iterable[PriceFacts] = ()) -> None:
        self._currency = currency
        self._listed = KnownPrices(listed, trust_codes=True)
        self._approved = KnownPrices(approved, trust_codes=False)

    def agreed(self, billed: Billed, also_coded: str = "") -> Agreed | None:
        """Where a line may be one of several items, the lowest of their prices."""
        if billed.amount <= 0:
            return None
        asked = charged(billed, self._currency)
        earlier = self._approved.items(billed.item_keys, billed.description) if billed.line else []
        # Earlier bills may give the code by which the list knows a line that now has none.
        known = {key(price.item) for price in earlier[0]} if len(earlier) == 1 else set()
        listed = self._listed_items(billed, {*known, key(also_coded)} - {""})
        if not listed:
            return _lowest(_reached(asked, prices, date.min) for prices in earlier)
        if found := _lowest(_newest(asked, prices) for prices in listed):
            return found
        # The list is in another unit. It still ends what was approved before it.
        entry = max((price for prices in listed for price in prices), key=lambda price: price.date)
        return _lowest(_reached(asked, prices, entry.date) for prices in earlier) or _from_list(entry, None)

    def _listed_items(self, billed: Billed, other_codes: Collection[str]) -> list[list[PriceFacts]]:
        found = self._listed.items(billed.item_keys, billed.description)
        return found or self._listed.items(other_codes, billed.description)


def _lowest(candidates: Iterable[Agreed | None]) -> Agreed | None:
    return min(filter(None, candidates), key=lambda agreed: agreed.unit_price or ZERO, default=None)


def _newest(asked: Charged, prices: Sequence[PriceFacts]) -> Agreed | None:
    """The newest entry whose unit converts. Of one day's, that in the billed unit, then the lowest."""
    ranked = []
    for price in prices:
        factor = units_per(unit=asked.unit, description=asked.description, known=price)
        # A line with no unit, at under half the price of a box, more likely counts pieces than boxes.
        in_doubt = key(price.unit) and not key(asked.unit) and 2 * asked.unit_price < price.unit_price * (factor or 0)
        if factor and not in_doubt:
            ranked.append(((price.date, factor == 1, -price.unit_price * factor), _from_list(price, factor)))
    return max(ranked, key=lambda each: each[0])[1] if ranked else None


def _from_list(price: PriceFacts, factor: Decimal | None) -> Agreed:
    return Agreed(
        unit_price=None if factor is None else trimmed(price.unit_price * factor),
        item=price.item,
        listed_unit=price.unit,
        price_id=price.price_id,
        listed_from=price.date,
        source=price.source,
    )


def _reached(asked: Charged, prices: Sequence[PriceFacts], since: date) -> Agreed | None:
    """The second highest among the bills. Ties go to the oldest, so that the evidence stays as more are approved."""
    comparable = []
    for price in prices:
        factor = units_per(unit=asked.unit, description=asked.description, known=price)
        # A lump sum is no price for each of many.
        if factor and price.bill and price.date >= since and not (price.lump and asked.quantity not in (None, 1)):
            comparable.append((price.unit_price * factor, price.play * factor, price.bill, price))
    by_bill: dict[str, tuple[Decimal, Decimal, BillRef, PriceFacts]] = {}
    for each in sorted(comparable, key=lambda each: (-each[0], each[3].date, each[2].id)):
        by_bill.setdefault(key(each[2].number), each)
    highest = list(by_bill.values())[:LEAST_BILLS]
    if len(highest) < LEAST_BILLS:
        return None
    unit_price, play, _, _ = highest[-1]
    return Agreed(
        unit_price=trimmed(unit_price),
        play=trimmed(play),
        item=max(price.item for *_, price in highest),
        bills=tuple(bill for _, _, bill, _ in highest),
    )
