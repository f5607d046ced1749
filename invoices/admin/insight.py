"""Pages that only read: the charts, a vendor's timeline, questions to memory, and the dispute note."""

from urllib.parse import quote

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone

from core.console import page, refusals_as_messages, show
from invoices.admin.drawing import Axis, bars
from invoices.admin.review import review_url
from invoices.insight.dispute import dispute_note
from invoices.insight.figures import figures
from invoices.insight.questions import ask
from invoices.insight.timeline import vendor_timeline
from invoices.models import Invoice, Vendor
from invoices.selectors.terms import in_force
from invoices.selectors.vendors import never_names_an_order

RECENT_INVOICES = 10


@page("payables/figures/", name="payables_figures", needs="invoices.view_invoice")
def charts(request: HttpRequest) -> HttpResponse:
    found = figures(today=timezone.localdate())
    year = found.year
    return show(
        request,
        "invoices/figures.html",
        "Payables figures",
        figures=found,
        year=year,
        touchless=bars(found.months, lambda month: month.touchless_rate, top=1),
        stopped={
            currency: bars(found.months, lambda month, currency=currency: month.stopped.get(currency))  # type: ignore[misc]
            for currency in year.stopped
        },
        most=max((kind.total for kind in found.exceptions), default=1),
    )


@page("payables/vendors/<int:vendor_id>/timeline/", name="vendor_timeline", needs="invoices.view_invoice")
def timeline(request: HttpRequest, vendor_id: int) -> HttpResponse:
    vendor, today = get_object_or_404(Vendor, pk=vendor_id), timezone.localdate()
    found = vendor_timeline(vendor, today=today)
    axis = Axis(found)
    return show(
        request,
        "invoices/vendor_timeline.html",
        f"Timeline of {vendor}",
        vendor=vendor,
        never_names_an_order=never_names_an_order(vendor),
        turns=found.turns,
        lanes=[axis.lane(lane) for lane in found.lanes],
        notes=[axis.band(term) for term in found.notes if axis.start <= term.effective_from < axis.end],
        ticks=axis.ticks(),
        terms=in_force(vendor, today),
        invoices=found.invoices[:RECENT_INVOICES],
    )


class QuestionForm(forms.Form):
    q = forms.CharField(required=False, max_length=500)


@page("payables/memory/", name="ask_memory", needs="memory.view_memory")
def ask_memory(request: HttpRequest) -> HttpResponse:
    form = QuestionForm(request.GET)
    text = form.cleaned_data["q"] if form.is_valid() else ""
    return show(request, "invoices/memory.html", "Ask the memory", form=form, text=text, answer=text and ask(text))


@page("payables/invoices/<int:invoice_id>/dispute/", name="invoice_dispute", needs="invoices.view_invoice")
def dispute(request: HttpRequest, invoice_id: int) -> HttpResponse:
    invoice = get_object_or_404(Invoice, pk=invoice_id)
    with refusals_as_messages(request):
        note = dispute_note(invoice)
        mail = f"mailto:?subject={quote(note.subject, safe='')}&body={quote(note.body, safe='')}"
        return show(request, "invoices/dispute.html", "Dispute note", invoice=invoice, note=note, mail=mail)
    return redirect(review_url(invoice_id))
