from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.text import Truncator
from django.views.decorators.http import require_POST
from unfold.contrib.filters.admin import AutocompleteSelectFilter
from unfold.decorators import display

from core.console import ConsoleAdmin, page, refusals_as_messages, signed_in
from invoices.admin.cells import badge, link, per_currency
from invoices.models import HOLDS, FindingKind, Term, Vendor
from invoices.rules.vocabulary import DETAILED
from invoices.selectors.terms import known_details, overpaid, term_warnings
from invoices.services.terms import lock_scopes, save_term, withdraw_term


@admin.register(Term)
class TermAdmin(ConsoleAdmin):
    fields = ["vendor", "text", "effective_from", "effective_to", "finding", "detail", "effect", "limit"]
    autocomplete_fields = ["vendor"]
    list_display = ["clause", "scope", "rule", "effective_from", "effective_to", "state"]
    list_filter = [("vendor", AutocompleteSelectFilter), "effect", "finding"]
    list_filter_submit = True
    list_select_related = ["vendor"]
    search_fields = ["text", "detail", "vendor__name", "vendor__code"]
    ordering = ["-effective_from", "-id"]
    change_form_outer_before_template = "invoices/term_effects.html"

    class Media:
        js = ["invoices/term.js"]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        field = super().formfield_for_dbfield(db_field, request, **kwargs)
        if field and db_field.name == "detail":
            field.widget.attrs["data-known"] = reverse("admin:term_details")
        return field

    def has_change_permission(self, request: HttpRequest, obj: Term | None = None) -> bool:
        return not (obj and obj.withdrawn_at) and super().has_change_permission(request, obj)

    def formfield_for_choice_field(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "finding":
            kwargs["choices"] = [("", "None"), *((kind.value, kind.label) for kind in FindingKind if kind not in HOLDS)]
        return super().formfield_for_choice_field(db_field, request, **kwargs)

    def lock(self, obj: Term) -> None:
        lock_scopes([obj.vendor_id])

    def save_model(self, request: HttpRequest, obj: Term, form: Any, change: bool) -> None:
        term = save_term(term_id=obj.pk, values=form.cleaned_data, actor=signed_in(request), now=timezone.now())
        obj.pk = term.pk
        for warning in term_warnings(term):
            messages.warning(request, warning)
        if overpaid(term):
            listed = link("invoices_term_change", term.pk, "See what to claim back")
            messages.warning(request, format_html("Invoices have been approved against this term. {}.", listed))

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        if request.method == "GET" and (term := context.get("original")):
            context["warnings"] = term_warnings(term)
            context["claims"] = claims = overpaid(term)
            context["claimed"] = per_currency((claim.amount, claim.invoice.currency) for claim in claims)
        return super().render_change_form(request, context, *args, **kwargs)

    @display(description="Clause")
    def clause(self, term: Term) -> str:
        return Truncator(term.text).chars(80)

    @display(description="Vendor", ordering="vendor__name")
    def scope(self, term: Term) -> str:
        return str(term.vendor or "All vendors")

    @display(description="Rule")
    def rule(self, term: Term) -> str:
        if not term.effect:
            return term.get_finding_display()
        limit = "" if term.limit is None else f" up to {term.limit:,}"
        subject = term.detail or term.get_finding_display().lower()
        return badge(term.effect, f"{term.get_effect_display()}s {subject}{limit}")

    @display(description="Status")
    def state(self, term: Term) -> str:
        today = timezone.localdate()
        if term.withdrawn_at:
            return "Withdrawn"
        if term.effective_from > today:
            return "To come"
        return "Ended" if term.effective_to and term.effective_to < today else "In force"


class KnownDetailsForm(forms.Form):
    vendor = forms.ModelChoiceField(Vendor.objects.all(), required=False)
    finding = forms.ChoiceField(choices=[(kind.value, kind.label) for kind in DETAILED])


@page("payables/terms/details/", name="term_details", needs="invoices.view_term")
def details(request: HttpRequest) -> HttpResponse:
    """What the term forms offer for the detail."""
    form = KnownDetailsForm(request.GET)
    known = known_details(form.cleaned_data["vendor"], form.cleaned_data["finding"]) if form.is_valid() else []
    return JsonResponse({"details": known})


@page("payables/terms/<int:term_id>/withdraw/", name="term_withdraw", needs="invoices.change_term")
@require_POST
def withdraw(request: HttpRequest, term_id: int) -> HttpResponse:
    with refusals_as_messages(request):
        withdraw_term(term_id=term_id, actor=signed_in(request), now=timezone.now())
        messages.success(request, "The term is withdrawn. Reviews that quoted it keep their copy.")
    return redirect("admin:invoices_term_changelist")
