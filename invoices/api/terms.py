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

from invoices.api.fields import FigureField, RowSerializer, example, vendor_code
from invoices.api.records import RecordViewSet, record_needs
from invoices.api.reviews import InvoiceSummarySerializer
from invoices.models import Term
from invoices.selectors.terms import overpaid, term_warnings
from invoices.services import terms


class TermSerializer(RowSerializer[Term]):
    vendor = vendor_code(required=False, allow_null=True)

    class Meta:
        model = Term
        fields = [
            *("id", "vendor", "effective_from", "effective_to", "finding", "detail", "effect", "limit", "text"),
            *("recorded_at", "withdrawn_at"),
        ]


class OverpaymentSerializer(serializers.Serializer[Any]):
    invoice = InvoiceSummarySerializer()
    amount = FigureField(help_text="To claim back, before tax, in the invoice's currency.")


class TermDetailSerializer(TermSerializer):
    overpaid = OverpaymentSerializer(many=True, read_only=True, help_text="Approved against it since it took effect.")

    warnings = serializers.ListField(
        child=serializers.CharField(), read_only=True, help_text="Such as a charge's name that no bill has had."
    )

    class Meta(TermSerializer.Meta):
        fields = [*TermSerializer.Meta.fields, "overpaid", "warnings"]

    def to_representation(self, instance: Any) -> dict[str, Any]:
        instance.overpaid, instance.warnings = overpaid(instance), term_warnings(instance)
        return super().to_representation(instance)


class TermFilter(filters.FilterSet):
    vendor = filters.CharFilter("vendor__code")
    company_wide = filters.BooleanFilter("vendor", "isnull")
    withdrawn = filters.BooleanFilter("withdrawn_at", "isnull", exclude=True)
    in_force_on = filters.DateFilter(method="on_day")

    class Meta:
        model = Term
        fields = ["finding", "effect"]

    def on_day(self, rows: QuerySet[Term], _name: str, day: date) -> QuerySet[Term]:
        return rows.filter(withdrawn_at=None, effective_from__lte=day).exclude(effective_to__lt=day)


_CLAUSE = {"effective_from": "2026-08-01", "finding": "freight", "effect": "forbid", "text": "Prices include delivery."}


@extend_schema_view(
    create=extend_schema(examples=example("A new contract", vendor="ACME", **_CLAUSE)),
    partial_update=extend_schema(examples=example("Its end", effective_to="2027-07-31")),
)
class TermViewSet(RecordViewSet):
    """Dated contract terms. One with no vendor is company policy."""

    queryset = Term.objects.select_related("vendor")
    filterset_class = TermFilter
    needs = record_needs("term") | {"withdraw": "invoices.change_term"}

    def get_serializer_class(self) -> type[TermSerializer]:
        return TermSerializer if self.action == "list" else TermDetailSerializer

    def save(self, pk: int | None, values: Mapping[str, Any]) -> Term:
        return terms.save_term(term_id=pk, values=values, actor=self.actor, now=timezone.now())

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def withdraw(self, request: Request, pk: str) -> Response:
        """For a term entered by mistake. To end one, give it an `effective_to`."""
        return Response(self.shown(terms.withdraw_term(term_id=int(pk), actor=self.actor, now=timezone.now())))
