"""The worker's reading of scans and photos, for which a blank bill stands meanwhile."""

from collections.abc import Sequence
from datetime import datetime

from django.db import transaction

from core import audit
from core.queue import enqueue
from invoices.documents import UnreadableDocument
from invoices.intake import reading as reader
from invoices.intake.pages.proposal import Proposal
from invoices.intake.recognition import Recognised, hotel_marks, recognise
from invoices.models import Invoice, Ocr, Original, Pages, Status
from invoices.papers.arrival import Arrival
from invoices.papers.selectors import is_untouched, proposal_of
from invoices.papers.storing import READ_TASK, lock_for, place
from invoices.rules.duplicates import same_number
from invoices.rules.stored import to_json
from invoices.services.decisions import discard
from invoices.services.locking import lock_invoice
from invoices.services.reviews import review_locked


@transaction.atomic
def request_reading(*, invoice_id: int, waiting: Proposal) -> None:
    """For a scan that release 1.0 stored unread."""
    invoice = lock_invoice(invoice_id)
    if not Pages.objects.filter(invoice=invoice).exists():
        Pages.objects.create(invoice=invoice, proposal=to_json(Proposal, waiting), ocr=Ocr.DUE)
        enqueue(READ_TASK, invoice_id)


def finish_reading(*, invoice_id: int, now: datetime) -> None:
    """Read this bill's pictures, if they are still unread. Call it outside a transaction: each takes seconds."""
    if (pages := _unread(invoice_id)) is None:
        return
    invoice = Invoice.objects.get(id=invoice_id)
    if invoice.status == Status.DISCARDED:
        Pages.objects.filter(id=pages.id).update(ocr="")
        return
    assert invoice.original is not None
    hotel, content = hotel_marks(), bytes(invoice.original.content)
    try:
        proposals = reader.read_pictures(content, proposal_of(pages).sheets, hotel)
    except UnreadableDocument as error:
        give_up_reading(invoice_id=invoice_id, reason=error.message, now=now)
    else:
        _store(invoice, invoice.original, [recognise(proposal, hotel, content) for proposal in proposals], now)


@transaction.atomic
def give_up_reading(*, invoice_id: int, reason: str, now: datetime) -> None:
    """The bill waits for a person, with the reason and an empty form. It can still be read later."""
    invoice = lock_invoice(invoice_id)
    if (pages := _unread(invoice_id)) is None:
        return
    why = f"The picture could not be read. {reason.rstrip('.')}. Type the figures from it."
    pages.proposal, pages.ocr = to_json(Proposal, Proposal.blank(why, proposal_of(pages).sheets)), Ocr.FAILED
    pages.save(update_fields=["proposal", "ocr"])
    audit.record("invoice.not_read", invoice, actor=None, now=now)
    if invoice.status == Status.REVIEWING and invoice.review_id is None:
        review_locked(invoice, now=now)


def _unread(invoice_id: int) -> Pages | None:
    return Pages.objects.filter(invoice=invoice_id).exclude(ocr="").first()


@transaction.atomic
def _store(seen: Invoice, original: Original, readings: Sequence[Recognised], now: datetime) -> None:
    readings = lock_for(original.sha256, readings, seen.vendor_id)
    invoice = lock_invoice(seen.id)
    if (pages := _unread(invoice.id)) is None:
        return
    Pages.objects.filter(id=pages.id).update(ocr="")
    if invoice.status == Status.DISCARDED:
        return
    blank = invoice if is_untouched(invoice) else None
    if blank is None:
        # What a person typed stands, but the other papers of a scanned pile must not be lost.
        theirs = min(readings, key=lambda reading: _unlikeness(invoice, reading.proposal))
        readings = [reading for reading in readings if reading is not theirs]
        Pages.objects.filter(id=pages.id).update(proposal=to_json(Proposal, theirs.proposal))
        Invoice.objects.filter(id=invoice.id).update(first_page=theirs.proposal.sheets[0].number)
    arrival, others = Arrival(original, invoice.entered_by, invoice.received_at), []
    for reading in readings:
        if (became := place(reading, arrival, into=blank, actor=None, now=now)) is blank:
            blank = None
        else:
            others.append(str(became))
    if blank:
        pages.delete()
        discard(
            invoice_id=blank.id, reason=f"It was read, and kept as {', '.join(others)}."[:2000], actor=None, now=now
        )


def _unlikeness(typed: Invoice, proposal: Proposal) -> tuple[bool, ...]:
    read = proposal.document
    return not same_number(typed.number, read.number), typed.total != read.total, not proposal.kind.is_bill
