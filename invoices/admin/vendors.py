from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.postgres.forms import SimpleArrayField
from django.http import HttpRequest
from django.utils import timezone
from unfold.decorators import display
from unfold.widgets import UnfoldAdminTextareaWidget

from core.console import ConsoleAdmin, signed_in
from invoices.admin.cells import link
from invoices.models import BankChange, Vendor
from invoices.services.vendors import LEEWAY, save_vendor


class VendorForm(forms.ModelForm[Vendor]):
    # One a line, since a name may hold a comma.
    aliases = SimpleArrayField(
        forms.CharField(max_length=200, required=False),
        delimiter="\n",
        required=False,
        widget=UnfoldAdminTextareaWidget(attrs={"rows": 2}),
        help_text="Other names on this vendor's invoices, one a line.",
    )

    def clean_aliases(self) -> list[str]:
        return [alias for alias in self.cleaned_data["aliases"] if alias]


@admin.register(Vendor)
class VendorAdmin(ConsoleAdmin):
    form = VendorForm
    fieldsets = [
        (None, {"fields": ["code", "name", "aliases", "category", "tax_id"]}),
        ("Payment", {"fields": ["currency", "terms", "iban"]}),
        ("Automatic approval", {"fields": ["tolerance_percent", "tolerance_amount", "precedent_ceiling"]}),
    ]
    list_display = ["name", "code", "category", "currency", "terms", "history"]
    list_filter = ["category", "currency"]
    search_fields = ["name", "code", "aliases", "tax_id"]
    change_form_outer_before_template = "invoices/vendor_links.html"

    @display(description="History")
    def history(self, vendor: Vendor) -> str:
        return link("vendor_timeline", vendor.pk, "Timeline")

    def get_readonly_fields(self, request: HttpRequest, obj: Vendor | None = None) -> list[str]:
        fixed = ["code"] if obj else []
        return fixed if request.user.has_perm("invoices.change_controls") else [*fixed, *LEEWAY]

    def save_model(self, request: HttpRequest, obj: Vendor, form: Any, change: bool) -> None:
        vendor = save_vendor(vendor_id=obj.pk, values=form.cleaned_data, actor=signed_in(request), now=timezone.now())
        obj.pk = vendor.pk
        if "iban" in form.changed_data and vendor.bank_changes.filter(status=BankChange.Status.PENDING).exists():
            messages.warning(request, "The old account stays in use until a second person confirms the new one.")
