"""Gathers the facts that matching needs. Every lookup starts from an index, so none grows with the ledger."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

from django.db.models import Q, Sum

from invoices.documents import ParsedInvoice
from invoices.models import Allocation, Invoice, InvoiceType, Order, Receipt
from invoices.rules.facts import DocumentFacts, OrderFacts, VendorFacts
from invoices.rules.match import Books
from invoices.rules.money import ZERO
from invoices.selectors import kin
from invoices.selectors.controls import exchange_for
from invoices.selectors.orders import named_orders, open_orders, order_facts
from invoices.selectors.practice import practice_for
from invoices.selectors.vendors import currency_of


def books_for(document: ParsedInvoice, invoice: Invoice, limit: Decimal) -> Books:
    """`invoice` is the document's own row."""
    own_id, vendor = invoice.id, invoice.vendor
    sha256 = invoice.original.sha256 if invoice.original else ""
    books = Books(
        vendor=None,
        automatic_limit=limit,
        exchange=exchange_for(document.currency),
        sha256=sha256,
        received_at=invoice.received_at,
        alteration=invoice.alteration,
    )
    if vendor is None:
        return replace(books, earlier=kin.earlier(document, invoice, (), sha256))
    others = kin.others_than(invoice).filter(vendor=vendor)
    orders, unknown = named_orders(vendor, document.order_refs, without_invoice=own_id)
    credited, replaces = kin.credited(document, invoice), kin.replaced_by(document, invoice)
    if (original := credited or replaces) and not orders:
        billed = Order.objects.filter(lines__allocations__invoice_id=original.id)
        orders = order_facts(billed, without_invoice=own_id)
    if replaces:
        orders, others = _freed_of(replaces, orders), others.exclude(id=replaces.id)
    # A daily bill that names no order must not use up the one that was placed for a banquet.
    seeks_order = not orders and not document.is_credit and (vendor.needs_order or bool(unknown))
    unbilled = open_orders(vendor, without_invoice=own_id) if seeks_order else []
    by_practice = not (vendor.needs_order or orders or document.is_credit)
    books = replace(
        books,
        vendor=VendorFacts(
            id=vendor.id,
            name=vendor.name,
            names=(vendor.name, *vendor.aliases),
            currency=currency_of(vendor),
            iban=vendor.iban,
            iban_confirmed=vendor.iban_confirmed,
            other_ibans=tuple(vendor.accounts[bool(vendor.iban) :]),
            needs_order=vendor.needs_order,
            tolerance_percent=vendor.tolerance_percent,
            tolerance_amount=vendor.tolerance_amount,
        ),
        named_orders=orders,
        unknown_refs=unknown,
        open_orders=unbilled,
        former_order_id=invoice.order_id,
        earlier=kin.earlier(document, invoice, orders, sha256),
        replaces=replaces,
        corrected_by=kin.correction_of(document, invoice),
        open_prepayments=_open_prepayments(orders, others),
        self_received=_self_received(invoice, [*orders, *unbilled]),
        practice=practice_for(document, vendor, own_id) if by_practice else None,
    )
    if credited:
        before = others.counted().filter(credits_id=credited.id).aggregate(sum=Sum("total"))["sum"]
        books = replace(books, credited=credited, credited_before=before or ZERO)
    return books


def _freed_of(original: DocumentFacts, orders: Sequence[OrderFacts]) -> list[OrderFacts]:
    """The orders as they will be once a correction has replaced this bill."""
    counted = Allocation.objects.filter(invoice__in=Invoice.objects.counted().filter(id=original.id), quantity__gt=0)
    freed = dict(counted.values_list("order_line", "quantity"))
    return [
        replace(
            order, lines=tuple(replace(one, billed=max(one.billed - freed.get(one.id, 0), ZERO)) for one in order.lines)
        )
        for order in orders
    ]


def _self_received(invoice: Invoice, orders: Sequence[OrderFacts]) -> frozenset[int]:
    lines = [line.id for order in orders for line in order.lines if line.needs_receipt and line.received]
    if not lines or not invoice.id:
        return frozenset()
    hands = Q(clerk=invoice.entered_by_id or 0) | Q(clerk__in=invoice.editors.all())
    return frozenset(Receipt.objects.filter(hands, order_line__in=lines).values_list("order_line", flat=True))


def _open_prepayments(orders: Sequence[OrderFacts], others: Any) -> Decimal:
    on_orders = others.counted().filter(order__in=[order.id for order in orders], type=InvoiceType.INVOICE)
    sums = on_orders.aggregate(advanced=Sum("total", filter=Q(is_prepayment=True)), deducted=Sum("prepaid"))
    return max(sums["advanced"] - sums["deducted"], ZERO) if sums["advanced"] else ZERO
