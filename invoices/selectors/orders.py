import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import groupby
from typing import Any

from django.db.models import F, Min, OuterRef, Q, QuerySet, Subquery, Sum, Value
from django.db.models.functions import Coalesce, Greatest

from core.compiled import Among, compiled
from invoices.models import Allocation, Order, OrderLine, Receipt, Status, Vendor
from invoices.models.fields import Figure
from invoices.models.invoices import VOID
from invoices.rules.facts import OrderFacts, OrderLineFacts, Widening
from invoices.rules.keys import key
from invoices.selectors.vendors import currency_of

_NOTHING = Value(Decimal(0), Figure())
_BETWEEN_REFS = re.compile(r"[,;&+|\n]|\s/\s|\s(?:and|und|et|ve|и)\s", re.IGNORECASE)


def with_balances(lines: QuerySet[OrderLine], *, without_invoice: int | None = None) -> QuerySet[Any]:
    """Adds `billed`, `received` and `lowest_billed_price`. Void invoices and duplicates bill nothing.

    A waiting bill already takes its share, but a credit gives nothing back until it is approved.
    """
    counted = (
        Allocation.objects.filter(order_line=OuterRef("pk"), invoice__is_duplicate=False)
        .filter(Q(quantity__gt=0) | Q(invoice__status=Status.APPROVED))
        .exclude(invoice__status__in=VOID)
        .exclude(invoice_id=without_invoice or 0)
        .values("order_line")
    )
    receipts = Receipt.objects.filter(order_line=OuterRef("pk")).values("order_line")
    billed = Coalesce(Subquery(counted.annotate(sum=Sum("quantity")).values("sum")), _NOTHING)
    return lines.annotate(
        billed=Greatest(F("billed_quantity") + billed, _NOTHING, output_field=Figure()),
        received=Coalesce(Subquery(receipts.annotate(sum=Sum("quantity")).values("sum")), _NOTHING),
        lowest_billed_price=Subquery(counted.annotate(low=Min("unit_price", filter=Q(quantity__gt=0))).values("low")),
    )


def order_facts(orders: QuerySet[Order], *, without_invoice: int | None = None) -> list[OrderFacts]:
    """The orders with their lines and balances, in one query."""
    return _by_order(_in_turn(OrderLine.objects.filter(order__in=orders), without_invoice))


def _in_turn(lines: QuerySet[OrderLine], without_invoice: int | None) -> QuerySet[OrderLine]:
    lines = lines.select_related("order__vendor").order_by("order_id", "id")
    return with_balances(lines, without_invoice=without_invoice)


@compiled
def _lines_of_numbered(vendor_id: int, keys: list[str], without_invoice: int) -> QuerySet[OrderLine]:
    return _in_turn(
        OrderLine.objects.filter(Among("order__number_key", keys), order__vendor=vendor_id), without_invoice
    )


def _by_order(lines: Iterable[OrderLine]) -> list[OrderFacts]:
    return [
        OrderFacts(
            id=order.id,
            number=order.number,
            order_date=order.order_date,
            currency=order.currency or currency_of(order.vendor),
            terms=order.terms,
            lines=tuple(_line_facts(line) for line in group),
            vendor_id=order.vendor_id,
            widened=Widening(at=order.widened_at, confirmed=order.confirmed) if order.widened_at else None,
        )
        for order, group in groupby(lines, lambda line: line.order)
    ]


def named_orders(
    vendor: Vendor, refs: Sequence[str], *, without_invoice: int | None = None
) -> tuple[list[OrderFacts], list[str]]:
    """This vendor's orders that the references name, and the references that name none. One may hold a list."""
    if not refs:
        return [], []
    readings = {ref: ([ref], _BETWEEN_REFS.split(ref), re.split(r"[\s/,;]+", ref)) for ref in refs}
    keys = {key(part) for each in readings.values() for parts in each for part in parts}
    known = _by_order(_lines_of_numbered(vendor.id, list(keys), without_invoice or 0))
    by_name = {key(order.number): order for order in known} | {order.number: order for order in known}
    found: dict[int, OrderFacts] = {}
    unknown = []
    for ref, each in readings.items():
        tries = ([order for part in parts if (order := by_name.get(part) or by_name.get(key(part)))] for parts in each)
        if hits := next(filter(None, tries), None):
            found |= {order.id: order for order in hits}
        else:
            unknown.append(ref)
    return list(found.values()), unknown


def open_orders(vendor: Vendor, *, without_invoice: int | None = None) -> list[OrderFacts]:
    """Those that are not closed and have something left to bill."""
    lines = OrderLine.objects.filter(order__vendor=vendor, order__status=Order.Status.OPEN)
    unbilled = with_balances(lines, without_invoice=without_invoice).filter(quantity__gt=F("billed"))
    return order_facts(Order.objects.filter(id__in=unbilled.values("order_id")), without_invoice=without_invoice)


def unconfirmed_orders() -> QuerySet[Order]:
    """The open ones that a clerk entered or widened, and that no approver has confirmed since."""
    waiting = Order.objects.filter(confirmed=False, status=Order.Status.OPEN)
    return waiting.select_related("vendor", "widened_by").order_by("id")


def _line_facts(line: Any) -> OrderLineFacts:
    return OrderLineFacts(
        id=line.id,
        order_id=line.order_id,
        order=line.order.number,
        line=line.line,
        item=line.item,
        description=line.description,
        quantity=line.quantity,
        unit=line.unit,
        unit_price=line.unit_price / line.price_base,
        pack_size=line.pack_size,
        tax_rate=line.tax_rate,
        needs_receipt=line.needs_receipt,
        closed=line.order.status == Order.Status.CLOSED,
        billed=line.billed,
        billed_before=line.billed_quantity,
        lowest_billed_price=line.lowest_billed_price,
        received=line.received,
    )
