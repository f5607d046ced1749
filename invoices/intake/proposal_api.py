from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from core.api.views import StaffView
from core.errors import Refusal
from invoices.api.bodies import DocumentSerializer
from invoices.api.fields import FigureField
from invoices.intake import prefill
from invoices.models import Invoice
from invoices.services.locking import existing

# The reader's names, where the API's document has others.
_NAMES = {
    "seller_name": "vendor",
    "kind": "type",
    "order_ref": "order",
    "payment_terms": "terms",
    "accounts": "iban",
}


class ProposalQuerySerializer(serializers.Serializer[Any]):
    lines = serializers.ChoiceField(
        ["page", "order", "model"], default="page", help_text="Who reads the lines. `order` means the same as `page`."
    )


class DoubtSerializer(serializers.Serializer[Any]):
    field = serializers.CharField(help_text="A field of `document`, such as `total` or `lines.0`; blank for the whole.")
    text = serializers.CharField()


class PlaceSerializer(serializers.Serializer[Any]):
    """In shares of the upright page's width and height, from its top left."""

    page = serializers.IntegerField(help_text="In the original file, from 1.")
    left = serializers.FloatField()
    top = serializers.FloatField()
    right = serializers.FloatField()
    bottom = serializers.FloatField()


class TaxRowSerializer(serializers.Serializer[Any]):
    rate = FigureField(help_text="Percent.")
    base = FigureField()
    tax = FigureField()


class InvoiceProposalSerializer(serializers.Serializer[Any]):
    document = DocumentSerializer()
    unexplained = FigureField(allow_null=True, help_text="What the total holds beyond the lines, charges and tax.")
    notes = serializers.ListField(child=serializers.CharField(), help_text="What a person should check.")
    doubts = DoubtSerializer(many=True)
    places = serializers.DictField(child=PlaceSerializer(), help_text="By field, named as in `doubts`.")
    taxes = TaxRowSerializer(many=True, help_text="Tax by rate, where the page prints it.")
    pages = serializers.ListField(child=serializers.IntegerField(), help_text="The bill's own pages of its file.")
    awaits_ocr = serializers.BooleanField(help_text="The picture is still being read: ask again in a few seconds.")


class ProposalView(StaffView):
    needs = {"get": "invoices.change_invoice"}

    @extend_schema(parameters=[ProposalQuerySerializer], responses=InvoiceProposalSerializer)
    def get(self, request: Request, id: int) -> Response:
        """What was read from a PDF or a picture. Have a person check `document`, then PUT it to `document/`."""
        query = ProposalQuerySerializer(data=request.query_params)
        query.is_valid(raise_exception=True)
        read = prefill.as_read(existing(Invoice.objects.live(), id))
        if query.validated_data["lines"] == "model":
            if (by_model := prefill.with_model(read)) is None:
                raise Refusal("No model could read this invoice's lines. Take those of the page.", code="no_model")
            read = by_model
        facts = {
            "document": read.document,
            "unexplained": prefill.unexplained(read.document),
            "notes": [doubt.text for doubt in read.doubts],
            "doubts": [{"field": _NAMES.get(doubt.field, doubt.field), "text": doubt.text} for doubt in read.doubts],
            "places": {_NAMES.get(name, name): place for name, place in read.places.items()},
            "taxes": read.taxes,
            "pages": [sheet.number for sheet in read.sheets],
            "awaits_ocr": read.awaits_ocr,
        }
        return Response(InvoiceProposalSerializer(facts).data)
