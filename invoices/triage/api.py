from typing import Any

from django.urls import path
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import JSONParser
from rest_framework.request import Request
from rest_framework.response import Response

from core.stepwise import StepwiseView
from invoices.api.fields import example
from invoices.api.reviews import InvoiceSummarySerializer
from invoices.services.decisions import DECIDE, LONGEST_REASON
from invoices.triage.services import MOST_AT_ONCE, approve_clean

LARGEST_ID = 2**63 - 1


class SeenInvoiceSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(min_value=1, max_value=LARGEST_ID)
    review = serializers.IntegerField(min_value=1, max_value=LARGEST_ID, help_text="The review that you saw.")


class ApproveCleanSerializer(serializers.Serializer[Any]):
    invoices = SeenInvoiceSerializer(many=True, allow_empty=False, max_length=MOST_AT_ONCE)  # type: ignore[call-arg]
    reason = serializers.CharField(max_length=LONGEST_REASON)
    once = serializers.BooleanField(default=False, help_text="Approvals that set no precedent.")


class SkippedInvoiceSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    number = serializers.CharField(source="invoice.number", default=None, allow_null=True)
    code = serializers.CharField(source="refusal.code")
    message = serializers.CharField(source="refusal.message")


class CleanApprovalSerializer(serializers.Serializer[Any]):
    approved = InvoiceSummarySerializer(many=True, source="passed")
    skipped = SkippedInvoiceSerializer(many=True)


class ApproveCleanView(StepwiseView):
    needs = {"post": DECIDE}
    parser_classes = [JSONParser]

    @extend_schema(
        request=ApproveCleanSerializer,
        responses=CleanApprovalSerializer,
        examples=example("One bill", invoices=[{"id": 41, "review": 57}], reason="Checked against the deliveries."),
    )
    def post(self, request: Request) -> Response:
        """Approve several clean bills with one reason. Those that cannot be approved are skipped, each with why."""
        body = self.valid(ApproveCleanSerializer)
        seen = {each["id"]: each["review"] for each in body.pop("invoices")}
        result = approve_clean(seen=seen, actor=self.actor, now=timezone.now(), **body)
        return Response(CleanApprovalSerializer(result).data)


urlpatterns = [path("invoices/approve/", ApproveCleanView.as_view(), name="approve-clean")]
