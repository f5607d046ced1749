"""Makes bills and papers of what was read from a file. All reading is done before the locks are taken."""

import hashlib
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from datetime import datetime

from django.db import transaction
from django.db.models import Q

from core import audit
from core.errors import Conflict
from core.locks import lock_name
from core.models import User
from core.queue import enqueue
from invoices.documents import ParsedInvoice
from invoices.intake.pages.kinds import Kind
from invoices.intake.pages.proposal import Doubt, Proposal
from invoices.intake.pictures.opening import picture_type
from invoices.intake.recognition import Recognised, lessons_of
from invoices.models import FindingKind, Invoice, Ocr, Original, Pages, Paper, Source, Status, Trust
from invoices.papers import pairing
from invoices.papers.arrival import Arrival
from invoices.papers.selectors import same_paper
from invoices.rules.stored import to_json
from invoices.selectors.assessment import assess_invoice
from invoices.selectors.trust import standing_trust
from invoices.services.intake import File, keep, restate
from invoices.services.locking import lock_unlisted, lock_vendors
from invoices.services.reviews import request_reviews, review_locked

READ_TASK = "invoices.papers.tasks.read_pictures"
_AGAINST_TRUST = (FindingKind.ARITHMETIC, FindingKind.BANK_CHANGE)


@transaction.atomic
def store_file(file: File, readings: Sequence[Recognised], *, actor: User | None, now: datetime) -> Original:
    """A file that holds only papers which are filed already is not stored again."""
    sha256 = hashlib.sha256(file.content).hexdigest()
    readings = lock_for(sha256, readings)
    filed = [paper for each in readings if (paper := _earlier(sha256, each.proposal)) and paper.is_filed]
    if len(filed) == len(readings):
        return filed[0].original
    original = keep(file, readings[0].proposal.document, picture_type(file.content))
    for position, reading in enumerate(readings, 1):
        place(reading, Arrival(original, actor, now, position), actor=actor, now=now)
    return original


def lock_for(sha256: str, readings: Sequence[Recognised], *also: int | None) -> list[Recognised]:
    """Lock the file, then every vendor that its readings bear on. Returns them with their vendors as they are now."""
    lock_name(f"file {sha256}")
    ids = [*also, *(reading.vendor.id if reading.vendor else None for reading in readings)]
    ids += [id for reading in readings for id in pairing.candidates(reading).values_list("vendor", flat=True)]
    vendors = lock_vendors(ids)
    if None in ids:
        lock_unlisted()
    if any(reading.vendor and reading.vendor.id not in vendors for reading in readings):
        raise Conflict("Its vendor has just been merged into another. Try again.", code="changed")
    return [replace(reading, vendor=vendors[reading.vendor.id]) if reading.vendor else reading for reading in readings]


def place(
    reading: Recognised, arrival: Arrival, *, into: Invoice | None = None, actor: User | None, now: datetime
) -> Invoice | Paper:
    """File it, join it to its other half, or enter it as a bill. `into` is the blank bill that stood for a picture."""
    proposal = reading.proposal
    earlier = _earlier(arrival.original.sha256, proposal)
    if earlier and earlier.is_filed:
        return earlier
    if earlier and not proposal.kind.is_bill:
        doubts = [*proposal.doubts, Doubt("kind", "A person took an earlier copy of it for a bill.")]
        reading = replace(reading, proposal=replace(proposal, kind=Kind.INVOICE, doubts=doubts))
    elif proposal.sheets and not proposal.kind.is_bill:
        paper = file_paper(reading, arrival, actor=actor, now=now)
        Pages.objects.create(paper=paper, proposal=to_json(Proposal, proposal))
        return paper
    return pairing.join(reading, arrival, actor=actor, now=now) or enter_bill(
        reading, arrival, into=into, actor=actor, now=now
    )


def file_paper(reading: Recognised, arrival: Arrival, *, actor: User | None, now: datetime) -> Paper:
    proposal = reading.proposal
    paper = Paper.objects.create(
        kind=proposal.kind.value,
        vendor=reading.vendor,
        vendor_name=proposal.document.seller_name,
        paper_date=proposal.document.issue_date,
        original=arrival.original,
        entered_by=arrival.entered_by,
        received_at=arrival.received_at,
        page_numbers=arrival.numbers(proposal),
        kind_in_doubt=bool(proposal.doubts),  # a page that could not be read may be a bill
    )
    audit.record("paper.filed", paper, actor=actor, now=now, kind=paper.kind, vendor=paper.vendor_id)
    return paper


def enter_bill(
    reading: Recognised,
    arrival: Arrival,
    *,
    into: Invoice | None = None,
    pages: Pages | None = None,
    actor: User | None,
    now: datetime,
) -> Invoice:
    """Store and review it. `pages` are those of the paper that it was taken for."""
    proposal = reading.proposal
    invoice = into or Invoice(
        source=Source.DOCUMENT,
        original=arrival.original,
        status=Status.REVIEWING,
        entered_by=arrival.entered_by,
        received_at=arrival.received_at,
    )
    invoice.first_page = arrival.numbers(proposal)[0]
    restate(invoice, proposal.document, reading.vendor)
    if trust := _trust_for(invoice, reading):
        restate(invoice, replace(proposal.document, unconfirmed=False), reading.vendor)
    if proposal.sheets or pages:
        pages = pages or (Pages.objects.get(invoice=into) if into else Pages())
        pages.invoice, pages.proposal, pages.trust, pages.corrected = invoice, to_json(Proposal, proposal), trust, None
        pages.ocr = Ocr.DUE if proposal.awaits_ocr else ""
        pages.save()
    facts = {"total": invoice.total, "currency": invoice.currency} | ({"trust": trust.id} if trust else {})
    audit.record("invoice.read" if into else "invoice.received", invoice, actor=actor, now=now, **facts)
    if proposal.awaits_ocr:
        enqueue(READ_TASK, invoice.id)
        return invoice
    review_locked(invoice, now=now)
    if into:  # a bill that came while it was being read may repeat it
        alike = Q(vendor_id=invoice.vendor_id) | Q(original__sha256=arrival.original.sha256)
        request_reviews(alike & Q(id__gt=invoice.id), now=now)
    return invoice


def _earlier(sha256: str, proposal: Proposal) -> Paper | None:
    return same_paper(sha256, [sheet.number for sheet in proposal.sheets]) if proposal.sheets else None


def _trust_for(invoice: Invoice, reading: Recognised) -> Trust | None:
    """The trust under which it can be taken as confirmed. Its vendor is locked."""
    proposal, vendor, read = reading.proposal, reading.vendor, invoice.stated
    if not (vendor and reading.is_sure and proposal.sheets) or proposal.is_picture or proposal.doubts:
        return None
    if proposal.kind is not Kind.INVOICE or read.is_credit or not (read.number and read.issue_date and read.total):
        return None
    if not (vendor.iban and vendor.iban_confirmed) or (trust := standing_trust(vendor.id)) is None:
        return None
    if reading.lessons != lessons_of(vendor.id):
        return None
    # The review's own checks say whether its sums hold and its accounts are on file.
    trial = copy(invoice)
    trial.document = to_json(ParsedInvoice, replace(read, unconfirmed=False))
    found = assess_invoice(trial, use_memory=False).match.found
    return None if any(each.kind in _AGAINST_TRUST for each in found) else trust
