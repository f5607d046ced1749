"""For a vendor that bills without orders, price lists and people's approvals stand in for one."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from invoices.documents.parsed import ParsedInvoice
from invoices.rules import differences, sums
from invoices.rules.agreed import LEAST_BILLS, PriceBook, charged, overcharge
from invoices.rules.billed import Billed
from invoices.rules.differences import Difference
from invoices.rules.facts import Agreed, BillRef, Found, PriceFacts, VendorFacts
from invoices.rules.keys import key
from invoices.rules.money import ZERO, figure, priced, written
from invoices.rules.names import sounds_like_a_fee
from invoices.rules.pairing import Pair
from invoices.rules.vocabulary import FindingKind

USUAL_RANGE = Decimal("1.5")


@dataclass(frozen=True, kw_only=True)
class Practice:
    """All in the bill's currency. An approval is a person's, in the twelve months, and not marked "once"."""

    largest: Sequence[tuple[BillRef, Decimal]] = ()  # the two largest approved bills with their totals, largest first
    listed: Sequence[PriceFacts] = ()
    approved: Sequence[PriceFacts] = ()  # the highest few for each item

    @property
    def is_established(self) -> bool:
        return len(self.largest) >= LEAST_BILLS


@dataclass(frozen=True, kw_only=True)
class Checked:
    found: Sequence[Found]
    parts: Sequence[Difference]
    agreed: Sequence[Agreed | None]  # for each billed thing


def check(document: ParsedInvoice, things: Sequence[Billed], practice: Practice, vendor: VendorFacts) -> Checked:
    currency, net = document.currency, sums.net_total(document, things)
    book = PriceBook(currency, practice.listed, practice.approved)
    agreed = [book.agreed(billed) for billed in things]
    rises = [
        (part, price)
        for billed, price in zip(things, agreed, strict=True)
        if price and (part := _rise(billed, price, currency))
    ]
    usual_rate = max((price.tax_rate for price in practice.approved if price.tax_rate is not None), default=None)
    pairs = [Pair(billed, ()) for billed in things]
    taxes = differences.taxes(document, pairs, (), usual_rate=usual_rate, is_established=practice.is_established)
    parts = [*(part for part, _ in rises), *taxes]
    # Until it is established, `no_order` speaks for the lines. Charges are found at once, so as to gather precedents.
    strays = [
        billed
        for billed, price in zip(things, agreed, strict=True)
        if price is None and billed.amount > 0 and (practice.is_established or not billed.line)
    ]
    found = [
        *_range(document, practice, net),
        *(_bounded(each, [price for _, price in rises]) for each in differences.summed(parts, vendor, currency)),
        *unpriced(things, strays, currency),
    ]
    parts += [Difference(kind=_kind(billed), amount=billed.amount, text="", billed=billed) for billed in strays]
    return Checked(found=found, parts=parts, agreed=agreed)


def unpriced(things: Sequence[Billed], strays: Collection[Billed], currency: str) -> Iterator[Found]:
    """A finding for each stray. The rest are minor ones, so that a ban outranks an agreed price."""
    open_names = {(_kind(billed), _name(billed)) for billed in strays}
    charges = {_name(billed) for billed in things if not billed.line}
    for found in differences.unordered(things, currency):
        named = f"{found.detail or 'Freight'} of {written(found.amount or ZERO, currency)}"
        if (found.kind, key(found.detail)) in open_names:
            yield replace(found, text=f"{named} has no agreed price.")
        else:
            is_goods = bool(found.detail) and key(found.detail) not in charges and not sounds_like_a_fee(found.detail)
            yield replace(found, text=f"{named} is billed.", minor=True, goods=is_goods)


def _kind(billed: Billed) -> FindingKind:
    return FindingKind.FREIGHT if billed.freight else FindingKind.EXTRA_CHARGE


def _name(billed: Billed) -> str:
    return "" if billed.freight else key(billed.name)


def _range(document: ParsedInvoice, practice: Practice, net: Decimal) -> Iterator[Found]:
    currency = document.currency
    if not practice.is_established:
        text = f"People have not yet approved two of this vendor's bills in {currency} in the twelve months up to it."
        yield Found(kind=FindingKind.NO_ORDER, amount=net, text=text)
    elif (asked := document.total or ZERO) > USUAL_RANGE * (largest := practice.largest[0][1]):
        yield Found(
            kind=FindingKind.UNUSUAL,
            amount=net,
            text=f"Its total of {written(asked, currency)} is more than {figure(USUAL_RANGE)} times the largest that "
            f"a person approved in twelve months, {written(largest, currency)}.",
        )


def _rise(billed: Billed, agreed: Agreed, currency: str) -> Difference | None:
    asked = charged(billed, currency)
    if agreed.unit_price is None:
        unit = f"in “{asked.unit}”" if asked.unit else "with no unit"
        text = (
            f"{billed.name} is billed {unit} and listed in “{agreed.listed_unit}”, "
            "and it is not known how many of one make the other."
        )
        return Difference(kind=FindingKind.PRICE, amount=billed.amount, text=text, billed=billed, unmeasured=True)
    if not (over := overcharge(billed, agreed, currency)):
        return None
    origin = f"the price list of {agreed.listed_from} says" if agreed.listed_from else "earlier bills agreed"
    return Difference(
        kind=FindingKind.PRICE,
        amount=over,
        text=f"{billed.name} is billed at {priced(asked.unit_price, currency)}; "
        f"{origin} {priced(agreed.unit_price, currency)}.",
        billed=billed,
        percent=100 * over / (billed.amount - over) if billed.amount > over else None,
    )


def _bounded(found: Found, exceeded: Sequence[Agreed]) -> Found:
    """A list ends the precedents before it. An approved rise is in the learned price, so it excuses no further one."""
    if found.kind != FindingKind.PRICE:
        return found
    starts = [price.listed_from for price in exceeded if price.listed_from]
    return replace(found, precedents_from=max(starts, default=None), above_practice=len(starts) < len(exceeded))
