from collections.abc import Mapping
from typing import Any

from django.db.models import Prefetch
from django.utils import timezone
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from invoices.api.fields import FigureField, RowSerializer, example, vendor_code
from invoices.api.records import RecordViewSet, record_needs
from invoices.models import Order, OrderLine, Receipt
from invoices.selectors.orders import with_balances
from invoices.services import orders


class OrderLineSerializer(RowSerializer[OrderLine]):
    billed = FigureField(
        read_only=True, help_text="By invoices that are neither rejected nor duplicates, less approved credits."
    )
    received = FigureField(read_only=True)

    class Meta:
        model = OrderLine
        fields = [
            *("line", "item", "description", "quantity", "unit", "unit_price", "price_base", "pack_size", "tax_rate"),
            *("needs_receipt", "billed_quantity", "billed", "received"),
        ]
        extra_kwargs = {"line": {"required": False}}


class OrderSerializer(RowSerializer[Order]):
    vendor = vendor_code()
    date = serializers.DateField(source="order_date")
    lines = OrderLineSerializer(many=True, help_text="In a change, each replaces fields of its `line`, or is added.")

    class Meta:
        model = Order
        fields = ["id", "number", "vendor", "date", "currency", "terms", "status", "confirmed", "lines"]
        extra_kwargs: dict[str, Any] = {"number": {"validators": []}}


class OrderFilter(filters.FilterSet):
    vendor = filters.CharFilter("vendor__code")
    date_from = filters.DateFilter("order_date", "gte")
    date_to = filters.DateFilter("order_date", "lte")

    class Meta:
        model = Order
        fields = ["number", "status", "confirmed"]


_LINE = {"item": "TOWEL", "description": "Bath towel", "quantity": "200", "unit_price": "6.40", "tax_rate": "8"}


@extend_schema_view(
    create=extend_schema(
        examples=example("An order", number="PO-1001", vendor="ACME", date="2026-09-01", lines=[_LINE])
    ),
    partial_update=extend_schema(examples=example("More of line 1", lines=[{"line": "1", "quantity": "240"}])),
)
class OrderViewSet(RecordViewSet):
    """Purchase orders, with what has been billed and received on each line."""

    queryset = Order.objects.select_related("vendor").prefetch_related(
        Prefetch("lines", with_balances(OrderLine.objects.all()))
    )
    serializer_class = OrderSerializer
    filterset_class = OrderFilter
    needs = record_needs("order") | {"confirm": "invoices.decide_invoice"}

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def confirm(self, request: Request, pk: str) -> Response:
        """Stand behind an order that a clerk entered or widened, so that bills on it may be approved automatically."""
        order = self.get_object()
        orders.confirm_orders(order_ids=[order.pk], actor=self.actor, now=timezone.now())
        return Response(self.shown(order))

    def save(self, pk: int | None, values: Mapping[str, Any]) -> Order:
        head = dict(values)
        lines = head.pop("lines", ())
        return orders.save_order(order_id=pk, values=head, lines=lines, actor=self.actor, now=timezone.now())


class GoodsReceiptSerializer(RowSerializer[Receipt]):
    order = serializers.CharField(source="order_line.order.number", help_text="The order's number.")
    line = serializers.CharField(source="order_line.line")
    date = serializers.DateField(source="received_date")

    class Meta:
        model = Receipt
        fields = ["id", "number", "order", "line", "date", "quantity"]

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if named := attrs.get("order_line"):
            if named.keys() != {"order", "line"}:
                raise serializers.ValidationError("Give `order` and `line` together.")
            number = named["order"]["number"]
            attrs["order_line"] = OrderLine.objects.filter(order__number=number, line=named["line"]).first()
            if attrs["order_line"] is None:
                raise serializers.ValidationError({"line": f"There is no order {number} with a line {named['line']}."})
        return attrs


class ReceiptFilter(filters.FilterSet):
    order = filters.CharFilter("order_line__order__number")
    vendor = filters.CharFilter("order_line__order__vendor__code")

    class Meta:
        model = Receipt
        fields = ["number"]


@extend_schema_view(
    create=extend_schema(
        examples=example("A delivery", number="GR-501", order="PO-1001", line="1", date="2026-09-08", quantity="200")
    ),
    partial_update=extend_schema(examples=example("A recount", quantity="180")),
)
class ReceiptViewSet(RecordViewSet):
    """Goods received, in the order's unit. A return is negative."""

    queryset = Receipt.objects.select_related("order_line__order")
    serializer_class = GoodsReceiptSerializer
    filterset_class = ReceiptFilter
    needs = record_needs("receipt")

    def save(self, pk: int | None, values: Mapping[str, Any]) -> Receipt:
        return orders.save_receipt(receipt_id=pk, values=values, actor=self.actor, now=timezone.now())
