from collections.abc import Mapping
from datetime import date
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from core.api.views import StaffView
from invoices.api.fields import FigureField, RowSerializer, example, vendor_code
from invoices.api.records import RecordViewSet, record_needs
from invoices.api.terms import OverpaymentSerializer
from invoices.insight.api import PeriodSerializer
from invoices.insight.rises import cost_of_rises, item_prices
from invoices.models import Price
from invoices.selectors.prices import overcharged, price_warnings, prices_in_force, with_successors
from invoices.services import prices

MOST_ITEMS = 1000


class PriceEntrySerializer(RowSerializer[Price]):
    class Meta:
        model = Price
        fields = list(prices.FIELDS)


class PriceSerializer(PriceEntrySerializer):
    vendor = vendor_code()

    class Meta(PriceEntrySerializer.Meta):
        fields = ["id", "vendor", *prices.FIELDS, "recorded_at", "withdrawn_at"]


class PriceDetailSerializer(PriceSerializer):
    overpaid = OverpaymentSerializer(many=True, read_only=True, help_text="Approved above it since it took effect.")
    warnings = serializers.ListField(
        child=serializers.CharField(), read_only=True, help_text="Such as a description that no bill has had."
    )

    class Meta(PriceSerializer.Meta):
        fields = [*PriceSerializer.Meta.fields, "overpaid", "warnings"]

    def to_representation(self, instance: Any) -> dict[str, Any]:
        instance.overpaid, instance.warnings = overcharged([instance]), price_warnings(instance)
        return super().to_representation(instance)


class PriceListSerializer(serializers.Serializer[Any]):
    vendor = vendor_code()
    prices = serializers.ListField(child=PriceEntrySerializer(), min_length=1, max_length=prices.LONGEST_LIST)


class SavedPricesSerializer(serializers.Serializer[Any]):
    prices = PriceSerializer(many=True)
    overpaid = OverpaymentSerializer(many=True, help_text="Approved above them since they took effect.")


class PriceFilter(filters.FilterSet):
    vendor = filters.CharFilter("vendor__code")
    withdrawn = filters.BooleanFilter("withdrawn_at", "isnull", exclude=True)
    in_force_on = filters.DateFilter(method="on_day")

    class Meta:
        model = Price
        fields = ["item"]

    def on_day(self, rows: QuerySet[Price], _name: str, day: date) -> QuerySet[Price]:
        return with_successors(rows & prices_in_force(day), day).filter(is_superseded=False)


_ROLLS = {"item": "ROLL", "description": "Bread rolls", "unit_price": "0.34", "effective_from": "2026-09-01"}


@extend_schema_view(
    create=extend_schema(examples=example("A price", vendor="ACME", **_ROLLS)),
    partial_update=extend_schema(examples=example("Its end", effective_to="2027-08-31")),
)
class PriceViewSet(RecordViewSet):
    """Dated prices, against which the bills of a vendor with `needs_order` off are checked."""

    queryset = Price.objects.select_related("vendor")
    filterset_class = PriceFilter
    needs = record_needs("price") | {"withdraw": "invoices.change_price", "batch": "invoices.add_price"}

    def get_serializer_class(self) -> type[PriceSerializer]:
        return PriceSerializer if self.action == "list" else PriceDetailSerializer

    def save(self, pk: int | None, values: Mapping[str, Any]) -> Price:
        return prices.save_price(price_id=pk, values=values, actor=self.actor, now=timezone.now())

    @extend_schema(
        request=PriceListSerializer,
        responses=SavedPricesSerializer,
        examples=example("A list", vendor="ACME", prices=[_ROLLS]),
    )
    @action(detail=False, methods=["post"])
    def batch(self, request: Request) -> Response:
        """Store a whole list, or none of it. An entry for a known item, unit and first day updates that price."""
        body = self.valid(PriceListSerializer)
        saved = prices.save_prices(
            vendor_id=body["vendor"].pk, prices=body["prices"], actor=self.actor, now=timezone.now()
        )
        return Response(SavedPricesSerializer({"prices": saved, "overpaid": overcharged(saved)}).data)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def withdraw(self, request: Request, pk: str) -> Response:
        """For a price entered by mistake. To end one, give it an `effective_to`, or add a newer one."""
        return Response(self.shown(prices.withdraw_price(price_id=int(pk), actor=self.actor, now=timezone.now())))


class PriceStepSerializer(serializers.Serializer[Any]):
    date = serializers.DateField(help_text="Of the first bill at this price.")
    unit_price = FigureField()


class ItemPricesSerializer(serializers.Serializer[Any]):
    vendor = serializers.CharField(source="vendor.code")
    item = serializers.CharField()
    description = serializers.CharField()
    unit = serializers.CharField()
    currency = serializers.CharField()
    steps = PriceStepSerializer(many=True)
    last_date = serializers.DateField()
    percent = FigureField(allow_null=True, help_text="From the first price to the latest.")
    quantity = FigureField(help_text="Billed in the twelve months.")
    yearly_quantity = FigureField(help_text="At that pace. As billed, where the bills span under four weeks.")
    paid_extra = FigureField(help_text="So far, above the first price.")
    yearly_cost = FigureField(help_text="The latest price less the first, times the yearly quantity.")


class PriceRisesSerializer(serializers.Serializer[Any]):
    yearly_cost = serializers.DictField(child=FigureField(), help_text="Of all rises, by currency.")
    count = serializers.IntegerField(help_text="Of all items.")
    items = ItemPricesSerializer(many=True, help_text=f"The costliest rise first; at most {MOST_ITEMS:,}.")


class PriceRisesQuerySerializer(PeriodSerializer):
    until = serializers.DateField(required=False, help_text="The last day of the twelve months. Default: today.")
    vendor = vendor_code(required=False)


class PriceRisesView(StaffView):
    needs = {"get": "invoices.view_invoice"}

    @extend_schema(parameters=[PriceRisesQuerySerializer], responses=PriceRisesSerializer)
    def get(self, request: Request) -> Response:
        """Each item's price over twelve months of approved bills, before tax, and what its rise costs in a year."""
        query = PriceRisesQuerySerializer(data=request.query_params)
        query.is_valid(raise_exception=True)
        items = item_prices(**{"until": timezone.localdate(), **query.validated_data})
        found = {"yearly_cost": cost_of_rises(items), "count": len(items), "items": items[:MOST_ITEMS]}
        return Response(PriceRisesSerializer(found).data)
