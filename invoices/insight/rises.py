"""Each item's price over twelve months of approved bills, and what its rise costs in a year."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from django.db.models import Max, Sum

from invoices.models import BilledPrice, Status, Vendor
from invoices.rules.guard import year_start
from invoices.rules.keys import key
from invoices.rules.money import ZERO, exact, figure, rounded, tenths, total

DAYS_A_YEAR = 365
SHORTEST_SPAN = 28  # days; a year's quantity is not worked out from less


class Step(NamedTuple):
    """From this day on, bills charged this price."""

    date: date
    unit_price: Decimal


@dataclass(frozen=True, kw_only=True)
class ItemPrices:
    """Money is before tax and after line discounts."""

    vendor: Vendor
    item: str
    description: str
    unit: str
    currency: str
    steps: list[Step]
    last_date: date
    quantity: Decimal  # billed in the twelve months
    yearly_quantity: Decimal  # at that pace
    paid_extra: Decimal  # so far, above the first price

    @property
    def first_price(self) -> Decimal:
        return self.steps[0].unit_price

    @property
    def last_price(self) -> Decimal:
        return self.steps[-1].unit_price

    @property
    def percent(self) -> Decimal | None:
        return tenths(100 * (self.last_price / self.first_price - 1)) if self.first_price else None

    @property
    def yearly_cost(self) -> Decimal:
        """Of the latest price against the first. Negative for a fall."""
        return rounded((self.last_price - self.first_price) * self.yearly_quantity, self.currency)


def item_prices(*, until: date, vendor: Vendor | None = None) -> list[ItemPrices]:
    """The costliest rise first. Lump sums have no price to follow, and are left out."""
    rows = BilledPrice.objects.filter(
        invoice__status=Status.APPROVED,
        invoice__issue_date__range=(year_start(until), until),
        invoice__vendor__isnull=False,
        quantity__isnull=False,
    )
    rows = rows.filter(invoice__vendor=vendor) if vendor else rows
    alike = ("invoice__vendor", "invoice__currency", "invoice__issue_date", "item", "name_key", "unit", "unit_price")
    days = rows.values(*alike).annotate(billed=Sum("quantity"), slack=Max("play"), wording=Max("description"))
    items = _by_item(list(days.order_by("invoice__issue_date", "unit_price")))
    vendors = Vendor.objects.in_bulk({each[0]["invoice__vendor"] for each in items})
    found = [_followed(each, vendors[each[0]["invoice__vendor"]]) for each in items]
    return sorted(found, key=lambda each: (-each.yearly_cost, len(each.steps) == 1, each.vendor.name, each.description))


def cost_of_rises(items: Iterable[ItemPrices]) -> dict[str, Decimal]:
    """By currency. Falls are not set against them."""
    sums: defaultdict[str, Decimal] = defaultdict(Decimal)
    for each in items:
        if each.yearly_cost > 0:
            sums[each.currency] += each.yearly_cost
    return dict(sums)


def _by_item(days: list[Any]) -> list[list[Any]]:
    """By code. A line with none joins the one code that has its description."""
    codes = defaultdict(set)
    for day in days:
        if day["item"]:
            codes[day["invoice__vendor"], day["name_key"]].add(key(day["item"]))
    items = defaultdict(list)
    for day in days:
        named = codes[day["invoice__vendor"], day["name_key"]]
        code = key(day["item"]) or (min(named) if len(named) == 1 else "")
        what = (code, "") if code else ("", day["name_key"])
        items[day["invoice__vendor"], day["invoice__currency"], what, key(day["unit"])].append(day)
    return list(items.values())


def _followed(days: list[Any], vendor: Vendor) -> ItemPrices:
    last, currency = days[-1], days[-1]["invoice__currency"]
    steps: list[Step] = []
    slack = extra = ZERO
    for day in days:
        # A price that comes from a rounded amount wavers without having changed.
        if not steps or abs(day["unit_price"] - steps[-1].unit_price) > slack + day["slack"] + Decimal("1e-6"):
            steps.append(Step(day["invoice__issue_date"], exact(Decimal(figure(day["unit_price"])), currency)))
            slack = day["slack"]
        extra += (steps[-1].unit_price - steps[0].unit_price) * day["billed"]
    quantity = total(day["billed"] for day in days)
    return ItemPrices(
        vendor=vendor,
        item=max(day["item"] for day in days),
        description=last["wording"],
        unit=last["unit"],
        currency=currency,
        steps=steps,
        last_date=last["invoice__issue_date"],
        quantity=quantity,
        yearly_quantity=_in_a_year(quantity, {day["invoice__issue_date"] for day in days}),
        paid_extra=rounded(extra, currency),
    )


def _in_a_year(quantity: Decimal, dates: set[date]) -> Decimal:
    """The last delivery lasts as long as the others did on average."""
    span = (max(dates) - min(dates)).days
    if span < SHORTEST_SPAN:
        return quantity
    return tenths(quantity * DAYS_A_YEAR * (len(dates) - 1) / (span * len(dates)))
