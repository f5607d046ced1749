"""Finds the order line that each billed thing belongs to."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from invoices.rules.billed import Billed
from invoices.rules.facts import OrderFacts, OrderLineFacts
from invoices.rules.freight import is_freight
from invoices.rules.keys import key
from invoices.rules.money import ZERO, total, trimmed
from invoices.rules.units import conversion


@dataclass(frozen=True, kw_only=True)
class Share:
    """The part of a billed thing that falls on one order line."""

    ordered: OrderLineFacts
    quantity: Decimal  # in the order's unit
    amount: Decimal
    converted: bool = True  # False where the units differ by an unknown factor, and the quantity is judged by value


@dataclass(frozen=True)
class Pair:
    billed: Billed
    shares: Sequence[Share]  # empty if it is not on the order


class Catalogue:
    """The lines of some orders, indexed so that long invoices pair in linear time."""

    def __init__(self, orders: Iterable[OrderFacts]) -> None:
        self.lines = [line for order in orders for line in order.lines]
        self.by_item: defaultdict[str, list[OrderLineFacts]] = defaultdict(list)
        self.by_description: defaultdict[str, list[OrderLineFacts]] = defaultdict(list)
        for line in self.lines:
            self.by_item[key(line.item)].append(line)
            self.by_description[key(line.description)].append(line)

    @cached_property
    def freight(self) -> list[OrderLineFacts]:
        return [line for line in self.lines if is_freight(line.description)]

    def candidates(self, billed: Billed) -> list[OrderLineFacts]:
        """By item code, then by description; freight also fits freight on the order under another name."""
        by_item = [line for item in sorted(billed.item_keys) for line in self.by_item.get(item, ())]
        by_description = self.by_description.get(billed.description_key, []) if billed.description_key else []
        by_both = [line for line in by_item if line in by_description]
        found = by_both or by_item or by_description or (self.freight if billed.freight else [])
        number = billed.line.order_line.lstrip("0") if billed.line else ""
        return [line for line in found if line.line.lstrip("0") == number] or found


def pair(things: Sequence[Billed], orders: Sequence[OrderFacts], *, credit: bool = False) -> list[Pair]:
    """A line that names one of the orders is sought in that order alone."""
    whole = Catalogue(orders)
    named = {key(order.number): Catalogue([order]) for order in orders} if len(orders) > 1 else {}
    room = {line.id: line.billed if credit else line.left for line in whole.lines}
    pairs = []
    for billed in things:
        shares = _shares(billed, named.get(key(billed.order_ref), whole).candidates(billed), room)
        for share in shares:
            room[share.ordered.id] -= share.quantity
        pairs.append(Pair(billed, shares))
    return pairs


def fitting_order(things: Sequence[Billed], orders: Sequence[OrderFacts], former_id: int | None) -> OrderFacts | None:
    """The one open order that the lines fit. Among several, only one that takes them within quantity and price."""
    goods = [billed for billed in things if billed.line and billed.amount > 0]
    goods = [billed for billed in goods if not billed.freight] or goods
    if not goods:
        return None
    paired = [(order, pair(goods, [order])) for order in orders]
    fits = [(order, pairs) for order, pairs in paired if all(p.shares and p.shares[0].ordered.left for p in pairs)]
    if len(fits) > 1:
        # An order placed since must not take a waiting invoice away from the one that it fitted.
        fits = [fit for fit in fits if fit[0].id == former_id] or [fit for fit in fits if _within(fit[1])]
    return fits[0][0] if len(fits) == 1 else None


def by_order_line(pairs: Iterable[Pair]) -> list[Share]:
    """One share for each order line, summed over the invoice."""
    groups = defaultdict(list)
    for each in pairs:
        for share in each.shares:
            groups[share.ordered.id].append(share)
    return [
        Share(
            ordered=shares[0].ordered,
            quantity=total(share.quantity for share in shares),
            amount=total(share.amount for share in shares),
            converted=all(share.converted for share in shares),
        )
        for shares in groups.values()
    ]


def _within(pairs: Sequence[Pair]) -> bool:
    return all(
        share.quantity <= share.ordered.left and share.amount - share.quantity * share.ordered.unit_price < 1
        for share in by_order_line(pairs)
    )


def _shares(billed: Billed, candidates: Sequence[OrderLineFacts], room: dict[int, Decimal]) -> list[Share]:
    """Where an order has the same item twice, fill the line nearest in price and carry the rest over."""
    wholes = sorted((_whole(billed, line) for line in candidates), key=lambda whole: _rank(whole, room))
    if not wholes:
        return []
    first, shares = wholes[0], []
    quantity, amount = first.quantity, first.amount
    alike = [whole.ordered for whole in wholes if whole.quantity == first.quantity and room[whole.ordered.id] > 0]
    for line in alike[:-1]:
        if quantity <= room[line.id]:
            break
        part = first.amount * room[line.id] / first.quantity
        shares.append(Share(ordered=line, quantity=room[line.id], amount=part, converted=first.converted))
        quantity, amount = quantity - room[line.id], amount - part
    last = alike[len(shares)] if alike else first.ordered
    return [*shares, Share(ordered=last, quantity=quantity, amount=amount, converted=first.converted)]


def _rank(whole: Share, room: dict[int, Decimal]) -> tuple[bool, bool, Decimal]:
    gap = abs(whole.amount - whole.quantity * whole.ordered.unit_price)
    return not whole.converted, room[whole.ordered.id] <= 0, gap


def _whole(billed: Billed, ordered: OrderLineFacts) -> Share:
    by_value = trimmed(billed.amount / ordered.unit_price) if ordered.unit_price else ZERO
    if billed.line is None or billed.line.quantity is None:
        # A lump sum above the price of something ordered once is a dearer one, not one and a bit.
        quantity = min(by_value, ordered.quantity) if ordered.quantity == 1 else by_value
        return Share(ordered=ordered, quantity=quantity, amount=billed.amount)
    factor = conversion(
        billed_unit=billed.line.unit,
        billed_description=billed.description,
        order_unit=ordered.unit,
        order_description=ordered.description,
        pack_size=ordered.pack_size,
    )
    if factor is None:
        return Share(ordered=ordered, quantity=by_value, amount=billed.amount, converted=False)
    quantity = billed.line.quantity if factor == 1 else trimmed(billed.line.quantity * factor)
    # A negative price gives money back. It takes nothing more from the order.
    if billed.amount < 0 < quantity and ordered.unit_price > 0:
        quantity = max(by_value, -quantity)
    return Share(ordered=ordered, quantity=quantity, amount=billed.amount)
