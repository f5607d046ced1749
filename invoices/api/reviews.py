"""An invoice with its review, as the API and `backdesk review --json` give it."""

from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers

from invoices.api.fields import FigureField, RowSerializer, vendor_code
from invoices.models import Cover, Decision, Evidence, Finding, FindingKind, Invoice, Outcome, Review


class FindingSerializer(RowSerializer[Finding]):
    class Meta:
        model = Finding
        fields = ["id", "kind", "amount", "percent", "detail", "text", "cover", "reason", "verdict"]


class EvidenceSerializer(RowSerializer[Evidence]):
    class Meta:
        model = Evidence
        fields = ["kind", "date", "text", "finding", "term", "decision", "invoice"]


class InvoiceDecisionSerializer(RowSerializer[Decision]):
    decision = serializers.ChoiceField(Outcome.choices, source="outcome")
    decided_by = serializers.CharField(source="decided_by_name")

    class Meta:
        model = Decision
        fields = [
            *("id", "invoice", "review", "decision", "reason", "once", "decided_by", "decided_at", "self_approved"),
            *("withdrawn_at", "withdrawal_reason"),
        ]


class InvoiceSummarySerializer(RowSerializer[Invoice]):
    vendor = vendor_code(read_only=True, allow_null=True)

    class Meta:
        model = Invoice
        fields = ["id", "vendor", "number", "type", "issue_date", "currency", "total", "status", "automatic"]


class InvoiceSerializer(InvoiceSummarySerializer):
    """Imported history has no review, so its recommendation and confidence are null."""

    order = serializers.CharField(source="order.number", default=None, allow_null=True, help_text="As matched.")
    entered_by = serializers.CharField(source="entered_by.username", default=None, allow_null=True)
    recommendation = serializers.ChoiceField(
        Outcome.choices, source="review.recommendation", default=None, allow_null=True
    )
    confidence = serializers.FloatField(source="review.confidence", default=None, allow_null=True)
    explanation = serializers.CharField(source="review.explanation", default="")
    adviser = serializers.CharField(source="review.adviser", default=None, allow_null=True)
    obstacles = serializers.ListField(child=serializers.CharField(), source="review.obstacles", default=list)
    evidence = EvidenceSerializer(many=True, source="review.evidence", default=list)
    findings = FindingSerializer(many=True)
    decisions = InvoiceDecisionSerializer(many=True)

    class Meta(InvoiceSummarySerializer.Meta):
        fields = [
            *InvoiceSummarySerializer.Meta.fields,
            *("recommendation", "confidence", "findings", "evidence", "explanation", "obstacles", "adviser", "review"),
            *(
                "vendor_name",
                "order_ref",
                "order",
                "credits",
                "corrects",
                "is_prepayment",
                "governing_date",
                "due_date",
            ),
            *("tax_total", "prepaid", "payable", "at_risk", "iban", "direct_debit"),
            *("source", "entered_by", "received_at", "decided_at", "decisions", "batch"),
        ]


class RulingSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(FindingKind.choices)
    amount = FigureField(allow_null=True)
    detail = serializers.CharField()
    text = serializers.CharField()
    cover = serializers.ChoiceField(Cover.choices)
    reason = serializers.CharField()


class OrderedSerializer(serializers.Serializer[Any]):
    order = serializers.CharField()
    line = serializers.CharField()
    description = serializers.CharField()
    quantity = FigureField()
    unit = serializers.CharField()
    unit_price = FigureField()
    tax_rate = FigureField(allow_null=True)
    left = FigureField(help_text="To bill, before this invoice.")
    received = FigureField()


class BillRefSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    number = serializers.CharField()


class AgreedSerializer(serializers.Serializer[Any]):
    unit_price = FigureField(allow_null=True, help_text="For one billed unit. Null if the list's does not convert.")
    price = serializers.IntegerField(source="price_id", allow_null=True, help_text="The list's entry.")
    listed_from = serializers.DateField(allow_null=True)
    bills = BillRefSerializer(many=True, help_text="With no list, the two approved bills that reach the price.")


class ComparisonSerializer(serializers.Serializer[Any]):
    item = serializers.CharField()
    description = serializers.CharField()
    quantity = FigureField(allow_null=True)
    unit = serializers.CharField()
    unit_price = FigureField(allow_null=True)
    base_quantity = FigureField()
    amount = FigureField()
    tax_rate = FigureField(allow_null=True)
    ordered = OrderedSerializer(allow_null=True)
    agreed = AgreedSerializer(allow_null=True, help_text="For a vendor that bills without orders.")
    differences = serializers.ListField(child=serializers.ChoiceField(FindingKind.choices))


class PastReviewSerializer(RowSerializer[Review]):
    obstacles = serializers.ListField(child=serializers.CharField())
    findings = RulingSerializer(many=True, source="rulings")
    lines = ComparisonSerializer(many=True, source="comparisons")
    evidence = EvidenceSerializer(many=True)

    class Meta:
        model = Review
        fields = [
            *("id", "reviewed_at", "recommendation", "confidence", "explanation", "adviser", "guard_passed", "shadow"),
            *("obstacles", "findings", "evidence", "lines"),
        ]


def with_reviews() -> QuerySet[Invoice]:
    """All that InvoiceSerializer reads, in four queries."""
    return (
        Invoice.objects.select_related("vendor", "order", "entered_by", "review")
        .defer("document", "imported", "review__rulings_json", "review__comparisons_json")
        .prefetch_related("findings", "decisions", "review__evidence")
    )


def review_of(invoice: Invoice) -> dict[str, Any]:
    return InvoiceSerializer(with_reviews().get(id=invoice.id)).data
