"""Stage one: everything that can be found without memory."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from decimal import Decimal

from invoices.documents.codes import PREPAYMENT
from invoices.documents.parsed import ParsedInvoice
from invoices.rules import differences, practice, standing, sums
from invoices.rules.billed import Billed, billed_things
from invoices.rules.differences import Difference
from invoices.rules.duplicates import differs, repeats, repeats_orderless, same_number
from invoices.rules.facts import Agreed, BuyerFacts, Comparison, DocumentFacts, Found, OrderFacts, VendorFacts
from invoices.rules.limits import Exchange, automatic_excess
from invoices.rules.money import ZERO, total, trimmed, written
from invoices.rules.pairing import Pair, Share, by_order_line, fitting_order, pair
from invoices.rules.practice import Practice
from invoices.rules.vocabulary import FindingKind

_VOID = ("rejected", "replaced")


@dataclass(frozen=True, kw_only=True)
class Books:
    """What the database holds that bears on one document."""

    vendor: VendorFacts | None
    automatic_limit: Decimal
    named_orders: Sequence[OrderFacts] = ()
    unknown_refs: Sequence[str] = ()
    open_orders: Sequence[OrderFacts] = ()  # needed only where no known order is named
    former_order_id: int | None = None
    earlier: Sequence[DocumentFacts] = ()  # the same file; this vendor's or a twin's with a like number, date or total
    sha256: str = ""
    credited: DocumentFacts | None = None  # a credit note's original
    credited_before: Decimal = ZERO
    open_prepayments: Decimal = ZERO  # on the named orders, and not yet deducted by another invoice
    exchange: Exchange | None = None  # only for a bill in a foreign currency
    hotel: BuyerFacts | None = None  # once its legal name or tax ID is set
    replaces: DocumentFacts | None = None  # what a correction, once approved, takes the place of
    corrected_by: DocumentFacts | None = None  # a correction that names this bill
    received_at: datetime | None = None
    alteration: str = ""  # how it has been edited away from its file
    self_received: frozenset[int] = frozenset()  # order lines with a receipt from a clerk who also entered this bill
    practice: Practice | None = None  # only for a vendor that bills without orders


@dataclass(frozen=True, kw_only=True)
class Match:
    found: Sequence[Found]
    orders: Sequence[OrderFacts]
    governing_date: date
    allocations: Sequence[Share]
    comparisons: Sequence[Comparison]
    repeated: Sequence[tuple[DocumentFacts, str]]  # each with what it has in common with this one
    corrects: DocumentFacts | None = None  # what it replaces, or the rejected bill that it comes back for
    practice: Practice | None = None  # what stood in for an order


def is_prepayment(document: ParsedInvoice) -> bool:
    return document.type_code == PREPAYMENT and not document.is_credit


def match(document: ParsedInvoice, books: Books) -> Match:
    """The document needs its date and currency, and a credit's figures must be positive."""
    assert document.issue_date is not None
    things = billed_things(document)
    orders = list(books.named_orders)
    if not orders and (fit := fitting_order(things, books.open_orders, books.former_order_id)):
        orders = [fit]
    bills_goods = not document.is_credit and not is_prepayment(document)
    pairs = pair(things, () if is_prepayment(document) else orders, credit=document.is_credit)
    found: list[Found] = []
    parts: list[Difference] = []
    checked = None
    if books.vendor and bills_goods and books.practice and not orders:
        checked = practice.check(document, things, books.practice, books.vendor)
        parts, found = [*checked.parts], [*checked.found]
    elif books.vendor and bills_goods:
        parts = _line_differences(document, pairs, orders)
        found += _against_orders(document, books, pairs, orders)
        found += differences.summed(parts, books.vendor, document.currency)
    elif books.vendor and not orders and not document.is_credit:
        found.append(_no_order(document, things))
    repeated, corrects = _repeated(document, books, orders)
    found += _holds(document, books, things, orders, repeated)
    found += _doubts(document, books, pairs, orders, corrects)
    if gaps := [*sums.gaps(document, things), *_ledger_gaps(document, books, pairs)]:
        text = differences.sentences([sentence for _, sentence in gaps])
        found.append(Found(kind=FindingKind.ARITHMETIC, amount=total(gap for gap, _ in gaps), text=text))
    shares = by_order_line(pairs)
    return Match(
        found=found,
        orders=orders,
        governing_date=max([document.issue_date, *(order.order_date for order in orders)]),
        allocations=[_released(share) for share in shares] if document.is_credit else shares,
        comparisons=_comparisons(pairs, parts, checked.agreed if checked else (), checked=bool(orders) and bills_goods),
        repeated=repeated,
        corrects=corrects,
        practice=books.practice if checked else None,
    )


def _line_differences(document: ParsedInvoice, pairs: Sequence[Pair], orders: Sequence[OrderFacts]) -> list[Difference]:
    comparable = all(order.currency == document.currency for order in orders)
    return [
        *(differences.prices(pairs, document.currency) if comparable else ()),
        *differences.quantities(pairs),
        *differences.taxes(document, pairs, orders),
        *differences.receipts(pairs),
    ]


def _against_orders(
    document: ParsedInvoice, books: Books, pairs: Sequence[Pair], orders: Sequence[OrderFacts]
) -> Iterator[Found]:
    strays = [each.billed for each in pairs if not each.shares]
    if not orders:
        yield _no_order(document, strays)
        # The whole bill is one finding, but a charge that a term goes against must not hide in it.
        yield from differences.unordered(strays, document.currency, minor=True)
        return
    if books.unknown_refs or not books.named_orders:
        named = f"names the unknown order {', '.join(books.unknown_refs)}" if books.unknown_refs else "names no order"
        text = f"It {named}; its lines fit {', '.join(order.number for order in orders)}."
        yield Found(kind=FindingKind.ORDER_REFERENCE, text=text)
    yield from differences.unordered(strays, document.currency)
    yield from differences.payment_terms(document, orders)


def _no_order(document: ParsedInvoice, things: Sequence[Billed]) -> Found:
    named = ", ".join(document.order_refs)
    start = f"This vendor has no order {named}" if named else "It names no order"
    text = f"{start}, and no single open order fits its lines."
    return Found(kind=FindingKind.NO_ORDER, amount=sums.net_total(document, things), text=text)


def _repeated(
    document: ParsedInvoice, books: Books, orders: Sequence[OrderFacts]
) -> tuple[list[tuple[DocumentFacts, str]], DocumentFacts | None]:
    """The documents that it repeats, and the one that it corrects."""
    assert document.issue_date is not None
    this = DocumentFacts(
        id=0,
        number=document.number,
        issue_date=document.issue_date,
        total=document.total or ZERO,
        currency=document.currency,
        status="",
        order_id=orders[0].id if orders else None,
        order_ref=", ".join(document.order_refs),
        sha256=books.sha256,
        iban=next(iter(document.accounts), ""),
    )
    replaced = books.replaces.id if books.replaces else None
    orderless = books.vendor is not None and not books.vendor.needs_order
    alike = []
    for earlier in books.earlier:
        likeness = repeats(this, earlier)
        if not likeness and orderless and earlier.id != replaced:
            likeness = repeats_orderless(this, earlier)
        if likeness:
            alike.append((earlier, likeness))
    corrected = [
        earlier
        for earlier, _ in alike
        if differs(this, earlier) and not earlier.other_vendor
        if earlier.id == replaced or (earlier.status in _VOID and same_number(this.number, earlier.number))
    ]
    return [each for each in alike if each[0] not in corrected], books.replaces or next(reversed(corrected), None)


def _holds(
    document: ParsedInvoice,
    books: Books,
    things: Sequence[Billed],
    orders: Sequence[OrderFacts],
    repeated: Sequence[tuple[DocumentFacts, str]],
) -> Iterator[Found]:
    net, currency, vendor = sums.net_total(document, things), document.currency, books.vendor

    def hold(kind: FindingKind, text: str) -> Found:
        return Found(kind=kind, amount=net, text=text)

    if document.unconfirmed:
        yield hold(FindingKind.UNCONFIRMED, "The figures were read from the page, and nobody has confirmed them.")
    if repeated:
        earlier, likeness = repeated[0]
        whose = f", filed under {earlier.other_vendor}" if earlier.other_vendor else ""
        yield hold(FindingKind.DUPLICATE, f"It repeats {earlier.number} of {earlier.issue_date}{whose}: {likeness}.")
    if vendor is None:
        name = f"“{document.seller_name}”" if document.seller_name else "The sender"
        yield hold(FindingKind.UNKNOWN_VENDOR, f"{name} is not a known vendor.")
    else:
        if doubts := " ".join(standing.payee_doubts(document, vendor)):
            yield hold(FindingKind.BANK_CHANGE, doubts)
        expected = {order.currency for order in orders} or {vendor.currency}
        if others := sorted(expected - {currency}):
            whose = "the order is" if orders else "this vendor bills"
            yield hold(FindingKind.CURRENCY, f"It is in {currency}; {whose} in {others[0]}.")
    larger = max(document.total or ZERO, sums.payable(document) if document.payable is None else document.payable)
    if not document.is_credit and (over := automatic_excess(larger, currency, books.automatic_limit, books.exchange)):
        yield hold(FindingKind.OVER_LIMIT, over)


def _doubts(
    document: ParsedInvoice,
    books: Books,
    pairs: Sequence[Pair],
    orders: Sequence[OrderFacts],
    corrects: DocumentFacts | None,
) -> Iterator[Found]:
    """The holds on what is not known to be an ordinary bill, to this hotel, on records that someone stands behind."""
    net = sums.net_total(document, [each.billed for each in pairs])
    for kind, sentences in (
        (FindingKind.DOCUMENT_TYPE, [*standing.type_doubts(document), *_kinship(document, books, corrects)]),
        (FindingKind.WRONG_BUYER, [*standing.buyer_doubts(document, books.hotel)]),
        (FindingKind.SECOND_PERSON, [*_unseen(document, books, pairs, orders)]),
    ):
        if sentences:
            yield Found(kind=kind, amount=net, text=" ".join(sentences))


def _kinship(document: ParsedInvoice, books: Books, corrects: DocumentFacts | None) -> Iterator[str]:
    if corrects:
        first = f"{corrects.number} of {corrects.issue_date} ({written(corrects.total, corrects.currency)})"
        if corrects.status in _VOID:
            yield f"It corrects {first}, which was {corrects.status}."
        else:
            yield f"Once approved, it replaces {first}."
    elif document.original_invoice and not document.is_credit:
        yield f"It names the earlier invoice {document.original_invoice}. Once approved, it is paid as well as that."
    if later := books.corrected_by:
        yield f"The vendor has corrected it with {later.number} of {later.issue_date}."


def _unseen(
    document: ParsedInvoice, books: Books, pairs: Sequence[Pair], orders: Sequence[OrderFacts]
) -> Iterator[str]:
    if books.alteration:
        yield f"It no longer says what its file says. {books.alteration}"
    if document.is_credit:
        return
    for order in orders:
        if order.widened and not order.widened.confirmed:
            yield f"A clerk entered or widened order {order.number}, and no approver has confirmed it."
        elif order.widened and books.received_at and order.widened.at > books.received_at:
            yield f"A clerk entered or widened order {order.number} after this bill came."
    if any(share.ordered.id in books.self_received for each in pairs for share in each.shares):
        yield "The clerk who entered this bill also recorded its goods as received."


def _ledger_gaps(document: ParsedInvoice, books: Books, pairs: Sequence[Pair]) -> Iterator[sums.Gap]:
    """Sums that disagree with the vendor's other documents."""
    currency = document.currency
    if document.is_credit:
        if books.credited and (over := books.credited_before + (document.total or ZERO) - books.credited.total) > 0:
            yield over, f"The credits against {books.credited.number} exceed its total by {written(over, currency)}."
    elif not is_prepayment(document) and (undeducted := books.open_prepayments - (document.prepaid or ZERO)) > 0:
        billed_now = {share.ordered.id: share.quantity for share in by_order_line(pairs)}
        still_to_bill = total(
            max(line.left - billed_now.get(line.id, ZERO), ZERO) * line.unit_price * (1 + (line.tax_rate or ZERO) / 100)
            for order in books.named_orders
            for line in order.lines
        )
        # A later invoice may deduct it, but only while enough of the order is left.
        if undeducted > still_to_bill:
            yield undeducted, f"{written(undeducted, currency)} was billed in advance and is not deducted."


def _released(share: Share) -> Share:
    """What a credit gives back to the order. A rebate on the price frees only its worth in goods."""
    line, quantity = share.ordered, share.quantity
    price = min(line.unit_price, line.lowest_billed_price or line.unit_price)
    if price > 0 and quantity * price - share.amount > Decimal("0.01"):
        quantity = trimmed(share.amount / price)
    return replace(share, quantity=-quantity, amount=-share.amount)


def _comparisons(
    pairs: Sequence[Pair], parts: Sequence[Difference], agreed: Sequence[Agreed | None], *, checked: bool
) -> list[Comparison]:
    marks: dict[tuple[str, int], list[FindingKind]] = {}
    for part in parts:
        place = ("ordered", part.ordered.id) if part.ordered else ("billed", id(part.billed))
        marks.setdefault(place, []).append(part.kind)
    rows = []
    for each, price in zip(pairs, agreed or [None] * len(pairs), strict=True):
        billed, line = each.billed, each.billed.line
        kinds = [
            *marks.get(("billed", id(billed)), ()),
            *(kind for share in each.shares for kind in marks.get(("ordered", share.ordered.id), ())),
        ]
        if checked and not each.shares and billed.amount > 0:
            kinds.append(FindingKind.FREIGHT if billed.freight else FindingKind.EXTRA_CHARGE)
        row = Comparison(
            description=billed.name,
            amount=billed.amount,
            tax_rate=billed.tax_rate,
            ordered=each.shares[0].ordered if each.shares else None,
            differences=tuple(dict.fromkeys(kinds)),
            agreed=price,
        )
        if line:
            row = replace(
                row,
                item=line.item,
                quantity=line.quantity,
                unit=line.unit,
                unit_price=line.unit_price,
                base_quantity=line.base_quantity,
            )
        rows.append(row)
    return rows
