"""Price lists, and what was approved against them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from invoices.models import BilledPrice, Invoice, InvoiceType, Price
from invoices.rules.agreed import PriceBook, overcharge
from invoices.rules.billed import Billed, billed_things
from invoices.rules.facts import Agreed, PriceFacts
from invoices.rules.items import KnownPrices
from invoices.rules.keys import key
from invoices.rules.money import priced


class Overcharge(NamedTuple):
    invoice: Invoice
    amount: Decimal  # before tax, in the invoice's currency


class _Line(NamedTuple):
    invoice: Invoice
    billed: Billed
    seen: Agreed | None  # by its review
    listed: Agreed | None  # by the lists as they are now


def prices_in_force(day: date) -> QuerySet[Price]:
    """With those that a newer price for the item outranks."""
    return Price.objects.filter(withdrawn_at=None, effective_from__lte=day).exclude(effective_to__lt=day)


def with_successors(prices: QuerySet[Price], day: date) -> QuerySet[Any]:
    """Adds `is_superseded`: on this day a newer price for the same item and unit is in force."""
    same = {name: OuterRef(name) for name in ("vendor", "subject", "currency")}
    newer = prices_in_force(day).filter(**same, effective_from__gt=OuterRef("effective_from"))
    return prices.annotate(is_superseded=Exists(newer))


def price_facts(price: Price) -> PriceFacts:
    return PriceFacts(
        item=price.item,
        description=price.description,
        unit=price.unit,
        unit_price=price.unit_price / price.price_base,
        date=price.effective_from,
        price_id=price.id,
        source=price.source,
    )


def overcharged(prices: Sequence[Price]) -> list[Overcharge]:
    """The bills with no order that were approved above these prices while they held, with the money to claim back."""
    if not prices:
        return []
    ids, first = {price.id for price in prices}, min(price.effective_from for price in prices)
    bills = Invoice.objects.approved().filter(vendor__in={price.vendor_id for price in prices}, issue_date__gte=first)
    claims: defaultdict[Invoice, Decimal] = defaultdict(Decimal)
    for invoice, billed, _, listed in _beside_lists(bills):
        if listed and listed.price_id in ids and (over := overcharge(billed, listed, invoice.currency)):
            claims[invoice] += over
    return [Overcharge(*claim) for claim in claims.items()]


def unseen_overcharges(invoices: QuerySet[Invoice]) -> Iterator[tuple[int, str]]:
    """Lines that the lists no longer bear out as they did at the review. Each as its invoice's id and the reason."""
    for invoice, billed, seen, listed in _beside_lists(invoices):
        if invoice.vendor and invoice.vendor.needs_order and not seen:
            continue
        then = seen.unit_price if seen and seen.price_id else None
        if listed and listed.unit_price is not None:
            if (then is None or listed.unit_price < then) and overcharge(billed, listed, invoice.currency):
                price = priced(listed.unit_price, invoice.currency)
                yield invoice.id, f"{billed.name} is billed above {price}, its list price since {listed.listed_from}."
        elif invoice.automatic and then is not None:
            yield invoice.id, f"The list price on which {billed.name} was approved no longer holds."


def never_billed(prices: Sequence[Price]) -> list[Price]:
    """Those that match no line of their vendor's approved bills, where there are any. The wording may be at fault."""
    rows = BilledPrice.objects.filter(invoice__vendor__in={price.vendor_id for price in prices})
    rows = rows.distinct("invoice__vendor_id", "item", "name_key")
    lines = defaultdict(list)
    for vendor_id, item, description in rows.values_list("invoice__vendor", "item", "description"):
        lines[vendor_id].append((item, description))
    billed = set()
    for vendor_id, theirs in lines.items():
        known = KnownPrices((price_facts(price) for price in prices if price.vendor_id == vendor_id), trust_codes=True)
        for item, description in theirs:
            billed |= {each.price_id for group in known.items({key(item)} - {""}, description) for each in group}
    return [price for price in prices if price.vendor_id in lines and price.id not in billed]


def price_warnings(price: Price) -> list[str]:
    """Why a price may not do what its author meant."""
    if price.withdrawn_at:
        return []
    unused = [f"{price.vendor} needs orders, so its bills are not checked against this price."]
    unknown = [f"No approved bill so far names “{price.description}”. Give the code or the wording that bills use."]
    return unused * price.vendor.needs_order + unknown * len(never_billed([price]))


def _beside_lists(invoices: QuerySet[Invoice]) -> Iterator[_Line]:
    has_list = Exists(Price.objects.filter(vendor=OuterRef("vendor")))
    orderless = invoices.filter(has_list, order=None, type=InvoiceType.INVOICE, is_prepayment=False)
    bills = list(orderless.exclude(review=None).select_related("vendor", "review").order_by("issue_date", "id"))
    lists: defaultdict[tuple[int | None, str], list[Price]] = defaultdict(list)
    for price in Price.objects.filter(vendor__in={bill.vendor_id for bill in bills}, withdrawn_at=None).order_by("id"):
        lists[price.vendor_id, price.currency].append(price)
    books: dict[tuple[Price, ...], PriceBook] = {}
    for bill in bills:
        assert bill.review is not None
        theirs = lists[bill.vendor_id, bill.currency]
        held = tuple(one for one in theirs if one.effective_from <= bill.issue_date <= (one.effective_to or date.max))
        if held not in books:
            books[held] = PriceBook(bill.currency, map(price_facts, held))
        things = billed_things(replace(bill.stated, currency=bill.currency))
        for billed, line in zip(things, bill.review.comparisons, strict=False):
            yield _Line(bill, billed, line.agreed, books[held].agreed(billed, line.agreed.item if line.agreed else ""))
