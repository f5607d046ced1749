"""Gathers the facts that matching needs. Every lookup starts from an index, so none grows with the ledger."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

from django.db.models import Q, QuerySet, Sum

from invoices.documents import ParsedInvoice
from invoices.models import Invoice, InvoiceType, Order, Source, Status
from invoices.rules.facts import DocumentFacts, OrderFacts, VendorFacts
from invoices.rules.keys import number_cores, number_keys
from invoices.rules.match import Books
from invoices.rules.money import ZERO
from invoices.selectors.orders import named_orders, open_orders, order_facts
from invoices.selectors.vendors import currency_of

_FIELDS = ("id", "number", "issue_date", "total", "currency", "status", "order_id", "order_ref", "original__sha256")


def books_for(document: ParsedInvoice, invoice: Invoice, limit: Decimal) -> Books:
    """`invoice` is the document's own row."""
    own_id, vendor = invoice.id, invoice.vendor
    sha256 = invoice.original.sha256 if invoice.original else ""
    if vendor is None:
        namesakes = Invoice.objects.filter(vendor=None, vendor_name__iexact=document.seller_name)
        earlier = _earlier(document, namesakes.exclude(id=own_id or 0), own_id, (), sha256)
        return Books(vendor=None, automatic_limit=limit, earlier=earlier, sha256=sha256)
    others = Invoice.objects.filter(vendor=vendor).exclude(id=own_id or 0)
    orders, unknown = named_orders(vendor, document.order_refs, without_invoice=own_id)
    credited = _credited(document, others)
    if credited and not orders:
        billed = Order.objects.filter(lines__allocations__invoice_id=credited.id)
        orders = order_facts(billed, without_invoice=own_id)
    unbilled = [] if orders or document.is_credit else open_orders(vendor, without_invoice=own_id)
    books = Books(
        vendor=VendorFacts(
            id=vendor.id,
            name=vendor.name,
            currency=currency_of(vendor),
            iban=vendor.iban,
            tolerance_percent=vendor.tolerance_percent,
            tolerance_amount=vendor.tolerance_amount,
        ),
        automatic_limit=limit,
        named_orders=orders,
        unknown_refs=unknown,
        open_orders=unbilled,
        former_order_id=invoice.order_id,
        earlier=_earlier(document, others, own_id, orders, sha256),
        sha256=sha256,
        open_prepayments=_open_prepayments(orders, others),
    )
    if credited:
        before = others.counted().filter(credits_id=credited.id).aggregate(sum=Sum("total"))["sum"]
        books = replace(books, credited=credited, credited_before=before or ZERO)
    return books


def _numbered(number: str) -> Q:
    parted, joined = number_cores(number)
    return Q(core_parted=parted) | Q(core_joined=joined) if parted else Q(id__in=[])


def _earlier(
    document: ParsedInvoice, others: QuerySet[Invoice], own_id: int | None, orders: Sequence[OrderFacts], sha256: str
) -> list[DocumentFacts]:
    """Candidates for the duplicate rule. What is already paid counts as earlier, whenever it was entered."""
    alike = others.filter(type=InvoiceType.CREDIT_NOTE if document.is_credit else InvoiceType.INVOICE)
    if own_id:
        alike = alike.filter(Q(id__lt=own_id) | Q(status=Status.APPROVED) | Q(source=Source.HISTORY))
    same_day = Q(issue_date=document.issue_date, total=document.total or ZERO) & ~Q(order=None, order_ref="")
    if orders:
        same_day &= Q(order__in=[order.id for order in orders]) | Q(order=None)
    rows: QuerySet[Any, Any] = alike.filter(_numbered(document.number)).values_list(*_FIELDS)
    rows = rows.union(*(alike.filter(q).values_list(*_FIELDS) for q in (same_day, Q(original__sha256=sha256))))
    return sorted(map(_facts, rows), key=lambda facts: facts.id)


def _credited(document: ParsedInvoice, others: QuerySet[Invoice]) -> DocumentFacts | None:
    if not (document.is_credit and document.original_invoice):
        return None
    rows = others.filter(_numbered(document.original_invoice), type=InvoiceType.INVOICE)
    best_first = rows.order_by("is_duplicate", "-issue_date").values_list(*_FIELDS)
    wanted = set(enumerate(number_keys(document.original_invoice)))
    return next(
        (facts for facts in map(_facts, best_first) if wanted & set(enumerate(number_keys(facts.number)))), None
    )


def _open_prepayments(orders: Sequence[OrderFacts], others: Any) -> Decimal:
    on_orders = others.counted().filter(order__in=[order.id for order in orders], type=InvoiceType.INVOICE)
    sums = on_orders.aggregate(advanced=Sum("total", filter=Q(is_prepayment=True)), deducted=Sum("prepaid"))
    return max(sums["advanced"] - sums["deducted"], ZERO) if sums["advanced"] else ZERO


def _facts(row: tuple[Any, ...]) -> DocumentFacts:
    values = dict(zip(_FIELDS, row, strict=True))
    return DocumentFacts(sha256=values.pop("original__sha256") or "", **values)
