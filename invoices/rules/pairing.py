"""Finds the order line that each billed thing belongs to."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from invoices.rules.billed import Billed
from invoices.rules.facts import OrderFacts, OrderLineFacts
from invoices.rules.freight import is_freight
from invoices.rules.keys import key
from invoices.rules.money import ZERO, total, trimmed
from invoices.rules.units import conversion

# Among more lines of one item than this, only the nearest in price are weighed.
MOST_WEIGHED = 12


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


class Shelf:
    """The order lines that a billed thing could belong to."""

    def __init__(self) -> None:
        self.lines: list[OrderLineFacts] = []
        self._open: list[OrderLineFacts] | None = None  # by price; a line leaves once it is found full

    def shortlist(self, billed: Billed, room: dict[int, Decimal]) -> list[OrderLineFacts]:
        """Those with room that are nearest in price: a few, or as many as it takes to hold the thing."""
        if len(self.lines) <= MOST_WEIGHED:
            return self.lines
        if self._open is None:
            self._open = sorted(self.lines, key=_price)
        trial, lines = _whole(billed, self.lines[0]), self._open
        counted = billed.line and billed.line.quantity and trial.converted and trial.quantity
        price = trial.amount / trial.quantity if counted else trial.amount
        low = high = bisect_left(lines, price, key=_price)
        held = ZERO
        while (low or high < len(lines)) and (high - low < 2 or held < 1):
            upward = high < len(lines) and (not low or _price(lines[high]) - price <= price - _price(lines[low - 1]))
            line = lines[high if upward else low - 1]
            if room[line.id] <= 0:
                del lines[high if upward else low - 1]
                low, high = (low, high) if upward else (low - 1, high - 1)
                continue
            wanted = _whole(billed, line).quantity
            held += room[line.id] / wanted if wanted > 0 else 1
            low, high = (low, high + 1) if upward else (low - 1, high)
        return lines[low:high] or self.lines[-1:]


class Catalogue:
    """The lines of some orders, indexed so that long invoices pair in linear time."""

    def __init__(self, orders: Iterable[OrderFacts]) -> None:
        self.lines = [line for order in orders for line in order.lines]
        self._shelves: defaultdict[tuple[str, ...], Shelf] = defaultdict(Shelf)
        self._has_freight = False
        for line in self.lines:
            item, description = key(line.item), key(line.description)
            self._shelve(line, ("both", item, description), ("item", item), ("description", description))

    def shelf(self, billed: Billed) -> Shelf | None:
        """By item code, then by description; freight also fits freight on the order under another name."""
        items, description = sorted(billed.item_keys), billed.description_key
        labels: list[tuple[str, ...]] = [("both", item, description) for item in items]
        labels += [("item", item) for item in items]
        labels += [("description", description)] * bool(description)
        found = next((label for label in labels if label in self._shelves), None)
        if found is None and billed.freight:
            found = self._freight()
        if found is None:
            return None
        number = billed.line.order_line.lstrip("0") if billed.line else ""
        return self._shelves.get((*found, number)) or self._shelves.get(found)

    def _freight(self) -> tuple[str, ...]:
        if not self._has_freight:
            self._has_freight = True
            for line in self.lines:
                if is_freight(line.description):
                    self._shelve(line, ("freight",))
        return ("freight",)

    def _shelve(self, line: OrderLineFacts, *labels: tuple[str, ...]) -> None:
        for label in labels:
            self._shelves[label].lines.append(line)
            self._shelves[*label, line.line.lstrip("0")].lines.append(line)


def pair(things: Sequence[Billed], orders: Sequence[OrderFacts], *, credit: bool = False) -> list[Pair]:
    """A line that names one of the orders is sought in that order alone."""
    whole = Catalogue(orders)
    named = {key(order.number): Catalogue([order]) for order in orders} if len(orders) > 1 else {}
    room = {line.id: line.billed if credit else line.left for line in whole.lines}
    pairs = []
    for billed in things:
        shelf = named.get(key(billed.order_ref), whole).shelf(billed)
        shares = _shares(billed, shelf.shortlist(billed, room) if shelf else [], room)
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


def _price(line: OrderLineFacts) -> Decimal:
    return line.unit_price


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
