from collections.abc import Collection
from decimal import Decimal
from typing import Any, NamedTuple

from django.db.models import F, QuerySet, Sum
from django.http import HttpResponse
from django.utils import timezone

from core.tables.writer import Value, table_response
from invoices.models import ExportBatch, ExportLine, Invoice, Source, Status, Vendor
from invoices.rules.money import ZERO
from invoices.selectors.holdbacks import holdbacks

COLUMNS = [
    *("batch", "id", "vendor", "vendor_name", "type", "invoice", "date", "due_date", "order", "currency"),
    *("total", "tax_total", "prepaid", "to_pay", "transfer", "iban", "approved_by", "approved_on", "note"),
    "set_off",
]


class Balance(NamedTuple):
    vendor: Vendor
    currency: str
    amount: Decimal


def unexported() -> QuerySet[Invoice]:
    """Approved and in no batch, soonest due first."""
    approved = Invoice.objects.live().approved().filter(batch=None)
    return approved.order_by(F("due_date").asc(nulls_last=True), "id")


def ready() -> QuerySet[Invoice]:
    """Those of them that nothing holds back."""
    return unexported().exclude(id__in=holdbacks(unexported()))


def held_back() -> QuerySet[Invoice]:
    """Those that something learnt since their approval holds back."""
    return unexported().filter(id__in=holdbacks(unexported()))


def with_reasons() -> list[Any]:
    """The same, each with its `reason`."""
    reasons = holdbacks(unexported())
    invoices: list[Any] = list(unexported().filter(id__in=reasons).select_related("vendor").defer("document"))
    for invoice in invoices:
        invoice.reason = reasons[invoice.pk]
    return invoices


def carried_credit(vendor_ids: Collection[int] | None = None) -> dict[tuple[int, str], Decimal]:
    """By vendor and currency, the exported credit that no bill has used up yet."""
    lines = ExportLine.objects.exclude(set_off=0)
    if vendor_ids is not None:
        lines = lines.filter(invoice__vendor__in=vendor_ids)
    sums = lines.values_list("invoice__vendor", "invoice__currency").annotate(used=Sum("set_off")).order_by()
    return {(vendor_id, currency): -used for vendor_id, currency, used in sums if used < 0}


def credit_balances() -> list[Balance]:
    carried = carried_credit()
    vendors = Vendor.objects.in_bulk({vendor_id for vendor_id, _ in carried})
    return [Balance(vendors[pk], currency, amount) for (pk, currency), amount in sorted(carried.items())]


def paid_on_originals(correction: Invoice) -> Decimal:
    """What has gone out for the bills that this one replaces, in money or in credit."""
    paid, original = ZERO, correction.corrects
    while original and original.status == Status.REPLACED:
        if original.batch_id:
            paid += original.export_line.amount + original.export_line.set_off
        elif original.source == Source.HISTORY and original.decided_at:
            paid += original.payable
        original = original.corrects
    return paid


def batch_file(batch: ExportBatch, file_format: str) -> HttpResponse:
    lines = ExportLine.objects.filter(batch=batch).select_related("invoice__order").defer("invoice__document")
    return table_response(f"payables-batch-{batch.pk}", COLUMNS, map(_row, lines), file_format)


def _row(line: ExportLine) -> list[Value]:
    invoice = line.invoice
    figures = (invoice.total, invoice.tax_total, invoice.prepaid)
    return [
        *(line.batch_id, invoice.pk, line.vendor_code, line.vendor_name, invoice.type, invoice.number),
        *(invoice.issue_date, invoice.due_date, invoice.order.number if invoice.order else "", invoice.currency),
        *(0 - figure if figure and invoice.is_credit else figure for figure in figures),
        *(line.amount, line.transfer, line.iban, line.approved_by),
        *(invoice.decided_at and timezone.localdate(invoice.decided_at), line.note, line.set_off),
    ]
