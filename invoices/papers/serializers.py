from typing import Any

from rest_framework import serializers

from invoices.api.fields import RowSerializer, vendor_code
from invoices.api.reviews import InvoiceSummarySerializer
from invoices.models import Ocr, Paper, PaperKind, Trust
from invoices.papers.services import KINDS


class PaperSerializer(RowSerializer[Paper]):
    vendor = vendor_code(read_only=True, allow_null=True)
    date = serializers.DateField(source="paper_date", allow_null=True)
    file = serializers.CharField(source="original.name")
    entered_by = serializers.CharField(source="entered_by.username", default=None, allow_null=True)

    class Meta:
        model = Paper
        fields = [
            *("id", "kind", "kind_in_doubt", "is_filed", "vendor", "vendor_name", "date"),
            *("file", "page_numbers", "entered_by", "received_at"),
        ]


class CorrectPaperSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(KINDS, required=False, help_text="The kind that it has already ends the doubt.")
    vendor = vendor_code(required=False, allow_null=True)


class CorrectedPaperSerializer(PaperSerializer):
    invoice = serializers.IntegerField(allow_null=True, help_text="The bill that it has become.")

    class Meta(PaperSerializer.Meta):
        fields = [*PaperSerializer.Meta.fields, "invoice"]


class FileBillSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(PaperKind.choices)


class TrustSerializer(RowSerializer[Trust]):
    given_by = serializers.CharField(source="given_by.username", default=None, allow_null=True)

    class Meta:
        model = Trust
        fields = ["given_by", "given_at", "ended_at", "end_reason"]


class LessonSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    text = serializers.CharField()


class ForgetSerializer(serializers.Serializer[Any]):
    lesson = serializers.CharField(default="", trim_whitespace=False, help_text="A lesson's key. Without one, all.")


class LayoutSerializer(serializers.Serializer[Any]):
    lessons = LessonSerializer(many=True)
    clean_run = serializers.IntegerField(help_text="Text PDFs in a row that people confirmed with no correction.")
    trust_offered = serializers.BooleanField()
    trust = TrustSerializer(allow_null=True, help_text="The latest. It stands until it has `ended_at`.")


class TrustOfferSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(help_text="The vendor's.")
    code = serializers.CharField()
    name = serializers.CharField()
    clean_run = serializers.IntegerField(source="layout.clean_run")


class BillReadingSerializer(serializers.Serializer[Any]):
    ocr = serializers.ChoiceField(Ocr.choices, allow_blank=True, help_text="Blank: there is nothing left to read.")
    page_numbers = serializers.ListField(child=serializers.IntegerField(), help_text="Its pages of the original.")
    doubts = serializers.ListField(child=serializers.CharField(), help_text="While it is unconfirmed.")
    trust = TrustSerializer(allow_null=True, help_text="Under which it was taken as confirmed.")
    trust_offered = serializers.BooleanField(help_text="For its vendor.")
    companion = serializers.CharField(allow_null=True, help_text="The name of its second file.")
    invoices = InvoiceSummarySerializer(many=True, help_text="The file's other bills.")
    papers = PaperSerializer(many=True, help_text="What was filed from the same file.")
