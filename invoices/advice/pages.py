"""Paste a clause, check the proposed term, and save it."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse_lazy
from django.utils import timezone

from core.console import page, show, signed_in
from core.errors import Refusal
from core.llm.environment import service
from invoices.advice.clauses import BY_RULES, LONGEST_CLAUSE, propose_term
from invoices.models import HOLDS, Effect, FindingKind, Term, Vendor
from invoices.services.terms import save_term

_DAY = forms.DateInput({"type": "date"}, "%Y-%m-%d")


class ClauseForm(forms.Form):
    vendor = forms.ModelChoiceField(Vendor.objects.order_by("name"), required=False, empty_label="As the clause says")
    text = forms.CharField(label="Clause", max_length=LONGEST_CLAUSE, widget=forms.Textarea({"rows": 5}))


class ConfirmForm(ClauseForm):
    vendor = forms.ModelChoiceField(Vendor.objects.order_by("name"), required=False, empty_label="All vendors")
    effective_from = forms.DateField(label="First day", widget=_DAY)
    effective_to = forms.DateField(label="Last day", required=False, widget=_DAY)
    finding = forms.ChoiceField(
        choices=[("", "None"), *((kind.value, kind.label) for kind in FindingKind if kind not in HOLDS)], required=False
    )
    effect = forms.ChoiceField(choices=[("", "None"), *Effect.choices], required=False)
    detail = Term._meta.get_field("detail").formfield(
        widget=forms.TextInput({"data-known": reverse_lazy("admin:term_details")})
    )
    limit = Term._meta.get_field("limit").formfield()


@page("payables/clause/", name="read_clause", needs="invoices.add_term")
def read_clause(request: HttpRequest) -> HttpResponse:
    confirming, proposal = "confirm" in request.POST, None
    form = (ConfirmForm if confirming else ClauseForm)(request.POST or None)
    if form.is_valid() and confirming:
        try:
            term = save_term(values=form.cleaned_data, actor=signed_in(request), now=timezone.now())
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        else:
            messages.success(request, "The term is saved. Invoices that wait under it are being reviewed again.")
            return redirect("admin:invoices_term_change", term.pk)
    elif form.is_valid():
        proposal = propose_term(actor=signed_in(request), **form.cleaned_data)
        form = ConfirmForm(initial=vars(proposal))
    return show(
        request,
        "invoices/clause.html",
        "Read a contract clause",
        form=form,
        confirming=isinstance(form, ConfirmForm),
        proposal=proposal,
        by_rules=proposal and proposal.read_by == BY_RULES,
        model=groq.model if (groq := service()) else "",
    )
