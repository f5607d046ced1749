"""The console's way in: upload files, confirm a plain PDF, type an invoice, correct one."""

from dataclasses import replace

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone

from core.console import Shown, Stale, page, refuse_if_stale, seen_field, show, signed_in
from core.console.unsent import SEEN
from core.errors import Refusal
from core.profile import profile
from invoices.admin.originals import preview
from invoices.admin.review import review_url
from invoices.advice.lines import can_read_lines
from invoices.documents import MAX_DOCUMENT_BYTES, ParsedInvoice
from invoices.intake import prefill
from invoices.intake.files import take_files, uploaded
from invoices.intake.forms import MOST_ROWS, InvoiceForms
from invoices.intake.pages.proposal import Proposal
from invoices.models import FindingKind, Invoice
from invoices.rules.money import minor_unit
from invoices.services.intake import receive, revise

LISTED = 50


def _unconfirmed() -> QuerySet[Invoice]:
    return Invoice.objects.undecided().filter(findings__kind=FindingKind.UNCONFIRMED).order_by("id")


@page("payables/upload/", name="invoice_upload", needs="invoices.add_invoice")
def upload(request: HttpRequest) -> HttpResponse:
    taken = list(take_files(uploaded(request.FILES.getlist("file")), actor=signed_in(request), now=timezone.now()))
    return show(
        request,
        "invoices/intake/upload.html",
        "Add invoices",
        taken=taken,
        unconfirmed=_unconfirmed().select_related("vendor", "original").defer("original__content")[:LISTED],
        limit=MAX_DOCUMENT_BYTES,
        is_demo=profile().is_demo,
    )


@page("payables/type/", name="invoice_type", needs="invoices.add_invoice")
def type_in(request: HttpRequest) -> HttpResponse:
    blank = replace(Proposal.blank("").document, syntax="json", currency=profile().currency, unconfirmed=False)
    return _edit(request, None, Proposal(blank))


@page("payables/invoices/<int:invoice_id>/edit/", name="invoice_edit", needs="invoices.change_invoice")
def edit(request: HttpRequest, invoice_id: int) -> HttpResponse:
    invoice = get_object_or_404(Invoice.objects.live(), pk=invoice_id)
    return _edit(request, invoice, prefill.as_read(invoice))


def _edit(request: HttpRequest, invoice: Invoice | None, read: Proposal) -> HttpResponse:
    stated, origin = read.document, ""
    if request.method != "POST":
        forms, origin = _offered(invoice, stated)
    elif invoice and _is_stale(request, invoice, stated):
        forms = InvoiceForms(stated, posted=request.POST)
    else:
        forms = InvoiceForms(stated, posted=request.POST)
        if "fill" in request.POST:
            forms, origin = _refilled(request, forms, read, invoice)
        elif forms.is_valid():
            try:
                return _save(request, forms, invoice)
            except Refusal as refusal:
                forms.head.add_error(None, refusal.message)
    title = "Type an invoice" if invoice is None else f"{'Confirm' if stated.unconfirmed else 'Edit'} {invoice}"
    return show(
        request,
        "invoices/intake/form.html",
        title,
        invoice=invoice,
        preview=preview(invoice) if invoice else None,
        confirming=stated.unconfirmed,
        others=stated.unconfirmed and _unconfirmed().count() - 1,
        forms=forms,
        seen=seen_field(request, lambda: _shown(forms)) if invoice else "",
        origin=origin,
        doubts=[doubt.text for doubt in read.doubts],
        with_model=bool(read.text) and can_read_lines(),
        facts={
            "amounts": [[label, str(amount)] for label, amount in read.amounts],
            "decimals": -minor_unit(stated.currency).adjusted(),
            "mostRows": MOST_ROWS,
        },
    )


def _offered(invoice: Invoice | None, stated: ParsedInvoice) -> tuple[InvoiceForms, str]:
    vendor = invoice.vendor if invoice else None
    offer = (
        prefill.from_orders(stated, vendor, invoice.pk) if invoice and stated.unconfirmed else prefill.Prefill(stated)
    )
    return InvoiceForms(stated, shown=offer.document, vendor=vendor), offer.origin


def _shown(forms: InvoiceForms) -> Shown:
    return Shown.by(forms.head, [forms.lines, forms.charges])


def _is_stale(request: HttpRequest, invoice: Invoice, stated: ParsedInvoice) -> bool:
    """It needs no lock: `revise` refuses, under its own, any version but the one that was compared here."""
    if SEEN not in request.POST:
        return False
    request.POST = request.POST.copy()  # type: ignore[assignment]
    request.POST["version"] = invoice.version  # type: ignore[misc]
    try:
        refuse_if_stale(request, _shown(_offered(invoice, stated)[0]), invoice)
    except Stale:
        return True
    return False


def _refilled(
    request: HttpRequest, forms: InvoiceForms, read: Proposal, invoice: Invoice | None
) -> tuple[InvoiceForms, str]:
    """New lines under the head as it has been typed."""
    document = replace(forms.head_only(), lines=(), charges=(), allowances=())
    if request.POST["fill"] == "order":
        offer = prefill.from_orders(document, forms.vendor, invoice.pk if invoice else None)
    elif not (read_by_model := prefill.from_model(document, read.text)):
        return forms, "The model could not read the lines. Those below are unchanged."
    else:
        offer = read_by_model
    return InvoiceForms(read.document, shown=offer.document, vendor=forms.vendor), offer.origin


def _save(request: HttpRequest, forms: InvoiceForms, invoice: Invoice | None) -> HttpResponse:
    actor, now = signed_in(request), timezone.now()
    if invoice is None:
        saved = receive(document=forms.document(), vendor=forms.vendor, actor=actor, now=now)
    else:
        saved = revise(
            invoice_id=invoice.pk,
            document=forms.document(),
            vendor=forms.vendor,
            version=request.POST.get("version"),
            actor=actor,
            now=now,
        )
    status = "approved automatically" if saved.automatic else saved.get_status_display().lower()
    messages.success(request, f"{saved} is saved: {status}.")
    if "next" in request.POST and (following := _unconfirmed().first()):
        return redirect("admin:invoice_edit", following.pk)
    return redirect(review_url(saved.pk))
