from django.db.models import Exists, F, OuterRef, QuerySet
from django.http import HttpResponse
from django.utils import timezone

from core.tables.writer import Value, table_response
from invoices.models import BankChange, ExportBatch, ExportLine, Invoice

COLUMNS = [
    *("batch", "id", "vendor", "vendor_name", "type", "invoice", "date", "due_date", "order", "currency"),
    *("total", "tax_total", "prepaid", "to_pay", "transfer", "iban", "approved_by", "approved_on", "note"),
]


def ready() -> QuerySet[Invoice]:
    """Approved and in no batch, soonest due first."""
    return _unexported().filter(~_account_in_doubt())


def held_back() -> QuerySet[Invoice]:
    """Approved, but their vendor has a change of bank account that nobody has confirmed or refused yet."""
    return _unexported().filter(_account_in_doubt())


def batch_file(batch: ExportBatch, file_format: str) -> HttpResponse:
    lines = ExportLine.objects.filter(batch=batch).select_related("invoice__order").defer("invoice__document")
    return table_response(f"payables-batch-{batch.pk}", COLUMNS, map(_row, lines), file_format)


def _unexported() -> QuerySet[Invoice]:
    approved = Invoice.objects.live().approved().filter(batch=None)
    return approved.order_by(F("due_date").asc(nulls_last=True), "id")


def _account_in_doubt() -> Exists:
    return Exists(BankChange.objects.filter(vendor=OuterRef("vendor"), status=BankChange.Status.PENDING))


def _row(line: ExportLine) -> list[Value]:
    invoice = line.invoice
    figures = (invoice.total, invoice.tax_total, invoice.prepaid)
    return [
        *(line.batch_id, invoice.pk, line.vendor_code, line.vendor_name, invoice.type, invoice.number),
        *(invoice.issue_date, invoice.due_date, invoice.order.number if invoice.order else "", invoice.currency),
        *(0 - figure if figure and invoice.is_credit else figure for figure in figures),
        *(line.amount, line.transfer, line.iban, line.approved_by),
        *(invoice.decided_at and timezone.localdate(invoice.decided_at), line.note),
    ]
