from typing import Any

from django.db.models import Count
from django.http import HttpResponse
from django.utils import timezone
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from core.api.views import StaffViewSet
from core.tables.writer import CONTENT_TYPES
from invoices.api.fields import FigureField, RowSerializer, example
from invoices.api.reviews import InvoiceSummarySerializer
from invoices.export.selectors import batch_file, credit_balances, with_reasons
from invoices.export.services import create_batch
from invoices.models import ExportBatch, ExportLine


class ExportLineSerializer(RowSerializer[ExportLine]):
    number = serializers.CharField(source="invoice.number")
    currency = serializers.CharField(source="invoice.currency")
    due_date = serializers.DateField(source="invoice.due_date", allow_null=True)

    class Meta:
        model = ExportLine
        fields = [
            *("invoice", "vendor_code", "vendor_name", "number", "due_date"),
            *("currency", "amount", "set_off", "transfer", "iban", "approved_by", "note"),
        ]


class ExportSerializer(RowSerializer[ExportBatch]):
    created_by = serializers.CharField(source="created_by.username", default=None, allow_null=True)
    count = serializers.IntegerField()

    class Meta:
        model = ExportBatch
        fields = ["id", "created_at", "created_by", "count"]


class ExportDetailSerializer(ExportSerializer):
    lines = ExportLineSerializer(many=True)

    class Meta(ExportSerializer.Meta):
        fields = [*ExportSerializer.Meta.fields, "lines"]


class NewExportSerializer(serializers.Serializer[Any]):
    invoices = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=2**63 - 1),
        source="invoice_ids",
        required=False,
        help_text="Their ids. Left out: every approved invoice that is in no batch.",
    )
    due_by = serializers.DateField(required=False, help_text="Leave out what falls due after this day.")


class HeldBackSerializer(InvoiceSummarySerializer):
    reason = serializers.CharField()

    class Meta(InvoiceSummarySerializer.Meta):
        fields = [*InvoiceSummarySerializer.Meta.fields, "reason"]


class CarriedSerializer(serializers.Serializer[Any]):
    vendor = serializers.CharField(source="vendor.code")
    currency = serializers.CharField()
    amount = FigureField()


class OutlookSerializer(serializers.Serializer[Any]):
    held_back = HeldBackSerializer(many=True)
    carried = CarriedSerializer(many=True)


class ExportFormatSerializer(serializers.Serializer[Any]):
    format = serializers.ChoiceField(list(CONTENT_TYPES), default="csv")


class ExportViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, StaffViewSet):
    """Batches of approved invoices for the payment system. An invoice is in one batch at most, for good."""

    queryset = ExportBatch.objects.select_related("created_by").annotate(count=Count("lines"))
    needs = {"get": "invoices.view_exportbatch", "create": "invoices.add_exportbatch"}

    def get_queryset(self) -> Any:
        batches = super().get_queryset()
        return batches if self.action in ("list", "file") else batches.prefetch_related("lines__invoice")

    def get_serializer_class(self) -> type[ExportSerializer]:
        return ExportSerializer if self.action == "list" else ExportDetailSerializer

    @extend_schema(
        request=NewExportSerializer,
        responses={201: ExportDetailSerializer},
        examples=example("All that is due this month", due_by="2026-10-31"),
    )
    def create(self, request: Request) -> Response:
        """Make a batch, netted by vendor. 409 if there is nothing to export, or one that you name is not ready."""
        batch = create_batch(actor=self.actor, now=timezone.now(), **self.valid(NewExportSerializer))
        return Response(self.get_serializer(self.get_queryset().get(pk=batch.pk)).data, 201)

    @extend_schema(responses=OutlookSerializer)
    @action(detail=False, pagination_class=None)
    def outlook(self, request: Request) -> Response:
        """What the next batch leaves out, and why; and the credit that it will set against each vendor's bills."""
        return Response(OutlookSerializer({"held_back": with_reasons(), "carried": credit_balances()}).data)

    @extend_schema(
        parameters=[ExportFormatSerializer], responses={(200, "application/octet-stream"): OpenApiTypes.BINARY}
    )
    @action(detail=True)
    def file(self, request: Request, pk: str) -> HttpResponse:
        """The batch as CSV or XLSX."""
        asked = ExportFormatSerializer(data=request.query_params)
        asked.is_valid(raise_exception=True)
        return batch_file(self.get_object(), asked.validated_data["format"])
