"""The list of every invoice. A row opens its review page, since no field of an invoice is edited directly."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from unfold.contrib.filters.admin import AutocompleteSelectFilter, RangeDateFilter
from unfold.decorators import display

from core.access import require
from core.console import ReadOnlyAdmin, signed_in
from invoices.admin.cells import badge, money_cell
from invoices.admin.review import show_review
from invoices.models import FindingKind, Invoice


class FindingFilter(admin.SimpleListFilter):
    title = parameter_name = "finding"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return FindingKind.choices

    def queryset(self, request: HttpRequest, queryset: QuerySet[Invoice]) -> QuerySet[Invoice]:
        return queryset.filter(findings__kind=self.value()).distinct() if self.value() else queryset


@admin.register(Invoice)
class InvoiceAdmin(ReadOnlyAdmin):
    list_display = ["numbered", "seller", "issue_date", "amount", "found", "state"]
    list_filter = [
        "status",
        "automatic",
        ("vendor", AutocompleteSelectFilter),
        ("issue_date", RangeDateFilter),
        FindingFilter,
        "type",
        "source",
    ]
    list_filter_submit = True
    search_fields = ["number", "vendor__name", "vendor__code", "vendor_name", "order_ref"]
    ordering = ["-issue_date", "-id"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Invoice]:
        return Invoice.objects.select_related("vendor").prefetch_related("findings").defer("document")

    def change_view(self, request: HttpRequest, object_id: str, *_: Any, **__: Any) -> HttpResponse:
        require(signed_in(request), "invoices.view_invoice")
        if not object_id.isdecimal():
            raise Http404
        return show_review(request, int(object_id))

    @display(description="Number", ordering="number")
    def numbered(self, invoice: Invoice) -> str:
        return f"{invoice} (credit note)" if invoice.is_credit else str(invoice)

    @display(description="Vendor", ordering="vendor__name")
    def seller(self, invoice: Invoice) -> str:
        return str(invoice.vendor or invoice.vendor_name)

    @display(description="Total", ordering="total")
    def amount(self, invoice: Invoice) -> str:
        return money_cell(-invoice.total if invoice.is_credit else invoice.total, invoice.currency)

    @display(description="Findings")
    def found(self, invoice: Invoice) -> str:
        return ", ".join(dict.fromkeys(map(str, invoice.findings.all())))

    @display(description="Status", ordering="status")
    def state(self, invoice: Invoice) -> str:
        return badge(invoice.status, "Approved automatically" if invoice.is_automatic else invoice.get_status_display())
