from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.paginator import Paginator
from django.db.models import F, QuerySet, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.utils import timezone
from unfold.admin import TabularInline
from unfold.contrib.filters.admin import AutocompleteSelectFilter
from unfold.decorators import display

from core.console import ConsoleAdmin, ReadOnlyAdmin, page, refusals_as_messages, show, signed_in
from core.errors import Refusal
from core.profile import profile
from invoices.admin.cells import badge, link, money_cell
from invoices.models import Invoice, Order, OrderLine, Receipt
from invoices.rules.money import ZERO, rounded
from invoices.selectors.orders import order_facts, unconfirmed_orders
from invoices.services.locking import lock_vendors
from invoices.services.orders import confirm_orders, save_order, save_receipt

ORDERS_A_PAGE = 200
LINE_FIELDS = ["line", "item", "description", "quantity", "unit", "unit_price", "tax_rate", "needs_receipt"]
LINE_FIELDS += ["price_base", "pack_size", "billed_quantity"]


class LineForm(forms.ModelForm[OrderLine]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk and "line" in self.fields:
            self.fields["line"].disabled = True  # receipts and imports find a line by its number


class LineInline(TabularInline):
    model = OrderLine
    form = LineForm
    fields = LINE_FIELDS
    classes = ["ap-order-lines"]
    extra = 0
    min_num = 1
    can_delete = False
    hide_title = True


@admin.register(Order)
class OrderAdmin(ConsoleAdmin):
    fields = ["number", "vendor", "order_date", "currency", "terms", "status"]
    inlines = [LineInline]
    autocomplete_fields = ["vendor"]
    list_display = ["number", "vendor", "order_date", "value", "state"]
    list_filter = ["status", "confirmed", ("vendor", AutocompleteSelectFilter)]
    list_filter_submit = True
    search_fields = ["number", "vendor__name", "vendor__code"]
    ordering = ["-order_date", "-id"]
    change_form_before_template = "invoices/order_balance.html"

    class Media:
        css = {"all": ["invoices/payables.css"]}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Order]:
        net = Sum(F("lines__quantity") * F("lines__unit_price") / F("lines__price_base"), default=ZERO)
        return Order.objects.select_related("vendor").annotate(net=net)

    def get_readonly_fields(self, request: HttpRequest, obj: Order | None = None) -> list[str]:
        return ["number", "vendor"] if obj else []

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        if (order := context.get("original")) and order.pk:
            context["balance"] = order_facts(Order.objects.filter(pk=order.pk))[0]
            billing = Invoice.objects.filter(allocations__order_line__order=order).distinct()
            context["billing"] = billing.order_by("issue_date", "id")
        return super().render_change_form(request, context, *args, **kwargs)

    def lock(self, obj: Order) -> None:
        lock_vendors([obj.vendor_id])

    def save_model(self, request: HttpRequest, obj: Order, form: Any, change: bool) -> None:
        """The order is saved with its lines, in save_related."""

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        changed = [line.cleaned_data for formset in formsets for line in formset.forms if line.has_changed()]
        form.instance.pk = save_order(
            order_id=form.instance.pk,
            values=form.cleaned_data,
            lines=[{name: line[name] for name in LINE_FIELDS} for line in changed],
            actor=signed_in(request),
            now=timezone.now(),
        ).pk

    def construct_change_message(self, *_: Any, **__: Any) -> list[Any]:
        return []  # Django's own reads what its formsets saved

    @display(description="Value before tax", ordering="net")
    def value(self, order: Any) -> str:
        currency = order.currency or order.vendor.currency or profile().currency
        return money_cell(rounded(order.net, currency), currency)

    @display(description="Status", ordering="status")
    def state(self, order: Order) -> str:
        if not order.confirmed and order.status == Order.Status.OPEN:
            return badge("pending", "To confirm")
        return badge("clean" if order.status == Order.Status.OPEN else "", order.get_status_display())


class ConfirmForm(forms.Form):
    orders = forms.ModelMultipleChoiceField(
        Order.objects.all(), error_messages={"required": "Tick at least one order."}
    )
    seen_at = forms.DateTimeField()


@page("payables/orders/to-confirm/", name="orders_to_confirm", needs="invoices.view_order")
def to_confirm(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        form = ConfirmForm(request.POST)
        with refusals_as_messages(request):
            if not form.is_valid():
                raise Refusal(" ".join(str(error) for field in form for error in field.errors))
            ids, seen_at = [order.pk for order in form.cleaned_data["orders"]], form.cleaned_data["seen_at"]
            done = confirm_orders(order_ids=ids, seen_at=seen_at, actor=signed_in(request), now=timezone.now())
            messages.success(request, f"{len(done)} order{pluralize(len(done))} confirmed.")
        return redirect("admin:orders_to_confirm")
    seen_at, waiting = timezone.now(), unconfirmed_orders()
    if (only := request.GET.get("order", "")).isdecimal() and len(only) < 19:
        waiting = waiting.filter(id=only)
    rows = Paginator(waiting.prefetch_related("lines"), ORDERS_A_PAGE).get_page(request.GET.get("page"))
    context = {"rows": rows, "seen_at": seen_at.isoformat(), "home_currency": profile().currency}
    return show(request, "invoices/orders_to_confirm.html", "Orders to confirm", **context)


@admin.register(OrderLine)
class OrderLineAdmin(ReadOnlyAdmin):
    """Serves the search box of the receipt form."""

    list_display = ["order", "line", "description", "quantity", "unit_price"]
    search_fields = ["order__number", "order__vendor__name", "item", "description"]
    ordering = ["-order__order_date", "id"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[OrderLine]:
        return OrderLine.objects.select_related("order")


@admin.register(Receipt)
class ReceiptAdmin(ConsoleAdmin):
    fields = ["number", "order_line", "received_date", "quantity"]
    autocomplete_fields = ["order_line"]
    list_display = ["number", "order", "goods", "received_date", "quantity"]
    list_select_related = ["order_line__order"]
    search_fields = ["number", "order_line__order__number", "order_line__description"]
    ordering = ["-received_date", "-id"]

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"received_date": timezone.localdate()} | super().get_changeform_initial_data(request)

    def get_readonly_fields(self, request: HttpRequest, obj: Receipt | None = None) -> list[str]:
        return ["order_line"] if obj else []

    def lock(self, obj: Receipt) -> None:
        lock_vendors([obj.order_line.order.vendor_id])

    def save_model(self, request: HttpRequest, obj: Receipt, form: Any, change: bool) -> None:
        actor = signed_in(request)
        obj.pk = save_receipt(receipt_id=obj.pk, values=form.cleaned_data, actor=actor, now=timezone.now()).pk

    @display(description="Order", ordering="order_line__order__number")
    def order(self, receipt: Receipt) -> str:
        return link("invoices_order_change", receipt.order_line.order_id, receipt.order_line.order)

    @display(description="Goods")
    def goods(self, receipt: Receipt) -> str:
        return receipt.order_line.description
