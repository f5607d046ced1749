"""Papers that came before their vendor was on file."""

from datetime import datetime

from django.db import transaction

from core import audit
from core.models import AuditEntry
from core.queue import enqueue
from invoices.intake.recognition import hotel_marks, sender_of
from invoices.models import Pages, Paper
from invoices.papers.selectors import proposal_of
from invoices.services.locking import for_update, lock_vendors
from invoices.services.trust import LEARN_TASK


def find_senders(*, now: datetime) -> None:
    hotel = hotel_marks()
    for pages in Pages.objects.filter(paper__is_filed=True, paper__vendor=None).order_by("id").iterator(50):
        if vendor := sender_of(proposal_of(pages), hotel)[0]:
            _join(pages, vendor.id, now)


@transaction.atomic
def _join(pages: Pages, vendor_id: int, now: datetime) -> None:
    vendor = lock_vendors([vendor_id]).get(vendor_id)
    paper = for_update(Paper.objects.filed().filter(id=pages.paper_id or 0, vendor=None)).first()
    if vendor is None or paper is None or _was_taken_from(paper, vendor_id):
        return
    paper.vendor = vendor
    paper.save(update_fields=["vendor"])
    audit.record("paper.vendor_found", paper, actor=None, now=now, vendor=vendor_id)
    if pages.lesson_due:
        enqueue(LEARN_TASK, pages.id)


def _was_taken_from(paper: Paper, vendor_id: int) -> bool:
    """A person has said that it is not this vendor's."""
    entries = AuditEntry.objects.filter(target_type=paper._meta.label_lower, target_id=paper.id)
    return entries.filter(action="paper.corrected", facts__former_vendor=vendor_id).exists()
