"""The console's pages for papers, and its buttons for lessons and trust."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from core.console import page, refusals_as_messages, show, signed_in
from invoices.admin import originals
from invoices.admin.review import review_url
from invoices.models import Companion, Invoice, Paper, PaperKind, Vendor
from invoices.papers import learning, services
from invoices.papers.selectors import bills_in, listed, papers_in, proposal_of, sheets_of
from invoices.selectors.trust import trust_offers
from invoices.services import trust

VIEW = "invoices.view_paper"
PER_PAGE = 50


def _vendor_field(empty: str) -> Any:
    return forms.ModelChoiceField(Vendor.objects.only("name"), required=False, empty_label=empty)


class FilterForm(forms.Form):
    vendor = _vendor_field("Any vendor")
    kind = forms.ChoiceField(choices=[("", "Any kind"), *PaperKind.choices], required=False)
    to_check = forms.BooleanField(required=False)


class PaperForm(forms.Form):
    kind = forms.ChoiceField(choices=services.KINDS)
    vendor = _vendor_field("Not among our vendors")
    version = forms.CharField(required=False, widget=forms.HiddenInput)


@page("payables/papers/", name="papers", needs=VIEW)
def paper_list(request: HttpRequest) -> HttpResponse:
    form = FilterForm(request.GET)
    form.is_valid()
    chosen = {name: value for name, value in form.cleaned_data.items() if value}
    papers = Paper.objects.to_check() if chosen.pop("to_check", False) else Paper.objects.filed()
    rows = Paginator(listed(papers.filter(**chosen)).order_by("-id"), PER_PAGE).get_page(request.GET.get("page"))
    return show(request, "invoices/papers/list.html", "Papers", form=form, rows=rows)


@page("payables/papers/<int:paper_id>/", name="paper", needs=VIEW)
def paper_page(request: HttpRequest, paper_id: int) -> HttpResponse:
    paper = get_object_or_404(listed(Paper.objects.all()), pk=paper_id)
    form = PaperForm(initial={"kind": paper.kind, "vendor": paper.vendor_id, "version": paper.version})
    if request.method == "POST" and (form := PaperForm(request.POST)).is_valid():
        with refusals_as_messages(request):
            actor, now = signed_in(request), timezone.now()
            became = services.correct_paper(paper_id=paper_id, actor=actor, now=now, **form.cleaned_data)
            if isinstance(became, Invoice):
                messages.success(request, f"It is now the bill {became}.")
                return redirect(review_url(became.pk))
            messages.success(request, f"It is filed as a {became.get_kind_display().lower()}.")
        return redirect("admin:paper", paper_id)
    proposal = proposal_of(paper.pages)
    preview = originals.preview_of(
        paper.original,
        proposal.sheets,
        page_url=lambda number: reverse("admin:paper_picture", args=[paper_id, number]),
        download_url=reverse("admin:paper_original", args=[paper_id]),
    )
    return show(
        request,
        "invoices/papers/paper.html",
        str(paper),
        paper=paper,
        form=form,
        doubts=proposal.doubts if paper.kind_in_doubt else (),
        preview=preview,
        bills=bills_in(paper.original),
        papers=papers_in(paper.original).exclude(pk=paper_id),
    )


@page("payables/papers/<int:paper_id>/pages/<int:number>/", name="paper_picture", needs=VIEW)
def paper_picture(request: HttpRequest, paper_id: int, number: int) -> HttpResponse:
    paper = get_object_or_404(Paper, pk=paper_id)
    return originals.picture_of(paper.original, proposal_of(paper.pages).sheets, number)


@page("payables/papers/<int:paper_id>/original/", name="paper_original", needs=VIEW)
def paper_original(request: HttpRequest, paper_id: int) -> HttpResponse:
    return originals.attachment(get_object_or_404(Paper, pk=paper_id).original)


@page("payables/invoices/<int:invoice_id>/companion/", name="companion", needs="invoices.view_invoice")
def companion_file(request: HttpRequest, invoice_id: int) -> HttpResponse:
    return originals.attachment(get_object_or_404(Companion, invoice=invoice_id).original)


@page(
    "payables/invoices/<int:invoice_id>/companion/<int:number>/",
    name="companion_picture",
    needs="invoices.view_invoice",
)
def companion_picture(request: HttpRequest, invoice_id: int, number: int) -> HttpResponse:
    companion = get_object_or_404(Companion, invoice=invoice_id)
    return originals.picture_of(companion.original, sheets_of(companion), number)


@page("payables/invoices/<int:invoice_id>/file/", name="invoice_file", needs=services.CHANGE)
@require_POST
def file_invoice(request: HttpRequest, invoice_id: int) -> HttpResponse:
    with refusals_as_messages(request):
        kind = request.POST.get("kind", "")
        paper = services.file_bill(invoice_id=invoice_id, kind=kind, actor=signed_in(request), now=timezone.now())
        messages.success(request, f"It has left the queue, and is filed as a {paper.get_kind_display().lower()}.")
        return redirect("admin:paper", paper.pk)
    return redirect(review_url(invoice_id))


@page("payables/trust-offers/", name="trust_offers", needs="invoices.view_vendor")
def offers(request: HttpRequest) -> HttpResponse:
    vendors = trust_offers().select_related("layout")
    return show(request, "invoices/papers/offers.html", "Vendors whose PDFs can be trusted", vendors=vendors)


@page("payables/vendors/<int:vendor_id>/trust/", name="vendor_trust", needs=trust.GIVE)
@require_POST
def give_trust(request: HttpRequest, vendor_id: int) -> HttpResponse:
    with refusals_as_messages(request):
        given = trust.give_trust(vendor_id=vendor_id, actor=signed_in(request), now=timezone.now())
        messages.success(request, f"The text PDFs of {given.vendor} are trusted from now on.")
    return _back(request, vendor_id)


@page("payables/vendors/<int:vendor_id>/end-trust/", name="vendor_end_trust", needs=trust.END)
@require_POST
def end_trust(request: HttpRequest, vendor_id: int) -> HttpResponse:
    with refusals_as_messages(request):
        trust.end_trust(vendor_id=vendor_id, actor=signed_in(request), now=timezone.now())
        messages.success(request, "A person confirms each PDF of this vendor.")
    return _back(request, vendor_id)


@page("payables/vendors/<int:vendor_id>/forget/", name="vendor_forget", needs=learning.FORGET)
@require_POST
def forget(request: HttpRequest, vendor_id: int) -> HttpResponse:
    with refusals_as_messages(request):
        lesson = request.POST.get("lesson", "")
        learning.forget(vendor_id=vendor_id, lesson=lesson, actor=signed_in(request), now=timezone.now())
        messages.success(request, "Forgotten. This vendor's unconfirmed bills are being read again.")
    return _back(request, vendor_id)


def _back(request: HttpRequest, vendor_id: int) -> HttpResponse:
    """The buttons stand on several pages."""
    back = request.POST.get("back", "")
    is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    return redirect(back if is_ours else reverse("admin:vendor_timeline", args=[vendor_id]))
