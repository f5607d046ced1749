"""The console's way in: upload files, confirm a page's reading, type an invoice, correct one."""

from dataclasses import replace

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone

from core.console import Shown, Stale, page, refuse_if_stale, seen_field, show, signed_in
from core.console.unsent import SEEN
from core.errors import Refusal
from core.profile import profile
from invoices.admin.originals import preview, second_file
from invoices.admin.review import review_url
from invoices.advice.lines import can_read_lines
from invoices.documents import MAX_DOCUMENT_BYTES
from invoices.intake import prefill
from invoices.intake.files import uploaded
from invoices.intake.forms import MOST_ROWS, InvoiceForms
from invoices.intake.pages.proposal import Proposal
from invoices.intake.pointers import point
from invoices.mailbox.uploads import take_uploads
from invoices.models import FindingKind, Invoice, Pages, Status
from invoices.rules.money import ZERO, minor_unit
from invoices.services.intake import receive, revise

LISTED = 50


def _unconfirmed() -> QuerySet[Invoice]:
    return Invoice.objects.undecided().filter(findings__kind=FindingKind.UNCONFIRMED).order_by("id")


@page("payables/upload/", name="invoice_upload", needs="invoices.add_invoice")
def upload(request: HttpRequest) -> HttpResponse:
    taken = list(take_uploads(uploaded(request.FILES.getlist("file")), actor=signed_in(request), now=timezone.now()))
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


@page("payables/invoices/<int:invoice_id>/reading/", name="invoice_reading", needs="invoices.change_invoice")
def reading(request: HttpRequest, invoice_id: int) -> HttpResponse:
    """Whether the picture has been read. It may have turned out to be no bill."""
    invoice = get_object_or_404(Invoice, pk=invoice_id)
    is_open = invoice.status != Status.DISCARDED and invoice.document.get("unconfirmed")
    facts = {
        "invoice": invoice,
        "awaits_ocr": is_open and Pages.objects.filter(invoice=invoice, proposal__awaits_ocr=True).exists(),
        "read_url": reverse("admin:invoice_edit", args=[invoice.pk]) if is_open else review_url(invoice.pk),
    }
    return render(request, "invoices/intake/reading.html", facts)


def _edit(request: HttpRequest, invoice: Invoice | None, read: Proposal) -> HttpResponse:
    stated, vendor = read.document, invoice.vendor if invoice else None
    if request.method != "POST":
        forms = InvoiceForms(stated, vendor=vendor)
    else:
        is_stale = invoice is not None and _is_stale(request, invoice, read)
        forms = InvoiceForms(stated, posted=_with_added_row(request.POST), vendor=vendor)
        if is_stale or "add" in request.POST:
            pass
        elif "fill" in request.POST:
            forms, read = _refilled(forms, read)
        elif forms.is_valid():
            try:
                return _save(request, forms, invoice)
            except Refusal as refusal:
                forms.head.add_error(None, refusal.message)
    pointers = point(forms, read)
    title = "Type an invoice" if invoice is None else f"{'Confirm' if stated.unconfirmed else 'Edit'} {invoice}"
    return show(
        request,
        "invoices/intake/form.html",
        title,
        invoice=invoice,
        preview=preview(invoice, read.sheets) if invoice else None,
        second=second_file(invoice) if invoice else None,
        confirming=stated.unconfirmed,
        others=stated.unconfirmed and _unconfirmed().count() - 1,
        forms=forms,
        seen=seen_field(request, lambda: _shown(forms)) if invoice else "",
        awaits_ocr=read.awaits_ocr,
        doubts=pointers.doubts,
        marks=pointers.marks,
        checked=prefill.checked(stated) if stated.unconfirmed and request.method != "POST" else [],
        with_model=bool(read.text) and can_read_lines(),
        facts={
            "decimals": -minor_unit(stated.currency).adjusted(),
            "forOthers": str(stated.paid_for_others or ZERO),
            "mostRows": MOST_ROWS,
        },
    )


def _shown(forms: InvoiceForms) -> Shown:
    return Shown.by(forms.head, [forms.lines, forms.charges])


def _is_stale(request: HttpRequest, invoice: Invoice, read: Proposal) -> bool:
    """It needs no lock: `revise` refuses, under its own, any version but the one that was compared here."""
    if SEEN not in request.POST:
        return False
    request.POST = request.POST.copy()  # type: ignore[assignment]
    request.POST["version"] = invoice.version  # type: ignore[misc]
    try:
        refuse_if_stale(request, _shown(InvoiceForms(read.document, vendor=invoice.vendor)), invoice)
    except Stale:
        return True
    return False


def _with_added_row(posted: QueryDict) -> QueryDict:
    """Without JavaScript, the server adds the row."""
    posted, name = posted.copy(), f"{posted.get('add')}-TOTAL_FORMS"
    if (count := posted.get(name, "")[:6]).isdecimal():
        posted[name] = str(min(int(count) + 1, MOST_ROWS))
    return posted


def _refilled(forms: InvoiceForms, read: Proposal) -> tuple[InvoiceForms, Proposal]:
    """The model's lines under the head as it has been typed."""
    if by_model := prefill.with_model(replace(read, document=forms.head_only())):
        return InvoiceForms(read.document, shown=by_model.document, vendor=forms.vendor), by_model
    forms.head.add_error(None, "The model could not read the lines. Those below are unchanged.")
    return forms, read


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
