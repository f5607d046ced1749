"""A PDF and the XML of one invoice are one invoice, whichever comes first."""

from copy import copy
from dataclasses import replace
from datetime import datetime

from django.db.models import Q, QuerySet

from core import audit
from core.models import User
from invoices.documents import ParsedInvoice
from invoices.intake.pages.proposal import Proposal
from invoices.intake.pages.sheets import Sheet
from invoices.intake.recognition import Recognised
from invoices.models import Companion, Invoice, Pages, Status, Vendor
from invoices.models.invoices import VOID
from invoices.papers.arrival import Arrival
from invoices.papers.selectors import is_untouched, proposal_of
from invoices.rules.keys import number_cores
from invoices.rules.names import company_key
from invoices.rules.readings import are_one_invoice, asks_the_same, printed_total
from invoices.rules.standing import with_stated_payment
from invoices.rules.stored import to_json
from invoices.selectors.assessment import assess_invoice
from invoices.selectors.trust import trust_behind
from invoices.services.decisions import void_approval
from invoices.services.intake import JSON, XML, restate
from invoices.services.locking import lock_invoice
from invoices.services.reviews import request_reviews, review_locked


def candidates(reading: Recognised) -> QuerySet[Invoice]:
    """The bills of one file that have its number: its vendor's, or where a vendor is unknown, those of its day."""
    document, vendor = reading.proposal.document, reading.vendor
    parted, joined = number_cores(document.number)
    if not parted or document.syntax == "json":
        return Invoice.objects.none()
    whose = Q(vendor=vendor) | (Q(vendor=None) if vendor else Q(issue_date=document.issue_date))
    bills = Invoice.objects.filter(whose, Q(core_parted=parted) | Q(core_joined=joined), companion=None)
    return bills.filter(original__isnull=False).exclude(original__media_type=JSON).exclude(status__in=VOID)


def join(reading: Recognised, arrival: Arrival, *, actor: User | None, now: datetime) -> Invoice | None:
    """The bill that this file is the other half of. None leaves it to be stored, and held as a duplicate."""
    document = with_stated_payment(reading.proposal.document).with_positive_total()
    is_data, xml = arrival.original.media_type == XML, Q(original__media_type=XML)
    halves = candidates(reading).filter(~xml if is_data else xml)
    for invoice_id in halves.order_by("id").values_list("id", flat=True):
        invoice = lock_invoice(invoice_id)
        page, data = (invoice.stated, document) if is_data else (document, invoice.stated)
        same_seller = _same_seller(invoice, document, reading.vendor)
        if not (are_one_invoice(page, data, same_seller=same_seller) and halves.filter(id=invoice_id).exists()):
            continue
        if is_data:
            joined = _take_data(invoice, document, reading.vendor, arrival, actor, now)
        else:
            joined = _take_page(invoice, document, reading.proposal, arrival, actor, now)
        if joined:
            audit.record("invoice.file_joined", invoice, actor=actor, now=now, original=arrival.original.id)
            return invoice
    return None


def _same_seller(invoice: Invoice, document: ParsedInvoice, vendor: Vendor | None) -> bool:
    if vendor and invoice.vendor_id:
        return vendor.id == invoice.vendor_id
    return bool(document.seller_name) and company_key(document.seller_name) == company_key(invoice.vendor_name)


def _take_page(
    invoice: Invoice, page: ParsedInvoice, proposal: Proposal, arrival: Arrival, actor: User | None, now: datetime
) -> bool:
    stated = invoice.stated
    if not page.unconfirmed and not _adds_nothing(invoice, page):  # a hybrid PDF has XML of its own
        return False
    printed = printed_total(page, stated) if page.unconfirmed else page.printed_total
    if printed is not None:
        if not is_untouched(invoice):
            return False
        _change(invoice, replace(stated, printed_total=printed), invoice.vendor, actor, now)
    Companion.objects.create(invoice=invoice, original=arrival.original, sheets=_bare(proposal))
    return True


def _take_data(
    invoice: Invoice, data: ParsedInvoice, vendor: Vendor | None, arrival: Arrival, actor: User | None, now: datetime
) -> bool:
    page = invoice.stated
    is_reading = (page.unconfirmed or trust_behind(invoice) is not None) and is_untouched(invoice)
    if not is_reading or (invoice.is_automatic and _bears_out(invoice, data)):
        if adds_nothing := _adds_nothing(invoice, data):
            Companion.objects.create(invoice=invoice, original=arrival.original)
        return adds_nothing
    pages = Pages.objects.filter(invoice=invoice).first()
    assert invoice.original_id is not None
    Companion.objects.create(
        invoice=invoice, original_id=invoice.original_id, sheets=_bare(proposal_of(pages)) if pages else []
    )
    # A bill's pages are always those of its original.
    Pages.objects.filter(invoice=invoice, paper=None).delete()
    Pages.objects.filter(invoice=invoice).update(invoice=None)
    invoice.original, invoice.first_page = arrival.original, arrival.position
    # Whoever brought the figures that count must not approve them.
    invoice.entered_by = arrival.entered_by or invoice.entered_by
    _change(invoice, replace(data, printed_total=printed_total(page, data)), vendor, actor, now)
    return True


def _adds_nothing(invoice: Invoice, data: ParsedInvoice) -> bool:
    stored = replace(invoice.stated, currency=invoice.currency)
    return asks_the_same(stored, data, on_file=tuple(invoice.vendor.accounts) if invoice.vendor else ())


def _bears_out(invoice: Invoice, data: ParsedInvoice) -> bool:
    """Whether the XML would have been approved too, for the same payment."""
    trial = copy(invoice)
    trial.document = to_json(ParsedInvoice, data)
    return _adds_nothing(invoice, data) and not assess_invoice(trial).guard_obstacles


def _change(invoice: Invoice, data: ParsedInvoice, vendor: Vendor | None, actor: User | None, now: datetime) -> None:
    theirs = Q(vendor_id=invoice.vendor_id) | Q(vendor=vendor)
    if invoice.status == Status.APPROVED:
        void_approval(invoice, reason="Its page and its XML disagree.", actor=actor, now=now)
    restate(invoice, data, vendor)
    review_locked(invoice, now=now)
    request_reviews(theirs & ~Q(id=invoice.id), now=now)


def _bare(proposal: Proposal) -> object:
    return to_json(list[Sheet], [replace(sheet, words=()) for sheet in proposal.sheets])
