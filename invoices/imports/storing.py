"""Storing a spreadsheet's invoices. A few are reviewed at once; many are stored whole, and reviewed afterwards."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Count, Q

from core.errors import Busy, Refusal
from core.imports import progress
from core.imports.merging import BATCH_SIZE
from core.imports.stretches import ahead_of_the_lock
from core.models import AuditEntry, User
from core.queue import enqueue
from core.tables.columns import Row
from invoices.documents import ParsedInvoice
from invoices.models import Invoice, Source, Status, Vendor
from invoices.services import backlog
from invoices.services.intake import receive, revise, unreviewed
from invoices.services.locking import lock_unlisted, lock_vendors
from invoices.services.reviews import BACKLOG_TASK, request_reviews

REVIEWED_AT_ONCE = 50  # each takes some 50 ms under its vendor's lock
BEING_REVIEWED = "Stored, and being reviewed one by one"


class Change(NamedTuple):
    """An invoice that is new, or of which the file says something new."""

    row: Row
    known: Invoice | None
    vendor: Vendor | None
    document: ParsedInvoice
    said: dict[str, Any]


def store(changes: Sequence[Change], actor: User | None, now: datetime) -> tuple[list[int], list[str]]:
    """Returns the invoices' ids and the notes on them. A refusal becomes an error in its row."""
    new = [change for change in changes if change.known is None]
    later = _store_unreviewed(new, actor, now) if len(new) > REVIEWED_AT_ONCE else []
    vendors = lock_vendors(change.vendor.id if change.vendor else None for change in changes)
    if not all(change.vendor for change in changes):
        lock_unlisted()
    at_once = [change for change in changes if change.known or len(new) <= REVIEWED_AT_ONCE]
    reviewed = [invoice for change in at_once if (invoice := _store_and_review(change, actor, now))]
    notes = [_tally(sum(each.status == Status.APPROVED for each in reviewed), len(reviewed))] if reviewed else []
    if later:
        # One that came in meanwhile could not see that it repeats one of these.
        request_reviews((Q(vendor__in=vendors) | Q(vendor=None)) & Q(id__gt=later[0].id), now=now)
        enqueue(BACKLOG_TASK)
        notes.append(f"{BEING_REVIEWED}: {len(later):,}.")
    return [invoice.id for invoice in (*later, *reviewed)], notes


def await_reviews(notes: list[str], actor: User | None, since: datetime) -> list[str]:
    """Wait until a long file's invoices are reviewed, and say what came of them."""
    if not any(note.startswith(BEING_REVIEWED) for note in notes):
        return notes
    invoices = Invoice.objects.filter(source=Source.SPREADSHEET, entered_by=actor, received_at__gte=since)
    backlog.see_through(invoices)
    if (backlog.due() & invoices).exists():
        return notes
    tally = _tally(**invoices.aggregate(approved=Count("id", filter=Q(automatic=True)), of=Count("id")))
    return [tally if note.startswith(BEING_REVIEWED) else note for note in notes]


def _tally(approved: int, of: int) -> str:
    return f"Approved automatically: {approved}. Waiting: {of - approved}."


def _store_and_review(change: Change, actor: User | None, now: datetime) -> Invoice | None:
    try:
        if change.known:
            invoice = revise(invoice_id=change.known.id, document=change.document, actor=actor, now=now)
        else:
            invoice = receive(document=change.document, source=Source.SPREADSHEET, actor=actor, now=now)
    except Busy:
        raise  # no fault of the row's
    except Refusal as refusal:
        change.row.reject("invoice", refusal.message)
        return None
    Invoice.objects.filter(id=invoice.id).update(imported=change.said)
    return invoice


def _store_unreviewed(changes: Sequence[Change], actor: User | None, now: datetime) -> list[Invoice]:
    invoices = []
    for change in changes:
        try:
            invoices.append(unreviewed(change.document, change.vendor, Source.SPREADSHEET, actor=actor, now=now))
            invoices[-1].imported = change.said
        except Refusal as refusal:
            change.row.reject("invoice", refusal.message)
    with ahead_of_the_lock():
        for start in range(0, len(invoices), BATCH_SIZE):
            progress.report("Saving", 40 + 55 * start // len(invoices))
            saved = Invoice.objects.bulk_create(invoices[start : start + BATCH_SIZE])
            AuditEntry.objects.bulk_create(_receipt_entry(invoice) for invoice in saved)
    return invoices


def _receipt_entry(invoice: Invoice) -> AuditEntry:
    return AuditEntry(
        at=invoice.received_at,
        actor=invoice.entered_by,
        action="invoice.received",
        target_type=invoice._meta.label_lower,
        target_id=invoice.id,
        facts={"total": invoice.total, "currency": invoice.currency},
    )
