from typing import Any

from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from core.api.views import StaffView, StaffViewSet
from core.errors import Refusal
from invoices.api.fields import RowSerializer, example
from invoices.api.reviews import InvoiceSummarySerializer
from invoices.models import Controls, CurrencyLimit, Sample
from invoices.selectors.controls import controls
from invoices.services.controls import check_sample, set_controls, set_currency_limit


class ControlsSerializer(RowSerializer[Controls]):
    class Meta:
        model = Controls
        fields = ["autopilot", "shadow_mode", "automatic_limit", "sample_percent", "legal_name", "tax_id"]


class ControlsView(StaffView):
    needs = {"get": "invoices.view_controls", "patch": "invoices.change_controls"}
    serializer_class = ControlsSerializer

    def get(self, request: Request) -> Response:
        """How far Backdesk may go by itself."""
        return Response(ControlsSerializer(controls()).data)

    @extend_schema(examples=example("The stop switch", autopilot=False))
    def patch(self, request: Request) -> Response:
        """Once this has answered, nothing more is approved under the old controls."""
        values = self.valid(ControlsSerializer, partial=True)
        return Response(ControlsSerializer(set_controls(values=values, actor=self.actor, now=timezone.now())).data)


class CurrencyLimitSerializer(RowSerializer[CurrencyLimit]):
    class Meta:
        model = CurrencyLimit
        fields = ["currency", "rate", "rate_currency", "automatic_limit", "set_at"]
        read_only_fields = ["currency"]


class CurrencyLimitViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, StaffViewSet):
    """A bill in a foreign currency is `over_limit` until that currency has a rate, or a limit of its own."""

    queryset = CurrencyLimit.objects.all()
    serializer_class = CurrencyLimitSerializer
    lookup_field, lookup_value_regex = "currency", "[A-Z]{3}"
    needs = {
        "get": "invoices.view_controls",
        "update": "invoices.change_controls",
        "destroy": "invoices.change_controls",
    }

    @extend_schema(examples=example("The euro", rate="1.08"))
    def update(self, request: Request, currency: str) -> Response:
        """Set the rate, the limit, or both. What is left out is cleared."""
        values = {"rate": None, "automatic_limit": None} | self.valid(CurrencyLimitSerializer)
        if all(value is None for value in values.values()):
            raise Refusal("Give a rate, an automatic_limit, or both.", code="invalid")
        row = set_currency_limit(currency=currency, actor=self.actor, now=timezone.now(), **values)
        return Response(CurrencyLimitSerializer(row).data)

    def destroy(self, request: Request, currency: str) -> Response:
        """Its bills go to a person again."""
        self.get_object()
        set_currency_limit(currency=currency, rate=None, automatic_limit=None, actor=self.actor, now=timezone.now())
        return Response(status=204)


class SampleSerializer(RowSerializer[Sample]):
    invoice = InvoiceSummarySerializer()
    checked_by = serializers.CharField(source="checked_by.username", default=None, allow_null=True)

    class Meta:
        model = Sample
        fields = ["id", "invoice", "drawn_at", "result", "note", "checked_by", "checked_at"]


class CheckSampleSerializer(serializers.Serializer[Any]):
    result = serializers.ChoiceField(["right", "wrong"])
    note = serializers.CharField(default="", allow_blank=True, max_length=2000, help_text="Needed if it was wrong.")


class SampleViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, StaffViewSet):
    """Automatic approvals drawn at random for audit."""

    queryset = Sample.objects.select_related("invoice__vendor", "checked_by")
    serializer_class = SampleSerializer
    filterset_fields = ["result"]
    needs = {"get": "invoices.view_sample", "check": "invoices.change_sample"}

    @extend_schema(request=CheckSampleSerializer, examples=example("Found right", result="right"))
    @action(detail=True, methods=["post"])
    def check(self, request: Request, pk: str) -> Response:
        """A wrong approval goes back to a person, unless it was exported."""
        body = self.valid(CheckSampleSerializer)
        right = body["result"] == Sample.Result.RIGHT
        sample = check_sample(sample_id=int(pk), right=right, note=body["note"], actor=self.actor, now=timezone.now())
        return Response(SampleSerializer(self.get_queryset().get(id=sample.id)).data)
