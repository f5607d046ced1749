from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import date, datetime
from decimal import Decimal

from django.db import transaction
from django.db.models import Q

from core import audit
from core.access import require
from core.errors import Conflict
from core.models import User
from core.webhooks.services import publish
from invoices.export.selectors import carried_credit, paid_on_originals, unexported
from invoices.models import Decision, ExportBatch, ExportLine, Invoice, InvoiceType, Outcome
from invoices.rules.accounts import named_account
from invoices.rules.money import ZERO, exact, written
from invoices.rules.netting import set_offs
from invoices.rules.standing import names_another_payee
from invoices.selectors.holdbacks import holdbacks
from invoices.services.locking import for_update, lock_vendors


@transaction.atomic
def create_batch(
    *, invoice_ids: Collection[int] | None = None, due_by: date | None = None, actor: User | None, now: datetime
) -> ExportBatch:
    """Export these invoices, or all that are ready. If one that is named is not ready, nothing is exported."""
    require(actor, "invoices.add_exportbatch")
    wanted = unexported() if invoice_ids is None else unexported().filter(id__in=invoice_ids)
    if due_by:
        wanted = wanted.filter(Q(due_date=None) | Q(due_date__lte=due_by) | Q(type=InvoiceType.CREDIT_NOTE))
    seen = dict(wanted.values_list("id", "vendor_id"))
    vendors = lock_vendors(seen.values())
    # Asked again under the locks: another batch, a withdrawal or a bank change may have come first.
    locked = [invoice for invoice in for_update(wanted.filter(id__in=seen)) if invoice.vendor_id == seen[invoice.pk]]
    held = holdbacks(Invoice.objects.filter(id__in=seen))
    invoices = [invoice for invoice in locked if invoice.pk not in held]
    if missing := set(invoice_ids or ()) - {invoice.pk for invoice in invoices}:
        first = Invoice.objects.filter(id=min(missing)).first()
        why = f"is in batch {first.batch_id} already." if first and first.batch_id else "is not ready to be exported."
        why = f"is held back. {held[min(missing)]}" if min(missing) in held else why
        raise Conflict(f"Invoice {first or min(missing)} {why} Nothing was exported.", code="not_ready")
    if not invoices:
        kept = f" Held back: {len(held)}." if held else ""
        raise Conflict(f"There is no approved invoice to export.{kept}", code="nothing_to_export")
    for invoice in invoices:
        invoice.vendor = vendors.get(invoice.vendor_id or 0)
    approvals = Decision.objects.filter(invoice__in=invoices, outcome=Outcome.APPROVE, withdrawn_at=None)
    approvers = dict(approvals.values_list("invoice_id", "decided_by_name"))
    batch = ExportBatch.objects.create(created_by=actor, created_at=now)
    lines = [_line(batch, invoice, approvers.get(invoice.pk, "")) for invoice in invoices]
    _net(lines)
    ExportLine.objects.bulk_create(lines)
    ids = [invoice.pk for invoice in invoices]
    Invoice.objects.filter(id__in=ids).update(batch=batch)
    audit.record("export.created", batch, actor=actor, now=now, invoices=ids)
    publish("export.created", {"id": batch.pk, "invoices": ids}, now=now)
    return batch


def payment_note(invoice: Invoice) -> str:
    """What whoever pays it should know."""
    if elsewhere := _settled_elsewhere(invoice):
        return elsewhere
    if not invoice.vendor or not _account(invoice):
        return "No account is on file for this vendor."
    if invoice.iban and not _named_account(invoice):
        return "The invoice names another account. The one on file is given."
    if _account(invoice) != invoice.vendor.iban:
        return "It is paid to the further account that it names."
    return ""


def _named_account(invoice: Invoice) -> str:
    return named_account(invoice.vendor.accounts, invoice.document.get("accounts", ())) if invoice.vendor else ""


def _account(invoice: Invoice) -> str:
    """An account on file that the bill names, or else the vendor's default."""
    return _named_account(invoice) or (invoice.vendor.iban if invoice.vendor else "")


def _settled_elsewhere(invoice: Invoice) -> str:
    """Why this document is not settled through the vendor's account, if it is not."""
    if invoice.direct_debit:
        means = invoice.document.get("paid_by")
        return f"Paid by {means}: do not transfer." if means else "The vendor collects it: do not transfer."
    if invoice.vendor and invoice.document.get("payee_name"):
        stated, vendor = invoice.stated, invoice.vendor
        if names_another_payee(stated, (vendor.name, *vendor.aliases)) and not _named_account(invoice):
            return f"It is owed to {stated.payee_name}, whose account is not on file: pay it by hand."
    if invoice.is_credit and invoice.credits and invoice.credits.direct_debit:
        return "The vendor refunds it as its invoice was paid."
    return ""


def _line(batch: ExportBatch, invoice: Invoice, approver: str) -> ExportLine:
    vendor, paid = invoice.vendor, paid_on_originals(invoice)
    less = f"Less {written(paid, invoice.currency)} paid on the invoice that it replaces. " if paid else ""
    return ExportLine(
        batch=batch,
        invoice=invoice,
        vendor_code=vendor.code if vendor else "",
        vendor_name=vendor.name if vendor else invoice.vendor_name,
        iban=_account(invoice),
        amount=0 - invoice.payable if invoice.is_credit else invoice.payable - paid,
        transfer=False,
        approved_by="automatic" if invoice.automatic else approver,
        note=(less + payment_note(invoice)).strip(),
    )


def _net(lines: Sequence[ExportLine]) -> None:
    """Set each vendor's credit against that vendor's bills, and ask for a transfer of what is then left."""
    accounts: defaultdict[tuple[int, str], list[ExportLine]] = defaultdict(list)
    for line in lines:
        if line.invoice.vendor_id and not _settled_elsewhere(line.invoice):
            accounts[line.invoice.vendor_id, line.invoice.currency].append(line)
    carried = carried_credit({vendor_id for vendor_id, _ in accounts})
    for (vendor_id, currency), theirs in accounts.items():
        before = carried.get((vendor_id, currency), ZERO)
        taken = set_offs([line.amount for line in theirs], before)
        left = before - sum(taken)
        for line, set_off in zip(theirs, taken, strict=True):
            line.set_off, line.amount = exact(set_off, currency), line.amount - set_off
            line.transfer = line.amount > 0 and bool(line.iban)
            line.note = f"{line.note} {_set_off_note(set_off, left, currency)}".strip()


def _set_off_note(set_off: Decimal, left: Decimal, currency: str) -> str:
    if set_off < 0:
        rest = f"; {written(left, currency)} is carried forward" if left else ""
        return f"A credit of {written(-set_off, currency)}, set against this vendor's bills{rest}."
    return f"Less {written(set_off, currency)} of this vendor's credit." if set_off else ""
