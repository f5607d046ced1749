"""The review page: what was found, what is recommended and why, and the buttons that decide."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.views.decorators.http import require_POST

from core.console import page, refusals_as_messages, show, signed_in
from core.errors import Refusal
from invoices.admin.cells import link
from invoices.admin.originals import preview, second_file
from invoices.admin.queue import QueueForm
from invoices.admin.timelines import events, timeline
from invoices.insight.corrections import beside
from invoices.insight.dispute import disputed
from invoices.models import WAITING, Decision, EvidenceKind, FindingKind, Invoice, Outcome, Review, Source, Status
from invoices.rules.blame import blamed
from invoices.selectors.decisions import relied_on
from invoices.selectors.holdbacks import holdbacks
from invoices.selectors.vendors import never_names_an_order, new_accounts
from invoices.services.decisions import decide, discard, reopen, withdraw_decision
from invoices.services.reviews import review_again

MOST_LISTED = 200


class DecisionForm(forms.Form):
    outcome = forms.ChoiceField(choices=Outcome.choices)
    reason = forms.CharField(required=False, max_length=2000)
    once = forms.BooleanField(required=False)
    review = forms.IntegerField()
    findings = forms.TypedMultipleChoiceField(coerce=int, required=False)

    def __init__(self, data: Any, invoice: Invoice) -> None:
        super().__init__(data)
        self.fields["findings"].choices = [(found.pk, found) for found in invoice.findings.all()]  # type: ignore[attr-defined]


def review_url(invoice_id: int) -> str:
    return reverse("admin:invoices_invoice_change", args=[invoice_id])


def show_review(request: HttpRequest, invoice_id: int, *, error: str = "") -> HttpResponse:
    invoices = Invoice.objects.select_related("vendor", "order", "credits", "entered_by", "original")
    invoice = get_object_or_404(invoices.defer("original__content"), pk=invoice_id)
    reviews = list(invoice.reviews.all())
    by_id: dict[str, Review] = {str(review.pk): review for review in reviews}
    review = by_id.get(request.GET.get("review", "")) or by_id.get(str(invoice.review_id))
    is_earlier = review is not None and review.pk != invoice.review_id
    evidence = list(review.evidence.all()) if review else []
    findings = list(invoice.findings.all())
    kinds = {found.kind for found in findings}
    decisions = list(invoice.decisions.select_related("withdrawn_by"))
    queue = QueueForm(request.GET)
    chosen = [str(found.pk) in request.POST.getlist("findings") for found in findings]
    marks = chosen if any(chosen) else blamed([(found.kind, found.cover) for found in findings])
    is_open = invoice.status in WAITING and invoice.source != Source.HISTORY and not is_earlier
    awaits_export = invoice.status == Status.APPROVED and not invoice.batch_id
    return show(
        request,
        "invoices/review.html",
        str(invoice),
        opts=Invoice._meta,
        original=invoice,
        invoice=invoice,
        stated=invoice.stated if invoice.document else None,
        review=review,
        events=events(invoice, reviews, decisions),
        is_earlier=is_earlier,
        findings=review.rulings if review and is_earlier else findings,
        reflections=[cited for cited in evidence if cited.kind == EvidenceKind.REFLECTION],
        moments=timeline(invoice, [cited for cited in evidence if cited.kind != EvidenceKind.REFLECTION]),
        standing=next((decision for decision in reversed(decisions) if not decision.withdrawn_at), None),
        is_open=is_open,
        today=timezone.localdate(),
        preview=preview(invoice),
        second=second_file(invoice),
        place=queue.place_of(invoice) if invoice.status in WAITING else None,
        queue_query=queue.query,
        is_disputed=bool(disputed(invoice, findings)),
        reliance=[(one, relying) for one in decisions if (relying := list(relied_on(one)[:MOST_LISTED]))],
        held_back=holdbacks(Invoice.objects.filter(pk=invoice.pk)).get(invoice.pk) if awaits_export else None,
        may_discard=not invoice.batch_id and (invoice.is_automatic or is_open),
        corrections=invoice.corrections.exclude(status=Status.DISCARDED).order_by("id"),
        beside=beside(invoice.corrects, invoice) if invoice.corrects else None,
        by_prices=_is_checked_by_prices(invoice, review),
        never_names_an_order=is_open and FindingKind.NO_ORDER in kinds and never_names_an_order(invoice.vendor),
        new_accounts=new_accounts(invoice) if is_open and FindingKind.BANK_CHANGE in kinds else [],
        error=error,
        ticked=[found.pk for found, mark in zip(findings, marks, strict=True) if mark],
    )


def _is_checked_by_prices(invoice: Invoice, review: Review | None) -> bool:
    lines = review.comparisons_json if review else []
    if invoice.is_credit or any("ordered" in line for line in lines):
        return False
    return any("agreed" in line for line in lines) or bool(
        invoice.vendor and not invoice.vendor.needs_order and not invoice.order
    )


@page("payables/invoices/<int:invoice_id>/", name="invoice", needs="invoices.view_invoice")
def to_review(request: HttpRequest, invoice_id: int) -> HttpResponse:
    """The page above the buttons' addresses, where signing in leads if one of them was on its way."""
    return redirect(review_url(invoice_id) + QueueForm(request.GET).query)


@page("payables/invoices/<int:invoice_id>/decide/", name="invoice_decide", needs="invoices.escalate_invoice")
@require_POST
def decide_invoice(request: HttpRequest, invoice_id: int) -> HttpResponse:
    invoice = get_object_or_404(Invoice, pk=invoice_id)
    form, queue = DecisionForm(request.POST, invoice), QueueForm(request.GET)
    place = queue.place_of(invoice)  # now, while the invoice is still in the queue
    try:
        if not form.is_valid():
            stale = "findings" in form.errors
            causes = " ".join(f"{name.title()}: {' '.join(map(str, texts))}" for name, texts in form.errors.items())
            raise Refusal("The invoice has been reviewed again. Look at it once more." if stale else causes)
        given = form.cleaned_data
        objects = given["outcome"] != Outcome.APPROVE
        invoice = decide(
            invoice_id=invoice_id,
            outcome=Outcome(given["outcome"]),
            reason=given["reason"],
            once=given["once"] and not objects,
            finding_ids=given["findings"] if objects and "choosing" in request.POST else None,
            review_id=given["review"],
            actor=signed_in(request),
            now=timezone.now(),
        )
    except Refusal as refusal:
        return show_review(request, invoice_id, error=refusal.message)
    named = link("invoices_invoice_change", invoice_id, invoice)
    messages.success(request, format_html("{} is {}.", named, invoice.get_status_display().lower()))
    if "onward" not in request.POST:
        return redirect(review_url(invoice_id) + queue.query)
    return redirect(
        (review_url(place.next_id) if place and place.next_id else reverse("admin:invoice_queue")) + queue.query
    )


@page("payables/invoices/<int:invoice_id>/review/", name="invoice_review_again", needs="invoices.change_invoice")
@require_POST
def review_invoice_again(request: HttpRequest, invoice_id: int) -> HttpResponse:
    with refusals_as_messages(request):
        review_again(invoice_id=invoice_id, actor=signed_in(request), now=timezone.now())
        messages.success(request, "Reviewed against today's orders, terms and decisions.")
    return redirect(review_url(invoice_id))


@page("payables/invoices/<int:invoice_id>/reopen/", name="invoice_reopen", needs="invoices.decide_invoice")
@require_POST
def reopen_invoice(request: HttpRequest, invoice_id: int) -> HttpResponse:
    with refusals_as_messages(request):
        reason = request.POST.get("reason", "")
        reopen(invoice_id=invoice_id, reason=reason, actor=signed_in(request), now=timezone.now())
        messages.success(request, "The automatic approval is undone. A person now decides this invoice.")
    return redirect(review_url(invoice_id))


@page("payables/invoices/<int:invoice_id>/discard/", name="invoice_discard", needs="invoices.change_invoice")
@require_POST
def discard_invoice(request: HttpRequest, invoice_id: int) -> HttpResponse:
    with refusals_as_messages(request):
        reason = request.POST.get("reason", "")
        invoice = discard(invoice_id=invoice_id, reason=reason, actor=signed_in(request), now=timezone.now())
        messages.success(request, f"{invoice} is discarded.")
    return redirect(review_url(invoice_id))


@page("payables/decisions/<int:decision_id>/withdraw/", name="decision_withdraw", needs="invoices.decide_invoice")
@require_POST
def withdraw(request: HttpRequest, decision_id: int) -> HttpResponse:
    decision = get_object_or_404(Decision, pk=decision_id)
    with refusals_as_messages(request):
        reason = request.POST.get("reason", "")
        withdraw_decision(decision_id=decision_id, reason=reason, actor=signed_in(request), now=timezone.now())
        messages.success(request, "The decision is withdrawn, and is no longer a precedent.")
    return redirect(review_url(decision.invoice_id))
