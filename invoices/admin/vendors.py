from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.postgres.forms import SimpleArrayField
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from unfold.decorators import display
from unfold.widgets import UnfoldAdminTextareaWidget

from core.console import ConsoleAdmin, page, refusals_as_messages, show, signed_in
from invoices.admin.cells import link
from invoices.models import BankChange, Vendor
from invoices.rules.accounts import account_fault
from invoices.selectors.vendors import never_names_an_order, twin_warning, twins_of
from invoices.services.merging import merge_vendors
from invoices.services.vendors import LEEWAY, save_vendor
from invoices.services.vouching import VOUCH


class AccountsField(SimpleArrayField):  # type: ignore[type-arg]
    def __init__(self, **options: Any) -> None:
        super().__init__(forms.CharField(max_length=64, required=False), delimiter="\n", required=False, **options)

    def clean(self, value: Any) -> list[str]:
        accounts = [account for account in super().clean(value) if account]
        if faults := [fault for fault in map(account_fault, accounts) if fault]:
            raise forms.ValidationError(faults)
        return accounts


class VendorForm(forms.ModelForm[Vendor]):
    # One a line, since a name may hold a comma.
    aliases = SimpleArrayField(
        forms.CharField(max_length=200, required=False),
        delimiter="\n",
        required=False,
        widget=UnfoldAdminTextareaWidget(attrs={"rows": 2}),
        help_text="Other names on this vendor's invoices, one a line.",
    )
    other_ibans = AccountsField(
        label="Further accounts",
        widget=UnfoldAdminTextareaWidget(attrs={"rows": 2}),
        help_text="One a line. Paid when a bill names one. A new one is listed once a second person has confirmed it.",
    )

    def clean_iban(self) -> str:
        iban = self.cleaned_data["iban"]
        if "iban" in self.changed_data and (fault := account_fault(iban)):
            raise forms.ValidationError(fault)
        return iban

    def clean_aliases(self) -> list[str]:
        return [alias for alias in self.cleaned_data["aliases"] if alias]


@admin.register(Vendor)
class VendorAdmin(ConsoleAdmin):
    form = VendorForm
    fieldsets = [
        (None, {"fields": ["code", "name", "aliases", "category", "tax_id"]}),
        ("Payment", {"fields": ["currency", "terms", "iban", "other_ibans"]}),
        ("Automatic approval", {"fields": ["needs_order", *LEEWAY]}),
    ]
    list_display = ["name", "code", "category", "currency", "terms", "history"]
    list_filter = ["category", "currency", "needs_order"]
    search_fields = ["name", "code", "aliases", "tax_id"]
    change_form_outer_before_template = "invoices/vendor_links.html"

    @display(description="History")
    def history(self, vendor: Vendor) -> str:
        return link("vendor_timeline", vendor.pk, "Timeline")

    def get_readonly_fields(self, request: HttpRequest, obj: Vendor | None = None) -> list[str]:
        fixed = ["code"] if obj else []
        if not request.user.has_perm(VOUCH):
            fixed.append("needs_order")
        return fixed if request.user.has_perm("invoices.change_controls") else [*fixed, *LEEWAY]

    def save_model(self, request: HttpRequest, obj: Vendor, form: Any, change: bool) -> None:
        vendor = save_vendor(vendor_id=obj.pk, values=form.cleaned_data, actor=signed_in(request), now=timezone.now())
        obj.pk = vendor.pk
        pending = vendor.bank_changes.filter(status=BankChange.Status.PENDING)
        if "other_ibans" in form.changed_data and pending.filter(adds=True).exists():
            messages.warning(request, "A further account goes on file once a second person confirms it.")
        if "iban" in form.changed_data and pending.filter(adds=False).exists():
            stays = (
                "The old account stays in use" if change and vendor.iban_confirmed else "Nothing is paid to this vendor"
            )
            messages.warning(request, f"{stays} until a second person confirms the new account.")
        if not change and (twins := twins_of([vendor]).get(vendor)):
            messages.warning(request, twin_warning(vendor, twins))

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        if (vendor := context.get("original")) and vendor.pk:
            context["twins"] = twins_of([vendor]).get(vendor, [])
            context["never_names_an_order"] = never_names_an_order(vendor)
            context["further"] = vendor.bank_changes.filter(status=BankChange.Status.PENDING, adds=True)
        return super().render_change_form(request, context, *args, **kwargs)


class MergeForm(forms.Form):
    into = forms.ModelChoiceField(Vendor.objects.all(), label="Merge into")

    def __init__(self, data: Any, vendor: Vendor) -> None:
        super().__init__(data)
        field: Any = self.fields["into"]
        field.queryset = Vendor.objects.exclude(pk=vendor.pk)
        field.label_from_instance = lambda other: f"{other.name} ({other.code})"


@page("payables/vendors/<int:vendor_id>/merge/", name="vendor_merge", needs="invoices.change_controls")
def merge(request: HttpRequest, vendor_id: int) -> HttpResponse:
    """Choose the other vendor, see the two side by side, then merge."""
    vendor = get_object_or_404(Vendor, pk=vendor_id)
    form = MergeForm(request.POST or request.GET or None, vendor)
    into = form.cleaned_data["into"] if form.is_valid() else None
    if into and request.method == "POST":
        with refusals_as_messages(request):
            merge_vendors(vendor_id=vendor_id, into_id=into.pk, actor=signed_in(request), now=timezone.now())
            messages.success(request, f"{vendor.code} is merged into {into.code}.")
            return redirect("admin:invoices_vendor_change", into.pk)
    return show(
        request,
        "invoices/vendor_merge.html",
        f"Merge {vendor}",
        vendor=vendor,
        into=into,
        pair=[vendor, into],
        form=form,
    )
