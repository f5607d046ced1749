"""How an invoice differs from its orders: charges, prices, quantities, receipts, tax and payment terms."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from invoices.documents.parsed import ParsedInvoice
from invoices.rules import sums
from invoices.rules.billed import Billed
from invoices.rules.facts import Found, OrderFacts, OrderLineFacts, VendorFacts
from invoices.rules.keys import key
from invoices.rules.money import ZERO, figure, minor_unit, priced, rounded, tenths, total, written
from invoices.rules.pairing import Pair, Share, by_order_line
from invoices.rules.vocabulary import FindingKind

MOST_SENTENCES = 5
HIGHEST_KNOWN_RATE = Decimal(27)  # percent: Hungary's VAT


@dataclass(frozen=True, kw_only=True)
class Difference:
    """One line's part in a finding."""

    kind: FindingKind
    amount: Decimal
    text: str
    billed: Billed | None = None
    ordered: OrderLineFacts | None = None
    percent: Decimal | None = None  # how far above the order, where a tolerance can apply
    earlier: Decimal = ZERO  # what other invoices already took of the tolerance on this order line
    unmeasured: bool = False


def summed(differences: Iterable[Difference], vendor: VendorFacts, currency: str) -> Iterator[Found]:
    """One finding of each kind, so that splitting an overcharge across lines hides nothing."""
    by_kind = defaultdict(list)
    for difference in differences:
        by_kind[difference.kind].append(difference)
    for kind, parts in by_kind.items():
        amount = rounded(total(part.amount for part in parts), currency)
        percents = [part.percent for part in parts if part.percent is not None]
        yield Found(
            kind=kind,
            amount=amount,
            text=sentences([part.text for part in parts]),
            unmeasured=any(part.unmeasured for part in parts),
            minor=_tolerated(parts, amount, vendor, currency),
            percent=tenths(max(percents)) if len(percents) == len(parts) else None,
        )


def sentences(texts: Sequence[str]) -> str:
    more = len(texts) - MOST_SENTENCES
    return " ".join(texts[:MOST_SENTENCES]) + (f" And {more} more." if more > 0 else "")


def unordered(things: Iterable[Billed], currency: str, *, minor: bool = False) -> Iterator[Found]:
    """All freight as one finding, and one for each other charge by name. A discount is no finding."""
    groups = defaultdict(list)
    for billed in things:
        groups[None if billed.freight else key(billed.name)].append(billed)
    for name, group in groups.items():
        amount = total(billed.amount for billed in group)
        if amount > 0:
            yield Found(
                kind=FindingKind.FREIGHT if name is None else FindingKind.EXTRA_CHARGE,
                detail="" if name is None else group[0].name,
                amount=amount,
                text=f"{'Freight' if name is None else group[0].name} of {written(amount, currency)} "
                "is not on the order.",
                minor=minor,
            )


def prices(pairs: Sequence[Pair], currency: str) -> Iterator[Difference]:
    """Judged on the line's amount, so that an allowance counts and a rounded price hides nothing."""
    for each in pairs:
        for share in each.shares:
            agreed = share.quantity * share.ordered.unit_price
            over = share.amount - rounded(agreed, currency)
            play = ZERO if _price_is_higher(each, share) else minor_unit(currency)
            if share.converted and over > play:
                charged = share.amount / share.quantity if share.quantity else share.amount
                yield Difference(
                    kind=FindingKind.PRICE,
                    amount=over,
                    text=f"{each.billed.name} is billed at {priced(charged, currency)}; "
                    f"the order says {priced(share.ordered.unit_price, currency)}.",
                    billed=each.billed,
                    percent=100 * over / rounded(agreed, currency) if rounded(agreed, currency) > 0 else None,
                )


def quantities(pairs: Sequence[Pair]) -> Iterator[Difference]:
    for each in pairs:
        if each.billed.line and (unknown := [share.ordered for share in each.shares if not share.converted]):
            yield Difference(
                kind=FindingKind.QUANTITY,
                amount=abs(each.billed.amount),
                text=f"{each.billed.name} is billed in “{each.billed.line.unit}” and ordered in “{unknown[0].unit}”, "
                "and it is not known how many of one make the other.",
                billed=each.billed,
                unmeasured=True,
            )
    for share in by_order_line(pairs):
        line, price = share.ordered, _price_at_stake(share)
        if share.converted and (excess := share.quantity - line.left) > 0:
            left = f"order {line.order} is closed" if line.closed else f"{figure(line.left)} left on {line.order}"
            beyond = line.billed + share.quantity - line.quantity
            yield Difference(
                kind=FindingKind.QUANTITY,
                amount=excess * price,
                text=f"{line.description}: {figure(share.quantity)} billed, {left}.",
                ordered=line,
                percent=100 * beyond / line.quantity if line.quantity and not line.closed else None,
                earlier=max(beyond - excess, ZERO) * price,
            )


def receipts(pairs: Sequence[Pair]) -> Iterator[Difference]:
    for share in by_order_line(pairs):
        line = share.ordered
        missing = min(line.billed + share.quantity - line.received, share.quantity)
        if line.needs_receipt and missing > 0:
            yield Difference(
                kind=FindingKind.NOT_RECEIVED,
                amount=missing * share.amount / share.quantity,
                text=f"{line.description}: {figure(line.billed + share.quantity)} billed in all, "
                f"{figure(line.received)} received.",
                ordered=line,
            )


def taxes(
    document: ParsedInvoice,
    pairs: Sequence[Pair],
    orders: Sequence[OrderFacts],
    *,
    usual_rate: Decimal | None = None,
    is_established: bool = False,
) -> Iterator[Difference]:
    """Rates against the order's, and the tax total against the invoice's own lines.

    The tax on a wrong price or an extra charge is in neither, so it is never a second finding.
    With no order, `usual_rate` is the highest on the bills that people approved.
    """
    currency = document.currency
    highest = max((line.tax_rate for o in orders for line in o.lines if line.tax_rate is not None), default=usual_rate)
    source = "the order says" if orders else "earlier bills had at most"
    own_rates = [line.tax_rate for line in document.lines if line.tax_rate is not None]
    if document.syntax == "pdf" and highest is None and not (own_rates or orders or is_established):
        # Many pages print the tax and no rate. There is none to compare yet, and `no_order` speaks for the whole bill.
        highest = HIGHEST_KNOWN_RATE
    least, most = [], []
    for each in pairs:
        billed, rate = each.billed, each.billed.tax_rate
        agreed = each.shares[0].ordered.tax_rate if each.shares else highest
        # What is not on the order may well be exempt, so there only a higher rate is unlike the order's.
        if (
            rate is not None
            and agreed is not None
            and billed.amount
            and rate != agreed
            and (each.shares or rate > agreed)
        ):
            yield Difference(
                kind=FindingKind.TAX,
                amount=abs(billed.amount * (rate - agreed) / 100),
                text=f"{billed.name} is taxed at {figure(rate)}%; {source} {figure(agreed)}%.",
                billed=billed,
            )
        if rate is None and document.syntax == "pdf" and own_rates and not (billed.line or each.shares):
            # Pages print no rate beside a charge or a discount on the whole bill. It bears that of some of the lines.
            extremes = [(billed.amount, ZERO), (billed.amount, max(*own_rates, agreed or ZERO))]
            least.append(extremes[billed.amount < 0])
            most.append(extremes[billed.amount >= 0])
            continue
        assumed = (agreed or ZERO) if rate is None else rate
        most.append((billed.amount, assumed))
        least.append((billed.amount, ZERO if rate is None and not each.shares else assumed))
    stated = sums.tax_total(document, [each.billed for each in pairs])
    low, high = sorted((sums.tax_on(least, currency), sums.tax_on(most, currency)))
    expected = min(max(stated, low), high)
    if document.lines and abs(stated - expected) > minor_unit(currency) * len(document.lines):
        text = f"Tax is stated as {written(stated, currency)}; the lines come to {written(expected, currency)}."
        if not (own_rates or expected):
            text += " No line has a tax rate."
        yield Difference(kind=FindingKind.TAX, amount=abs(stated - expected), text=text)


def payment_terms(document: ParsedInvoice, orders: Sequence[OrderFacts]) -> Iterator[Found]:
    stated = document.payment_terms
    unlike = [order for order in orders if key(order.terms) and key(stated) and key(order.terms) != key(stated)]
    if unlike:
        text = f"The payment terms are “{stated}”; order {unlike[0].number} says “{unlike[0].terms}”."
        yield Found(kind=FindingKind.TERMS, detail=stated, text=text)


def _price_is_higher(each: Pair, share: Share) -> bool:
    line = each.billed.line
    if line is None or line.unit_price is None or line.quantity != share.quantity:
        return False
    return line.unit_price / line.base_quantity > share.ordered.unit_price


def _price_at_stake(share: Share) -> Decimal:
    """No more than the order's, since the price finding already holds what is above it."""
    return max(min(share.amount / share.quantity, share.ordered.unit_price), ZERO) if share.quantity else ZERO


def _tolerated(parts: Sequence[Difference], amount: Decimal, vendor: VendorFacts, currency: str) -> bool:
    percents = [part.percent for part in parts if part.percent is not None]
    if len(percents) < len(parts) or (vendor.tolerance_percent is None and vendor.tolerance_amount is None):
        return False
    amount += total(part.earlier for part in parts)
    return (vendor.tolerance_percent is None or max(percents) <= vendor.tolerance_percent) and (
        vendor.tolerance_amount is None or (currency == vendor.currency and amount <= vendor.tolerance_amount)
    )
