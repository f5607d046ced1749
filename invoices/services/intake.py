"""Storing documents, and correcting them."""

import hashlib
from dataclasses import fields, replace
from datetime import datetime
from pathlib import PurePath
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q

from core import audit
from core.access import require
from core.errors import Conflict, Refusal
from core.models import User
from core.profile import hotel_zone
from invoices.documents import ParsedInvoice, UnreadableDocument
from invoices.models import Invoice, InvoiceType, Original, Source, Status, Vendor
from invoices.rules import sums
from invoices.rules.keys import number_cores
from invoices.rules.match import is_prepayment
from invoices.rules.money import ZERO, exact
from invoices.rules.standing import with_stated_payment
from invoices.rules.stored import to_json
from invoices.rules.widening import departures
from invoices.selectors.kin import corrected_number
from invoices.selectors.vendors import currency_of, find_vendor
from invoices.services.decisions import require_not_replaced, void_approval
from invoices.services.locking import lock_invoice, lock_unlisted, lock_vendors
from invoices.services.reviews import request_reviews, review_locked
from invoices.services.trust import count_confirmation, note_revision

LONGEST_NUMBER = 200
READ_FROM_PAGE = "pdf"
PDF, XML, JSON = "application/pdf", "application/xml", "application/json"
_MEDIA_TYPES = {b"%PDF-": PDF, b"\x89PNG": "image/png", b"\xff\xd8\xff": "image/jpeg"}


class File(NamedTuple):
    name: str
    content: bytes


def unreadable(error: UnreadableDocument) -> Refusal:
    return Refusal(error.message, code="unreadable", details=error.fields or None)


@transaction.atomic
def receive(
    *,
    document: ParsedInvoice,
    file: File | None = None,
    vendor: Vendor | None = None,
    source: Source | None = None,
    use_memory: bool = True,
    actor: User | None,
    now: datetime,
) -> Invoice:
    """Store the document as stated, and review it. A duplicate is stored too."""
    require(actor, "invoices.add_invoice")
    invoice = Invoice(
        source=source or (Source.DOCUMENT if file else Source.TYPED),
        original=keep(file, document) if file else None,
        status=Status.REVIEWING,
        entered_by=actor,
        received_at=now,
    )
    vendor = vendor or find_vendor(document)
    if vendor is None:
        lock_unlisted()
    restate(invoice, document, lock_vendors([vendor.id])[vendor.id] if vendor else None)
    audit.record("invoice.received", invoice, actor=actor, now=now, total=invoice.total, currency=invoice.currency)
    review_locked(invoice, now=now, use_memory=use_memory)
    return invoice


def unreviewed(
    document: ParsedInvoice, vendor: Vendor | None, source: Source, *, actor: User | None, now: datetime
) -> Invoice:
    """An unsaved invoice, for a caller that stores many at once. Its review is left to the backlog."""
    invoice = Invoice(source=source, status=Status.REVIEWING, entered_by=actor, received_at=now, review_due_at=now)
    _state(invoice, with_stated_payment(document), vendor)
    return invoice


@transaction.atomic
def revise(
    *,
    invoice_id: int,
    document: ParsedInvoice,
    vendor: Vendor | None = None,
    version: str | None = None,
    actor: User | None,
    now: datetime,
) -> Invoice:
    """Confirm or correct an invoice, and review it again. An approval is void; the original stays as it came.

    `version` is the one that the person began from: if the invoice has changed since, they must look again.
    """
    require(actor, "invoices.change_invoice")
    named = vendor or find_vendor(document)
    invoice = lock_invoice(invoice_id, new_vendor=named)
    if invoice.source == Source.HISTORY:
        raise Conflict("This is imported history. Correct it in the file, and import that again.", code="history")
    if invoice.batch_id:
        raise Conflict(f"{invoice} has been exported for payment. Ask the vendor for a credit note.", code="exported")
    if invoice.status == Status.REJECTED:
        raise Conflict(f"{invoice} is rejected. Withdraw that decision before you change it.", code="decided")
    if invoice.status == Status.DISCARDED:
        raise Conflict(f"{invoice} has been discarded. Upload it again if it is wanted.", code="decided")
    require_not_replaced(invoice)
    if version is not None and version != invoice.version:
        raise Conflict(f"{invoice} has changed since you opened it. Cancel, and look at it again.", code="changed")
    before, former_vendor_id = invoice.stated, invoice.vendor_id
    if vendor is None and invoice.vendor and document.seller_name == before.seller_name:
        named = invoice.vendor
    if named:
        named.refresh_from_db()
    if before.syntax == READ_FROM_PAGE != document.syntax:
        document = _with_rest_of_page(document, before)
    _state(invoice, replace(document, unconfirmed=False), named)
    after = invoice.stated
    if after == before and invoice.vendor_id == former_vendor_id:
        return invoice
    if invoice.status == Status.APPROVED:
        void_approval(invoice, reason="The invoice was edited after approval.", actor=actor, now=now)
    if actor:
        invoice.editors.add(actor)
    changed = [field.name for field in fields(after) if getattr(after, field.name) != getattr(before, field.name)]
    if invoice.original_id:
        _note_alteration(invoice, before, actor)
    action = "invoice.confirmed" if before.unconfirmed else "invoice.edited"
    audit.record(action, invoice, actor=actor, now=now, fields=changed, former_total=before.total, total=invoice.total)
    pages = note_revision(invoice, before, former_vendor_id, actor=actor, now=now)
    review_locked(invoice, now=now)
    if pages and before.unconfirmed:
        count_confirmation(invoice, pages, actor=actor)
    # It may have freed an order, or have become the invoice that a later one repeats.
    theirs = Q(vendor_id=former_vendor_id) | Q(vendor_id=invoice.vendor_id)
    request_reviews(theirs & Q(review_due_at=None) & ~Q(id=invoice.id), now=now)
    return invoice


def _with_rest_of_page(sent: ParsedInvoice, page: ParsedInvoice) -> ParsedInvoice:
    """The API's invoice has room for one account and one tax ID, and none for a mark. The rest keeps its holds."""
    return replace(
        sent,
        syntax=page.syntax,
        marked_as=page.marked_as,
        accounts=page.accounts if sent.accounts == page.accounts[:1] else sent.accounts,
        seller_tax_ids=page.seller_tax_ids if sent.seller_tax_ids == page.seller_tax_ids[:1] else sent.seller_tax_ids,
    )


def _note_alteration(invoice: Invoice, before: ParsedInvoice, actor: User | None) -> None:
    """Any edit departs from an e-invoice. A page's reading is only a proposal, so its lines and blanks do not."""
    changes = departures(before, invoice.stated)
    if changes or before.syntax != READ_FROM_PAGE:
        told = f"Edited by {actor or 'the operator'}{': ' if changes else ''}{'; '.join(changes)}."
        invoice.alteration = (
            invoice.alteration if told in invoice.alteration else f"{invoice.alteration} {told}".strip()
        )


def restate(invoice: Invoice, document: ParsedInvoice, vendor: Vendor | None) -> None:
    """Give a locked invoice, or a new one, what its file says. The caller reviews it."""
    _state(invoice, with_stated_payment(document), vendor)
    invoice.save()


def keep(file: File, document: ParsedInvoice, media_type: str = "") -> Original:
    by_content = (
        media for mark, media in _MEDIA_TYPES.items() if mark in file.content[: 1024 if mark == b"%PDF-" else 4]
    )
    name = "".join(char for char in PurePath(file.name).name if char.isprintable())
    return Original.objects.create(
        name=name[-255:] or "invoice",
        media_type=media_type or next(by_content, JSON if document.syntax == "json" else XML),
        sha256=hashlib.sha256(file.content).hexdigest(),
        content=file.content,
    )


def _state(invoice: Invoice, document: ParsedInvoice, vendor: Vendor | None) -> None:
    """Copy what the document states into the row."""
    document = document.with_positive_total()
    needed = {"number": document.number, "date": document.issue_date, "total": document.total is not None}
    if not document.unconfirmed and (missing := [name for name, given in needed.items() if not given]):
        raise Refusal(f"The invoice needs its {' and '.join(missing)}.", code="invalid")
    if len(document.number) > LONGEST_NUMBER:
        raise Refusal(f"The invoice's number is longer than {LONGEST_NUMBER} characters.", code="invalid")
    currency = document.currency or currency_of(vendor)
    invoice.document = to_json(ParsedInvoice, document)
    invoice.vendor, invoice.vendor_name = vendor, document.seller_name
    invoice.number = document.number
    invoice.core_parted, invoice.core_joined = number_cores(document.number)
    invoice.corrects_core = number_cores(corrected_number(document))[1][:LONGEST_NUMBER]
    invoice.type = InvoiceType.CREDIT_NOTE if document.is_credit else InvoiceType.INVOICE
    invoice.is_prepayment = is_prepayment(document)
    invoice.issue_date = document.issue_date or invoice.received_at.astimezone(hotel_zone()).date()
    invoice.governing_date = invoice.issue_date
    invoice.currency = currency
    invoice.total = exact(document.total or ZERO, currency)
    invoice.tax_total = None if document.tax_total is None else exact(document.tax_total, currency)
    invoice.prepaid = exact(document.prepaid or ZERO, currency)
    invoice.payable = exact(sums.payable(document) if document.payable is None else document.payable, currency)
    invoice.iban = document.accounts[0] if document.accounts else ""
    invoice.direct_debit = document.is_settled_otherwise
    invoice.order_ref = ", ".join(document.order_refs)
