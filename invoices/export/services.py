from collections.abc import Collection
from datetime import date, datetime

from django.db import transaction

from core import audit
from core.access import require
from core.errors import Conflict
from core.models import User
from core.webhooks.services import publish
from invoices.export.selectors import ready
from invoices.models import Decision, ExportBatch, ExportLine, Invoice, Outcome
from invoices.rules.keys import key
from invoices.services.locking import for_update, lock_vendors


@transaction.atomic
def create_batch(
    *, invoice_ids: Collection[int] | None = None, due_by: date | None = None, actor: User | None, now: datetime
) -> ExportBatch:
    """Export these invoices, or all that are ready. If one that is named is not ready, nothing is exported."""
    require(actor, "invoices.add_exportbatch")
    wanted = ready() if invoice_ids is None else ready().filter(id__in=invoice_ids)
    if due_by:
        wanted = wanted.exclude(due_date__gt=due_by)
    seen = dict(wanted.values_list("id", "vendor_id"))
    vendors = lock_vendors(seen.values())
    # Asked again under the locks: another batch, a withdrawal or a bank change may have come first.
    invoices = [invoice for invoice in for_update(wanted.filter(id__in=seen)) if invoice.vendor_id == seen[invoice.pk]]
    if missing := set(invoice_ids or ()) - {invoice.pk for invoice in invoices}:
        first = Invoice.objects.filter(id=min(missing)).first()
        why = f"is in batch {first.batch_id} already" if first and first.batch_id else "is not ready to be exported"
        raise Conflict(f"Invoice {first or min(missing)} {why}. Nothing was exported.", code="not_ready")
    if not invoices:
        raise Conflict("There is no approved invoice to export.", code="nothing_to_export")
    for invoice in invoices:
        invoice.vendor = vendors.get(invoice.vendor_id or 0)
    approvals = Decision.objects.filter(invoice__in=invoices, outcome=Outcome.APPROVE, withdrawn_at=None)
    approvers = dict(approvals.values_list("invoice_id", "decided_by_name"))
    batch = ExportBatch.objects.create(created_by=actor, created_at=now)
    ExportLine.objects.bulk_create(_line(batch, invoice, approvers.get(invoice.pk, "")) for invoice in invoices)
    ids = [invoice.pk for invoice in invoices]
    Invoice.objects.filter(id__in=ids).update(batch=batch)
    audit.record("export.created", batch, actor=actor, now=now, invoices=ids)
    publish("export.created", {"id": batch.pk, "invoices": ids}, now=now)
    return batch


def payment_note(invoice: Invoice) -> str:
    """What whoever pays it should know."""
    on_file = invoice.vendor.iban if invoice.vendor else ""
    if invoice.direct_debit:
        return "The vendor collects it: do not transfer."
    if not on_file:
        return "No account is on file for this vendor."
    if invoice.iban and key(on_file) not in map(key, invoice.stated.accounts):
        return "The invoice names another account. The one on file is given."
    return ""


def _line(batch: ExportBatch, invoice: Invoice, approver: str) -> ExportLine:
    vendor = invoice.vendor
    return ExportLine(
        batch=batch,
        invoice=invoice,
        vendor_code=vendor.code if vendor else "",
        vendor_name=vendor.name if vendor else invoice.vendor_name,
        iban=vendor.iban if vendor else "",
        amount=0 - invoice.payable if invoice.is_credit else invoice.payable,
        transfer=bool(invoice.payable) and not invoice.direct_debit,
        approved_by="automatic" if invoice.automatic else approver,
        note=payment_note(invoice),
    )
