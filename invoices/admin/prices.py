"""Price lists, and prices over time."""

from typing import Any

from django.contrib import admin, messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.html import format_html
from django.views.decorators.http import require_POST
from unfold.contrib.filters.admin import AutocompleteSelectFilter
from unfold.decorators import display

from core.console import ConsoleAdmin, page, refusals_as_messages, show, signed_in
from invoices.admin.cells import link, per_currency
from invoices.admin.drawing import stairs
from invoices.insight.rises import cost_of_rises, item_prices
from invoices.models import Price, Vendor
from invoices.rules.guard import year_start
from invoices.rules.money import figure, written
from invoices.selectors.prices import overcharged, price_warnings, with_successors
from invoices.services.locking import lock_vendors
from invoices.services.prices import FIELDS, save_price, withdraw_price

ITEMS_A_PAGE = 50


@admin.register(Price)
class PriceAdmin(ConsoleAdmin):
    fields = ["vendor", *FIELDS]
    autocomplete_fields = ["vendor"]
    list_display = ["description", "item", "vendor", "price", "effective_from", "effective_to", "state"]
    list_filter = [("vendor", AutocompleteSelectFilter)]
    list_filter_submit = True
    search_fields = ["description", "item", "source", "vendor__name", "vendor__code"]
    ordering = ["-effective_from", "description", "id"]
    change_form_outer_before_template = "invoices/price_effects.html"

    def get_queryset(self, request: HttpRequest) -> Any:
        return with_successors(super().get_queryset(request).select_related("vendor"), timezone.localdate())

    def get_readonly_fields(self, request: HttpRequest, obj: Price | None = None) -> list[str]:
        return ["vendor"] if obj else []

    def has_change_permission(self, request: HttpRequest, obj: Price | None = None) -> bool:
        return not (obj and obj.withdrawn_at) and super().has_change_permission(request, obj)

    def lock(self, obj: Price) -> None:
        lock_vendors([obj.vendor_id])

    def save_model(self, request: HttpRequest, obj: Price, form: Any, change: bool) -> None:
        price = save_price(price_id=obj.pk, values=form.cleaned_data, actor=signed_in(request), now=timezone.now())
        obj.pk = price.pk
        for warning in price_warnings(price):
            messages.warning(request, warning)
        if overcharged([price]):
            listed = link("invoices_price_change", price.pk, "See what to claim back")
            messages.warning(request, format_html("Bills have been approved above this price. {}.", listed))

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        if request.method == "GET" and (price := context.get("original")):
            context["warnings"] = price_warnings(price)
            context["claims"] = claims = overcharged([price])
            context["claimed"] = per_currency((claim.amount, claim.invoice.currency) for claim in claims)
        return super().render_change_form(request, context, *args, **kwargs)

    @display(description="Price", ordering="unit_price")
    def price(self, price: Price) -> str:
        basis = f"{figure(price.price_base) if price.price_base != 1 else ''} {price.unit}".strip()
        return written(price.unit_price, price.currency) + (f" per {basis}" if basis else "")

    @display(description="Status")
    def state(self, price: Any) -> str:
        today = timezone.localdate()
        if price.withdrawn_at:
            return "Withdrawn"
        if price.effective_from > today:
            return "To come"
        if price.effective_to and price.effective_to < today:
            return "Ended"
        return "Superseded" if price.is_superseded else "In force"


@page("payables/prices/<int:price_id>/withdraw/", name="price_withdraw", needs="invoices.change_price")
@require_POST
def withdraw(request: HttpRequest, price_id: int) -> HttpResponse:
    with refusals_as_messages(request):
        withdraw_price(price_id=price_id, actor=signed_in(request), now=timezone.now())
        messages.success(request, "The price is withdrawn. Reviews that quoted it keep their copy.")
    return redirect("admin:invoices_price_changelist")


@page("payables/price-rises/", name="price_rises", needs="invoices.view_invoice")
def rises(request: HttpRequest) -> HttpResponse:
    return _show_rises(request, None)


@page("payables/vendors/<int:vendor_id>/prices/", name="vendor_prices", needs="invoices.view_invoice")
def vendor_prices(request: HttpRequest, vendor_id: int) -> HttpResponse:
    return _show_rises(request, get_object_or_404(Vendor, pk=vendor_id))


def _show_rises(request: HttpRequest, vendor: Vendor | None) -> HttpResponse:
    today = timezone.localdate()
    items = item_prices(until=today, vendor=vendor)
    rows = Paginator([each for each in items if vendor or len(each.steps) > 1], ITEMS_A_PAGE).get_page(
        request.GET.get("page")
    )
    return show(
        request,
        "invoices/price_rises.html",
        f"Prices of {vendor}" if vendor else "Price rises",
        vendor=vendor,
        rows=rows,
        drawn=[(each, stairs(each.steps, each.last_date)) for each in rows],
        since=year_start(today),
        followed=len(items),
        risen=sum(each.last_price > each.first_price for each in items),
        yearly=[written(amount, currency) for currency, amount in sorted(cost_of_rises(items).items())],
        paid=per_currency((each.paid_extra, each.currency) for each in items if each.paid_extra > 0),
    )
