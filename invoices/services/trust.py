"""Trust in a vendor's text PDFs: how it is earned, given and ended."""

from dataclasses import replace
from datetime import datetime

from django.db import transaction
from django.db.models import F, Q

from core import audit
from core.access import require
from core.errors import Conflict
from core.models import User
from core.queue import enqueue
from invoices.documents import ParsedInvoice
from invoices.models import Invoice, Layout, Pages, Trust, Vendor
from invoices.rules.readings import is_corrected
from invoices.rules.stored import to_json
from invoices.selectors.trust import CLEAN_RUN, is_offered, standing_trust
from invoices.services.locking import existing, for_update
from invoices.services.reviews import request_reviews, review_locked

GIVE, END = "invoices.change_controls", "invoices.change_vendor"
LEARN_TASK = "invoices.papers.tasks.learn"
# Clerks and approvers have it. An integration can send a reading back, but has not looked at the page.
_LOOKS = "invoices.escalate_invoice"


@transaction.atomic
def give_trust(*, vendor_id: int, actor: User | None, now: datetime) -> Trust:
    """It holds for the PDFs that come from now on."""
    require(actor, GIVE)
    vendor = existing(for_update(Vendor.objects.all()), vendor_id)
    if standing_trust(vendor_id):
        raise Conflict(f"The text PDFs of {vendor} are already trusted.", code="trusted")
    if not is_offered(vendor_id):
        message = f"People must first confirm {CLEAN_RUN} text PDFs of {vendor} in a row with no correction."
        raise Conflict(message, code="not_earned")
    trust = Trust.objects.create(vendor=vendor, given_by=actor, given_at=now)
    audit.record("trust.given", vendor, actor=actor, now=now, trust=trust.id)
    return trust


@transaction.atomic
def end_trust(*, vendor_id: int, actor: User | None, now: datetime) -> None:
    """End it, or turn down the offer. Either way it has to be earned again."""
    require(actor, END)
    vendor = existing(for_update(Vendor.objects.all()), vendor_id)
    if is_offered(vendor_id):
        audit.record("trust.declined", vendor, actor=actor, now=now)
    elif not standing_trust(vendor_id):
        return
    start_over(vendor_id, reason=f"{actor or 'The operator'} ended it.", actor=actor, now=now)


def start_over(vendor_id: int, *, reason: str, actor: User | None, now: datetime) -> None:
    """For a locked vendor. Bills that still wait on the strength of its trust must be confirmed after all."""
    Layout.objects.filter(vendor=vendor_id).update(clean_run=0)
    if (trust := standing_trust(vendor_id)) is None:
        return
    trust.ended_at, trust.end_reason = now, reason
    trust.save()
    audit.record("trust.ended", trust.vendor, actor=actor, now=now, trust=trust.id, reason=reason)
    waiting = list(for_update(Invoice.objects.undecided().filter(pages__trust=trust, pages__corrected=None)))
    for invoice in waiting:
        Pages.objects.filter(invoice=invoice).update(trust=None)
        invoice.document = to_json(ParsedInvoice, replace(invoice.stated, unconfirmed=True))
        audit.record("invoice.trust_ended", invoice, actor=actor, now=now, trust=trust.id)
        review_locked(invoice, now=now)
    if waiting:  # they have given back their share of their orders
        request_reviews(Q(vendor=vendor_id), now=now)


def note_revision(
    invoice: Invoice, before: ParsedInvoice, former_vendor_id: int | None, *, actor: User | None, now: datetime
) -> Pages | None:
    """A person has confirmed or edited a bill, and both its vendors are locked. None if it was read from no page."""
    if (pages := Pages.objects.filter(invoice=invoice).first()) is None or not pages.proposal.get("sheets"):
        return None
    read = replace(before, currency=before.currency or invoice.currency)
    corrected = invoice.vendor_id != former_vendor_id or is_corrected(read, invoice.stated)
    pages.corrected, pages.lesson_due = corrected or bool(pages.corrected), True
    pages.save(update_fields=["corrected", "lesson_due"])
    enqueue(LEARN_TASK, pages.id)
    if corrected and pages.trust and pages.trust.vendor_id == former_vendor_id:
        start_over(pages.trust.vendor_id, reason=f"The reading of {invoice} was corrected.", actor=actor, now=now)
    if corrected and not _has_picture(pages):
        Layout.objects.filter(vendor__in={invoice.vendor_id, former_vendor_id} - {None}).update(clean_run=0)
    return pages


def count_confirmation(invoice: Invoice, pages: Pages, *, actor: User | None) -> None:
    """After its review, since one PDF that is sent three times proves no more than once."""
    is_clean = not (pages.corrected or invoice.is_duplicate or _has_picture(pages))
    if is_clean and invoice.vendor_id and actor and actor.has_perm(_LOOKS):
        Layout.objects.get_or_create(vendor_id=invoice.vendor_id)
        Layout.objects.filter(vendor=invoice.vendor_id).update(clean_run=F("clean_run") + 1)


def merge_papers(twin: Vendor, kept: Vendor, *, actor: User | None, now: datetime) -> None:
    """The kept vendor now answers to pages that nobody trusted under its name. The twin's lessons go with the twin."""
    for vendor in (twin, kept):
        start_over(vendor.id, reason=f"{twin.code} was merged into {kept.code}.", actor=actor, now=now)
    twin.trusts.update(vendor=kept)
    twin.papers.update(vendor=kept)


def _has_picture(pages: Pages) -> bool:
    return any(sheet.get("is_picture") for sheet in pages.proposal["sheets"])
