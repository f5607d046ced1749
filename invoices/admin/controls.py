"""The stop switch and limits, second approvals of bank accounts, audit samples, and the list of decisions."""

from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.text import Truncator
from django.views.decorators.http import require_POST
from unfold.decorators import display

from core.access import holders
from core.console import (
    Part,
    ReadOnlyAdmin,
    Shown,
    edit_settings,
    page,
    refusals_as_messages,
    refuse_if_stale,
    seen_field_of,
    show,
    signed_in,
)
from core.errors import Refusal
from core.profile import profile
from invoices.admin.cells import badge, link
from invoices.admin.review import review_url
from invoices.insight.figures import shadow_record
from invoices.intake.forms import FigureField
from invoices.models import BankChange, Controls, CurrencyLimit, Decision, Invoice, Sample, Vendor
from invoices.selectors.controls import controls
from invoices.services.controls import check_sample, set_controls, set_currency_limit
from invoices.services.locking import for_update, lock_all_vendors
from invoices.services.vendors import decide_bank_change
from invoices.templatetags.payables import plain

MOST_LISTED = 100


class ControlsForm(forms.ModelForm[Controls]):
    """The stop switch is not here, so that a form opened before someone threw it cannot undo that."""

    class Meta:
        model = Controls
        fields = ["shadow_mode", "automatic_limit", "sample_percent", "legal_name", "tax_id"]


class CurrencyForm(forms.Form):
    currency = forms.CharField(min_length=3, max_length=3)
    rate = FigureField()
    automatic_limit = FigureField()


@page("payables/controls/", name="payables_controls", needs="invoices.view_controls")
def show_controls(request: HttpRequest) -> HttpResponse:
    form = edit_settings(
        request,
        lambda data: ControlsForm(data, instance=controls()),
        record=Controls,
        lock=_lock_controls,
        save=lambda valid: set_controls(values=valid.cleaned_data, actor=signed_in(request), now=timezone.now()),
    )
    if form is None:
        messages.success(request, "Saved.")
        return redirect("admin:payables_controls")
    return show(
        request,
        "invoices/controls.html",
        "Payables controls",
        form=form,
        controls=controls(),
        currency=profile().currency,
        shadow=shadow_record(),
        currencies=[(row, seen_field_of(_limits_of(row))) for row in _foreign_currencies()],
        seen_none=seen_field_of(_limits_of(CurrencyLimit())),
        approvers=holders("invoices.decide_invoice").order_by("username"),
        audits=dict(Sample.objects.values_list("result").annotate(Count("id"))),
        samples=Sample.objects.filter(result=Sample.Result.PENDING)
        .select_related("invoice")
        .order_by("id")[:MOST_LISTED],
    )


def _lock_controls() -> None:
    lock_all_vendors()
    list(for_update(Controls.objects.all()))


def _limits_of(row: CurrencyLimit) -> Shown:
    rate = row.rate if row.rate_currency == profile().currency else None
    return Shown(
        [Part.one("rate", "Rate", plain(rate)), Part.one("automatic_limit", "Limit", plain(row.automatic_limit))]
    )


def _foreign_currencies() -> list[CurrencyLimit]:
    """Those that are set, and blank rows for those that vendors or waiting bills use."""
    known = {row.currency: row for row in CurrencyLimit.objects.all()}
    used = Vendor.objects.order_by().values_list("currency").union(Invoice.objects.waiting().values_list("currency"))
    codes = {*known, *(code for (code,) in used)} - {"", profile().currency}
    return [known.get(code) or CurrencyLimit(currency=code) for code in sorted(codes)]


@page("payables/controls/currency/", name="payables_currency", needs="invoices.change_controls")
@require_POST
def set_currency(request: HttpRequest) -> HttpResponse:
    form = CurrencyForm(request.POST)
    with refusals_as_messages(request), transaction.atomic():
        if not form.is_valid():
            raise Refusal(" ".join(f"{field.label}: {field.errors[0]}" for field in form if field.errors))
        _lock_controls()
        stored = CurrencyLimit.objects.filter(currency=form.cleaned_data["currency"].upper()).first() or CurrencyLimit()
        refuse_if_stale(request, _limits_of(stored), stored)
        row = set_currency_limit(actor=signed_in(request), now=timezone.now(), **form.cleaned_data)
        messages.success(request, f"{row} is saved." if row else "Bills in that currency go to a person.")
    return redirect("admin:payables_controls")


@page("payables/controls/autopilot/", name="payables_autopilot", needs="invoices.change_controls")
@require_POST
def switch_autopilot(request: HttpRequest) -> HttpResponse:
    wanted = request.POST.get("autopilot") == "on"
    with refusals_as_messages(request):
        set_controls(values={"autopilot": wanted}, actor=signed_in(request), now=timezone.now())
    return redirect("admin:payables_controls")


@page("payables/samples/<int:sample_id>/check/", name="sample_check", needs="invoices.change_sample")
@require_POST
def check(request: HttpRequest, sample_id: int) -> HttpResponse:
    sample = get_object_or_404(Sample, pk=sample_id)
    with refusals_as_messages(request):
        right, note = request.POST.get("result") == Sample.Result.RIGHT, request.POST.get("note", "")
        check_sample(sample_id=sample_id, right=right, note=note, actor=signed_in(request), now=timezone.now())
        messages.success(request, "Your check is recorded.")
    return redirect(review_url(sample.invoice_id))


@page("payables/bank-changes/", name="bank_changes", needs="invoices.view_bankchange")
def bank_changes(request: HttpRequest) -> HttpResponse:
    changes = BankChange.objects.select_related("vendor", "requested_by", "decided_by")
    return show(
        request,
        "invoices/bank_changes.html",
        "Bank account changes",
        pending=changes.filter(status=BankChange.Status.PENDING).order_by("id"),
        settled=changes.exclude(status=BankChange.Status.PENDING).order_by("-id")[:MOST_LISTED],
    )


@page("payables/bank-changes/<int:change_id>/", name="bank_change_decide", needs="invoices.decide_bankchange")
@require_POST
def decide_change(request: HttpRequest, change_id: int) -> HttpResponse:
    with refusals_as_messages(request):
        change = decide_bank_change(
            change_id=change_id,
            confirm=request.POST.get("decision") == "confirm",
            note=request.POST.get("note", ""),
            actor=signed_in(request),
            now=timezone.now(),
        )
        messages.success(request, f"The change for {change.vendor} is {change.status}.")
    return redirect("admin:bank_changes")


@admin.register(Decision)
class DecisionAdmin(ReadOnlyAdmin):
    list_display = ["about", "seller", "verdict", "why", "decided_by_name", "decided_at"]
    list_display_links = None
    list_filter = ["outcome", "once", "self_approved", ("withdrawn_at", admin.EmptyFieldListFilter)]
    search_fields = ["reason", "decided_by_name", "invoice__number", "invoice__vendor__name"]
    ordering = ["-id"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Decision]:
        return Decision.objects.select_related("invoice__vendor").defer("invoice__document")

    @display(description="Invoice")
    def about(self, decision: Decision) -> str:
        return link("invoices_invoice_change", decision.invoice_id, decision.invoice)

    @display(description="Vendor")
    def seller(self, decision: Decision) -> str:
        return str(decision.invoice.vendor or decision.invoice.vendor_name)

    @display(description="Decision")
    def verdict(self, decision: Decision) -> str:
        remarks = {"once": decision.once, "self-approved": decision.self_approved, "withdrawn": decision.withdrawn_at}
        label = ", ".join([decision.get_outcome_display(), *(word for word, holds in remarks.items() if holds)])
        return badge("" if decision.withdrawn_at else decision.outcome, label)

    @display(description="Reason")
    def why(self, decision: Decision) -> str:
        return Truncator(decision.reason).chars(80)
