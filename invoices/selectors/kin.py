"""The other documents that one may repeat, credit or correct."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Q, QuerySet

from invoices.documents import ParsedInvoice
from invoices.documents.codes import CORRECTION
from invoices.models import Invoice, InvoiceType, Source, Status, Vendor
from invoices.models.invoices import ONCE_APPROVED, VOID
from invoices.rules.duplicates import same_number
from invoices.rules.facts import DocumentFacts, OrderFacts
from invoices.rules.keys import number_cores
from invoices.rules.money import ZERO

_FIELDS = (
    *("id", "number", "issue_date", "total", "currency", "status", "order_id", "order_ref", "iban"),
    *("original__sha256", "first_page", "vendor_id", "vendor__code"),
)


def others_than(invoice: Invoice) -> Any:
    return Invoice.objects.exclude(id=invoice.id or 0).exclude(status=Status.DISCARDED)


def earlier(
    document: ParsedInvoice, invoice: Invoice, orders: Sequence[OrderFacts], sha256: str
) -> list[DocumentFacts]:
    """Candidates for the duplicate rule. What is already paid counts as earlier, whenever it was entered."""
    before, vendor = others_than(invoice), invoice.vendor
    if invoice.id:
        before = before.filter(Q(id__lt=invoice.id) | Q(status=Status.APPROVED) | Q(source=Source.HISTORY))
    alike = before.filter(type=InvoiceType.CREDIT_NOTE if document.is_credit else InvoiceType.INVOICE)
    own = alike.filter(vendor=vendor) if vendor else alike.filter(vendor=None, vendor_name__iexact=document.seller_name)
    same_day = Q(issue_date=document.issue_date, total=document.total or ZERO)
    if vendor is None or vendor.needs_order:
        same_day &= ~Q(order=None, order_ref="")
    if orders:
        same_day &= Q(order__in=[order.id for order in orders]) | Q(order=None)
    branches = [own.filter(same_day), *[before.filter(original__sha256=sha256)] * bool(sha256)]
    if vendor:
        twins = Vendor.objects.filter(match_keys__overlap=vendor.match_keys).exclude(id=vendor.id)
        branches.append(alike.filter(_numbered(document.number), vendor__in=twins))
    rows = own.filter(_numbered(document.number)).values_list(*_FIELDS)
    rows = rows.union(*(branch.values_list(*_FIELDS) for branch in branches))
    return sorted((_facts(row, invoice) for row in rows), key=lambda facts: facts.id)


def credited(document: ParsedInvoice, invoice: Invoice) -> DocumentFacts | None:
    return _named(document.original_invoice, invoice) if document.is_credit and document.original_invoice else None


def corrected_number(document: ParsedInvoice) -> str:
    """The number of the bill that a correction is for. One that names none keeps its original's."""
    is_correction = document.type_code == CORRECTION and not document.is_credit
    return (document.original_invoice or document.number) if is_correction else ""


def replaced_by(document: ParsedInvoice, invoice: Invoice) -> DocumentFacts | None:
    """What a correction takes the place of. Not a bill with a credit note, which would then be taken back twice."""
    if not (number := corrected_number(document)) or not (first := _named(number, invoice)):
        return None
    others = others_than(invoice)
    while first.status == Status.REPLACED:
        later = others.filter(corrects=first.id, status__in=ONCE_APPROVED)
        if not (row := later.values_list(*_FIELDS).first()):
            return None  # its correction is this one's own, or was filed elsewhere
        first = _facts(row, invoice)
    is_credited = others.filter(credits=first.id).exclude(status__in=VOID).exists()
    return None if is_credited or first.currency != document.currency else first


def correction_of(document: ParsedInvoice, invoice: Invoice) -> DocumentFacts | None:
    """A standing correction that names this bill, which may have come before it."""
    if document.is_credit or corrected_number(document) or not (core := number_cores(document.number)[1]):
        return None
    rows = Invoice.objects.filter(vendor=invoice.vendor, corrects_core=core).exclude(corrects_core="")
    row = rows.exclude(status__in=VOID).order_by("-id").values_list(*_FIELDS).first()
    return _facts(row, invoice) if row else None


def _named(number: str, invoice: Invoice) -> DocumentFacts | None:
    rows: QuerySet[Any, Any] = others_than(invoice).filter(
        _numbered(number), vendor=invoice.vendor, type=InvoiceType.INVOICE
    )
    if invoice.id:
        # Never its own correction, or two could replace each other.
        rows = rows.exclude(corrects=invoice.id).filter(Q(corrects_core="") | Q(id__lt=invoice.id))
    best_first = (_facts(row, invoice) for row in rows.order_by("is_duplicate", "-issue_date").values_list(*_FIELDS))
    named = [facts for facts in best_first if same_number(number, facts.number)]
    return min(named, key=lambda facts: (facts.status not in ONCE_APPROVED, facts.status in VOID), default=None)


def _numbered(number: str) -> Q:
    parted, joined = number_cores(number)
    return Q(core_parted=parted) | Q(core_joined=joined) if parted else Q(id__in=[])


def _facts(row: tuple[Any, ...], invoice: Invoice) -> DocumentFacts:
    *values, sha256, first_page, vendor_id, code = row
    sha256 = sha256 if first_page == invoice.first_page else ""  # one file may hold several bills
    whose = "" if vendor_id == invoice.vendor_id else code or "no vendor"
    return DocumentFacts(sha256=sha256 or "", other_vendor=whose, **dict(zip(_FIELDS, values, strict=False)))
