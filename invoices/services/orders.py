"""Purchase orders and goods receipts."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Q

from core import audit
from core.access import require
from core.editing import apply_changes
from core.errors import Conflict, Refusal
from core.models import User
from invoices.models import FindingKind, Order, OrderLine, Receipt
from invoices.rules.keys import key
from invoices.services.locking import existing, lock_vendors
from invoices.services.reviews import request_reviews
from invoices.services.vouching import clerk_of, watching


@transaction.atomic
def save_order(
    *,
    order_id: int | None = None,
    values: Mapping[str, Any],
    lines: Sequence[Mapping[str, Any]] = (),
    actor: User | None,
    now: datetime,
) -> Order:
    """Add or change an order. A line changes the one with its `line` number, or is added; none is ever removed."""
    require(actor, "invoices.change_order" if order_id else "invoices.add_order")
    order = existing(Order.objects.all(), order_id) if order_id else Order()
    vendor_id = values["vendor"].id if values.get("vendor") else order.vendor_id
    lock_vendors([order.vendor_id, vendor_id])
    if order_id:
        order.refresh_from_db()
        if vendor_id != order.vendor_id and is_billed(order):
            raise Conflict(f"Order {order} has invoices, so its vendor cannot change.", code="billed")
    elif not lines:
        raise Refusal("An order needs at least one line.", code="invalid")
    order.number_key = key(values.get("number", order.number))
    this = Order.objects.filter(Q(id=order_id) if order_id else Q(number=values.get("number", "")))
    with watching(this, actor=actor, now=now):
        changed = {name: getattr(value, "pk", value) for name, value in apply_changes(order, values).items()}
        known = {line.line: line for line in order.lines.all()}
        for cells in lines:
            number = str(cells.get("line") or next_line_number(known))
            line = known.setdefault(number, OrderLine(order=order))
            if news := apply_changes(line, {**cells, "line": number}):
                changed[f"line {number}"] = {name: getattr(value, "pk", value) for name, value in news.items()}
    order.refresh_from_db()
    audit.record("order.changed" if order_id else "order.added", order, actor=actor, now=now, **changed)
    review_for_orders([order], now=now)
    return order


@transaction.atomic
def confirm_orders(
    *, order_ids: Collection[int], seen_at: datetime | None = None, actor: User | None, now: datetime
) -> list[Order]:
    """Stand behind what clerks entered, so that autopilot may rely on it. Returns those that were waiting.

    `seen_at` is when the person looked: an order that has been widened since must be looked at again.
    """
    require(actor, "invoices.decide_invoice")
    waiting = Order.objects.filter(id__in=order_ids, confirmed=False)
    vendors = lock_vendors(waiting.values_list("vendor_id", flat=True))
    orders = list(waiting.filter(vendor__in=vendors))
    for order in orders:
        if seen_at and order.widened_at and order.widened_at > seen_at:
            raise Conflict(f"Order {order} has changed since you opened the page. Look at it again.", code="changed")
        audit.record("order.confirmed", order, actor=actor, now=now)
    Order.objects.filter(id__in=[order.id for order in orders]).update(confirmed=True)
    review_for_orders(orders, now=now)
    return orders


@transaction.atomic
def save_receipt(
    *, receipt_id: int | None = None, values: Mapping[str, Any], actor: User | None, now: datetime
) -> Receipt:
    require(actor, "invoices.change_receipt" if receipt_id else "invoices.add_receipt")
    receipt = existing(Receipt.objects.all(), receipt_id) if receipt_id else Receipt()
    lines = [line for line in (receipt.order_line if receipt_id else None, values.get("order_line")) if line]
    lock_vendors(line.order.vendor_id for line in lines)
    if receipt_id:
        receipt.refresh_from_db()
    if any(getattr(receipt, name, None) != value for name, value in values.items()):
        receipt.clerk = clerk_of(actor)
    apply_changes(receipt, values)
    facts = {"order_line": receipt.order_line_id, "quantity": receipt.quantity}
    audit.record("receipt.changed" if receipt_id else "receipt.added", receipt, actor=actor, now=now, **facts)
    review_for_receipts([line.id for line in lines], now=now)
    return receipt


def is_billed(order: Order) -> bool:
    return order.invoices.exists() or order.lines.filter(allocations__isnull=False).exists()


def next_line_number(taken: Iterable[str]) -> int:
    return max((int(number) for number in taken if number.isdecimal()), default=0) + 1


def review_for_orders(orders: Sequence[Order], *, now: datetime) -> None:
    """The waiting invoices that bill these orders, or that are still looking for theirs or for a line."""
    ids = [order.id for order in orders]
    adrift = [FindingKind.NO_ORDER, FindingKind.ORDER_REFERENCE, FindingKind.EXTRA_CHARGE]
    bearing = Q(order__in=ids) | Q(allocations__order_line__order__in=ids) | Q(findings__kind__in=adrift)
    request_reviews(Q(vendor__in={order.vendor_id for order in orders}) & bearing, now=now)


def review_for_receipts(order_line_ids: Iterable[int], *, now: datetime) -> None:
    request_reviews(Q(allocations__order_line__in=list(order_line_ids)), now=now)
