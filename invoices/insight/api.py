from typing import Any

from django.urls import path
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from core.api.views import StaffView
from invoices.api.fields import FigureField
from invoices.documents.values import to_date
from invoices.insight.dispute import dispute_note
from invoices.insight.figures import figures, shadow_record
from invoices.insight.timeline import vendor_timeline
from invoices.models import Invoice, Vendor
from invoices.services.locking import existing


class MonthFiguresSerializer(serializers.Serializer[Any]):
    month = serializers.DateField(help_text="Its first day.")
    invoices = serializers.IntegerField()
    automatic = serializers.IntegerField()
    touchless_rate = serializers.FloatField(allow_null=True)
    stopped = serializers.DictField(child=FigureField(), help_text="By currency: what rejections kept back.")


class ExceptionFiguresSerializer(serializers.Serializer[Any]):
    kind = serializers.CharField()
    automatic = serializers.IntegerField()
    approved = serializers.IntegerField(help_text="By a person.")
    rejected = serializers.IntegerField()
    waiting = serializers.IntegerField()


class ShadowFiguresSerializer(serializers.Serializer[Any]):
    total = serializers.IntegerField(help_text="Would have been approved automatically, but for shadow mode.")
    approved = serializers.IntegerField()
    rejected = serializers.IntegerField()


class PayablesFiguresSerializer(serializers.Serializer[Any]):
    year = MonthFiguresSerializer(help_text="The twelve months together.")
    months = MonthFiguresSerializer(many=True)
    exceptions = ExceptionFiguresSerializer(many=True)
    shadow = ShadowFiguresSerializer()


class PeriodSerializer(serializers.Serializer[Any]):
    until = serializers.DateField(required=False, help_text="A day in the last month. Default: the newest invoice's.")

    def validate_until(self, until: Any) -> Any:
        try:
            return to_date(until.isoformat())
        except ValueError as error:
            raise serializers.ValidationError(f"It {error}.") from error


class FiguresView(StaffView):
    needs = {"get": "invoices.view_invoice"}

    @extend_schema(parameters=[PeriodSerializer], responses=PayablesFiguresSerializer)
    def get(self, request: Request) -> Response:
        """The touchless rate, exceptions by kind and money stopped, over twelve months."""
        period = PeriodSerializer(data=request.query_params)
        period.is_valid(raise_exception=True)
        found = figures(today=timezone.localdate(), **period.validated_data)
        return Response(PayablesFiguresSerializer(vars(found) | {"year": found.year, "shadow": shadow_record()}).data)


class DisputeNoteSerializer(serializers.Serializer[Any]):
    subject = serializers.CharField()
    body = serializers.CharField()


class DisputeNoteView(StaffView):
    needs = {"get": "invoices.view_invoice"}

    @extend_schema(responses=DisputeNoteSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """A note for the vendor on what is wrong with the invoice. 409 if nothing is. Backdesk does not send it."""
        return Response(DisputeNoteSerializer(dispute_note(existing(Invoice.objects.all(), pk))).data)


class MarkSerializer(serializers.Serializer[Any]):
    invoice = serializers.IntegerField(source="invoice.id")
    number = serializers.CharField(source="invoice.number")
    date = serializers.DateField(source="invoice.issue_date")
    currency = serializers.CharField(source="invoice.currency")
    amount = FigureField(allow_null=True)
    outcome = serializers.ChoiceField(["automatic", "approved", "rejected", "waiting"])


class TimelineTermSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    effective_from = serializers.DateField()
    effective_to = serializers.DateField(allow_null=True)
    effect = serializers.CharField(allow_blank=True)
    text = serializers.CharField()


class LaneSerializer(serializers.Serializer[Any]):
    kind = serializers.CharField(allow_blank=True, help_text="A finding; blank for the invoices that had none.")
    marks = MarkSerializer(many=True)
    terms = TimelineTermSerializer(many=True)


class TermTurnSerializer(serializers.Serializer[Any]):
    term = TimelineTermSerializer()
    approved_before = serializers.IntegerField()
    kept_since = serializers.IntegerField()
    broken_since = serializers.IntegerField()


class VendorTimelineSerializer(serializers.Serializer[Any]):
    lanes = LaneSerializer(many=True)
    notes = TimelineTermSerializer(many=True, help_text="The vendor's terms that have only text.")
    turns = TermTurnSerializer(many=True, help_text="Terms that forbade what people used to approve.")


class VendorTimelineView(StaffView):
    needs = {"get": "invoices.view_invoice"}

    @extend_schema(responses=VendorTimelineSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """The vendor's findings and terms over its last two years, or its last 400 invoices."""
        timeline = vendor_timeline(existing(Vendor.objects.all(), pk), today=timezone.localdate())
        return Response(VendorTimelineSerializer(timeline).data)


urlpatterns = [
    path("payables-figures/", FiguresView.as_view(), name="payables-figures"),
    path("invoices/<int:pk>/dispute-note/", DisputeNoteView.as_view(), name="invoice-dispute-note"),
    path("vendors/<int:pk>/timeline/", VendorTimelineView.as_view(), name="vendor-timeline"),
]
