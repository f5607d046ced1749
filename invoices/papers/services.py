"""A person's word on what a paper is, and whose. Call these outside a transaction: they read the pages again."""

from dataclasses import replace
from datetime import datetime

from django.db import transaction

from core import audit
from core.access import require
from core.errors import Conflict, Refusal
from core.models import User
from core.queue import enqueue
from invoices.documents import UnreadableDocument
from invoices.intake.pages.kinds import Kind
from invoices.intake.pages.proposal import Proposal
from invoices.intake.reading import read_any
from invoices.intake.recognition import Recognised, hotel_marks, read_for
from invoices.models import WAITING, Invoice, Ocr, Pages, Paper, PaperKind, Vendor
from invoices.papers import pairing
from invoices.papers.arrival import Arrival
from invoices.papers.selectors import proposal_of, same_paper
from invoices.papers.storing import enter_bill, file_paper, lock_for
from invoices.rules.stored import to_json
from invoices.services.decisions import discard
from invoices.services.intake import unreadable
from invoices.services.locking import existing, for_update, lock_invoice
from invoices.services.trust import LEARN_TASK, start_over

CHANGE = "invoices.change_paper"
KINDS = [*PaperKind.choices, (Kind.INVOICE.value, "Invoice"), (Kind.CREDIT_NOTE.value, "Credit note")]


def correct_paper(
    *,
    paper_id: int,
    kind: str | None,
    vendor: Vendor | None,
    version: str | None = None,
    actor: User | None,
    now: datetime,
) -> Paper | Invoice:
    """Set its vendor, and with `kind` say what it is. An invoice or credit note goes to the queue, and is returned.

    `version` is the one that the person began from: if the paper has changed since, they must look again.
    """
    require(actor, CHANGE)
    if kind is not None and kind not in dict(KINDS):
        raise Refusal(f"The kind must be one of {', '.join(dict(KINDS))}.", code="invalid")
    seen = existing(Paper.objects.all(), paper_id)
    given = Kind(kind or seen.kind)
    if given.is_bill:
        require(actor, "invoices.add_invoice")
    reading = read_for(vendor, proposal_of(seen.pages), given)
    with transaction.atomic():
        (reading,) = lock_for(seen.original.sha256, [reading])
        paper = for_update(Paper.objects.all()).get(id=paper_id)
        if not paper.is_filed:
            raise Conflict("This paper has already been taken for a bill.", code="not_filed")
        is_done = (paper.kind, paper.vendor) == (given, vendor)
        if is_done and not (kind and paper.kind_in_doubt):
            return paper
        if not is_done and paper.version != (version or seen.version):
            raise Conflict("The paper has changed since you opened it. Look at it again.", code="changed")
        facts = {"former_kind": paper.kind, "kind": given.value, "former_vendor": paper.vendor_id}
        audit.record("paper.corrected", paper, actor=actor, now=now, vendor=vendor.id if vendor else None, **facts)
        paper.kind = paper.kind if given.is_bill else given.value
        paper.vendor, paper.is_filed = vendor, not given.is_bill
        paper.kind_in_doubt &= kind is None
        paper.save()
        # Keeping a kind that was in no doubt teaches nothing.
        pages = _noted(paper.pages, reading, is_given=bool(kind) and (kind != seen.kind or seen.kind_in_doubt))
        if not given.is_bill:
            return paper
        arrival = Arrival(
            paper.original, paper.entered_by or actor, paper.received_at, min(paper.page_numbers, default=1)
        )
        return pairing.join(reading, arrival, actor=actor, now=now) or enter_bill(
            reading, arrival, pages=pages, actor=actor, now=now
        )


def file_bill(*, invoice_id: int, kind: str, actor: User | None, now: datetime) -> Paper:
    """Take a waiting bill out of the queue, and file it as the paper that it is."""
    require(actor, CHANGE)
    if kind not in PaperKind.values:
        raise Refusal(f"The kind must be one of {', '.join(PaperKind.values)}.", code="invalid")
    seen = existing(Invoice.objects.all(), invoice_id)
    _require_waiting(seen)
    if (original := seen.original) is None:
        raise Conflict(f"{seen} came without a file, so there is nothing to file. Discard it.", code="no_file")
    reading = read_for(seen.vendor, _as_it_came(seen), Kind(kind))
    with transaction.atomic():
        (reading,) = lock_for(original.sha256, [reading])
        invoice = lock_invoice(invoice_id)
        _require_waiting(invoice)
        if (invoice.version, invoice.vendor_id) != (seen.version, seen.vendor_id):
            raise Conflict(f"{invoice} has just changed. Look at it again.", code="changed")
        discard(invoice_id=invoice_id, reason=f"It is a {PaperKind(kind).label.lower()}.", actor=actor, now=now)
        arrival = Arrival(original, invoice.entered_by, invoice.received_at, invoice.first_page)
        earlier = same_paper(original.sha256, arrival.numbers(reading.proposal))
        paper = earlier or file_paper(reading, arrival, actor=actor, now=now)
        paper.kind, paper.vendor, paper.is_filed, paper.kind_in_doubt = kind, invoice.vendor, True, False
        paper.save()
        audit.record("invoice.filed", invoice, actor=actor, now=now, paper=paper.id, kind=kind)
        own = Pages.objects.filter(invoice=invoice).first()
        pages = Pages.objects.filter(paper=paper).first() or own or Pages()
        pages.paper, pages.ocr = paper, ""
        _noted(pages, reading, is_given=True)
        if own and own.trust:
            start_over(own.trust.vendor_id, reason=f"{invoice} was no bill.", actor=actor, now=now)
        return paper


def _require_waiting(invoice: Invoice) -> None:
    if Pages.objects.filter(invoice=invoice, ocr=Ocr.DUE).exists():
        raise Conflict(f"{invoice} is still being read. Try again in a moment.", code="being_read")
    if invoice.status not in WAITING or not invoice.document:
        raise Conflict(f"Only a bill that waits for a person can be filed, and {invoice} does not.", code="decided")


def _as_it_came(invoice: Invoice) -> Proposal:
    """Never as it was edited, or filing it and taking it back would hide the edit."""
    if pages := Pages.objects.filter(invoice=invoice).first():
        return proposal_of(pages)
    assert invoice.original is not None
    try:
        proposals = read_any(invoice.original.name, bytes(invoice.original.content), hotel_marks())
    except UnreadableDocument as error:
        raise unreadable(error) from error
    if not proposals[0].sheets:
        return proposals[invoice.first_page - 1]
    # Release 1.0 kept no reading, and took each file for one invoice.
    return replace(proposals[0], sheets=[sheet for each in proposals for sheet in each.sheets], awaits_ocr=False)


def _noted(pages: Pages, reading: Recognised, *, is_given: bool) -> Pages:
    """The kind is taught to whichever vendor the paper has, now or later."""
    pages.kind_is_given |= is_given
    if pages.kind_is_given:
        pages.proposal, pages.lesson_due = to_json(Proposal, reading.proposal), True
        pages.save()
        enqueue(LEARN_TASK, pages.id)
    return pages
