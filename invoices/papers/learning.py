"""Keeps what people's corrections teach about a vendor's layout, and reads its waiting bills again."""

from dataclasses import replace
from datetime import datetime

from django.db import transaction
from django.db.models import Q

from core import audit
from core.access import require
from core.errors import Missing
from core.models import User
from core.queue import NotYet, enqueue
from invoices.documents import ParsedInvoice, UnreadableDocument
from invoices.intake.pages.kinds import Kind
from invoices.intake.pages.lessons import Lessons
from invoices.intake.pages.proposal import Proposal
from invoices.intake.reading import lessons_from
from invoices.intake.recognition import hotel_marks, lessons_of, read_for, sender_of
from invoices.models import FindingKind, Invoice, Layout, Pages, Status, Vendor
from invoices.papers.lessons import listed_lessons, without
from invoices.papers.selectors import is_untouched, proposal_of
from invoices.rules.keys import key
from invoices.rules.stored import from_json, to_json
from invoices.selectors.trust import standing_trust
from invoices.services.intake import restate
from invoices.services.locking import existing, for_update, lock_invoice, lock_vendors
from invoices.services.reviews import request_reviews, review_locked
from invoices.services.trust import start_over

READ_AGAIN_TASK = "invoices.papers.tasks.read_again"
FORGET = "invoices.change_vendor"
MOST_NAMES = 20
Word = tuple[Vendor | None, ParsedInvoice | None, Kind]  # whose a person says it is, its figures, and its kind


def learn_from(*, pages_id: int, now: datetime) -> None:
    """Call it outside a transaction: it reads the pages many times over."""
    if (pages := Pages.objects.filter(id=pages_id, lesson_due=True).first()) is None:
        return
    proposal, hotel = proposal_of(pages), hotel_marks()
    word = vendor, right, kind = _word_on(pages, proposal)
    if vendor is None or not any(sheet.words for sheet in proposal.sheets):
        return
    known = lessons_of(vendor.id)
    try:
        lessons = lessons_from(proposal.sheets, hotel, known, right, kind)
    except UnreadableDocument:
        lessons = known
    name = proposal.document.seller_name if sender_of(proposal, hotel)[0] is None else ""
    with transaction.atomic():
        lock_vendors([vendor.id])
        if (pages := Pages.objects.filter(id=pages_id, lesson_due=True).first()) is None:
            return
        if lessons_of(vendor.id) != known or _word_on(pages, proposal_of(pages)) != word:
            raise NotYet
        Pages.objects.filter(id=pages_id).update(lesson_due=False)
        layout, _ = Layout.objects.get_or_create(vendor=vendor)
        names = [*layout.read_as, name][-MOST_NAMES:] if name and name not in layout.read_as else layout.read_as
        if lessons == known and names == layout.read_as:
            return
        # A lesson that only settles a doubt the way it was read does not break the run of right readings.
        was_right = pages.corrected is False and right is not None and right.due_date == proposal.document.due_date
        if standing_trust(vendor.id) or not was_right:
            start_over(vendor.id, reason="The reader learned something new about its pages.", actor=None, now=now)
        _change(layout, lessons, names)
        audit.record("lessons.learned", vendor, actor=None, now=now, invoice=pages.invoice_id, paper=pages.paper_id)


def _word_on(pages: Pages, proposal: Proposal) -> Word:
    if pages.paper and pages.paper.is_filed:
        return pages.paper.vendor, None, Kind(pages.paper.kind)
    invoice = pages.invoice
    if invoice is None or invoice.status == Status.DISCARDED:
        return None, None, proposal.kind
    right, vendor = invoice.stated, invoice.vendor
    if vendor and key(right.seller_name) == key(vendor.code):  # the API names a vendor by its code
        right = replace(right, seller_name=proposal.document.seller_name)
    return vendor, None if right.unconfirmed else right, Kind.CREDIT_NOTE if right.is_credit else Kind.INVOICE


@transaction.atomic
def forget(*, vendor_id: int, lesson: str = "", actor: User | None, now: datetime) -> None:
    """One lesson by its key, or all of them. That changes how pages are read, so it ends trust as learning does."""
    require(actor, FORGET)
    vendor = existing(for_update(Vendor.objects.all()), vendor_id)
    layout = Layout.objects.filter(vendor=vendor).first()
    if layout is None or not (gone := [each for each in listed_lessons(layout) if lesson in ("", each.key)]):
        raise Missing("There is no such lesson. It may have been forgotten already.")
    audit.record("lessons.forgotten", vendor, actor=actor, now=now, lessons=[each.text for each in gone])
    start_over(vendor_id, reason="A lesson about its pages was forgotten.", actor=actor, now=now)
    kept = without(from_json(Lessons, layout.lessons), layout.read_as, lesson) if lesson else (Lessons(), [])
    _change(layout, *kept)


def _change(layout: Layout, lessons: Lessons, names: list[str]) -> None:
    layout.lessons, layout.read_as = to_json(Lessons, lessons), names
    layout.save(update_fields=["lessons", "read_as"])
    enqueue(READ_AGAIN_TASK, layout.vendor_id)


def read_waiting_again(*, vendor_id: int, now: datetime) -> None:
    """Its unconfirmed bills that nobody has touched. They stay bills, and stay unconfirmed."""
    if (layout := Layout.objects.filter(vendor=vendor_id).select_related("vendor").first()) is None:
        return
    theirs = Q(vendor=vendor_id) | Q(vendor=None, vendor_name__in=layout.read_as)
    waiting = Invoice.objects.waiting().filter(theirs, findings__kind=FindingKind.UNCONFIRMED, pages__ocr="")
    for invoice_id in list(waiting.order_by("id").values_list("id", flat=True)):
        _read_again(invoice_id, layout.vendor, now)


def _read_again(invoice_id: int, vendor: Vendor, now: datetime) -> None:
    if (pages := Pages.objects.filter(invoice=invoice_id).first()) is None:
        return
    before = proposal_of(pages)
    reading = read_for(vendor, before, before.kind if pages.kind_is_given else None)
    if not reading.proposal.kind.is_bill:  # only a person takes a bill out of the queue
        reading = read_for(vendor, before, before.kind)
    after = to_json(Proposal, reading.proposal)
    with transaction.atomic():
        invoice = lock_invoice(invoice_id, new_vendor=vendor)
        # Newer lessons have queued a reading of their own.
        is_current = invoice.vendor_id in (None, vendor.id) and reading.lessons == lessons_of(vendor.id)
        if not (is_current and invoice.stated.unconfirmed and is_untouched(invoice)):
            return
        if after == pages.proposal and invoice.vendor_id:
            return
        Pages.objects.filter(id=pages.id).update(proposal=after)
        restate(invoice, reading.proposal.document, lock_vendors([vendor.id])[vendor.id])
        audit.record("invoice.read_again", invoice, actor=None, now=now, total=invoice.total)
        review_locked(invoice, now=now)
        request_reviews(Q(vendor=vendor, id__gt=invoice_id), now=now)
