from typing import Any

from django.conf import settings
from django.core.exceptions import TooManyFilesSent
from django.urls import path
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from core.errors import Refusal
from core.imports.api import UploadField
from core.stepwise import StepwiseView
from invoices.api.reviews import InvoiceSerializer, review_of
from invoices.intake.files import uploaded
from invoices.intake.proposal_api import ProposalView
from invoices.mailbox.uploads import take_uploads
from invoices.papers.serializers import PaperSerializer


class UploadSerializer(serializers.Serializer[Any]):
    file = serializers.ListField(
        child=UploadField(allow_empty_file=True),
        allow_empty=False,
        help_text="An e-invoice, JSON, a PDF, a picture, a ZIP or an .eml. Repeat the part for up to 100 files.",
    )


class TakenSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(help_text="An email's attachment is named like `mail.eml/invoice.pdf`.")
    id = serializers.IntegerField(source="invoice.id", allow_null=True)
    status = serializers.CharField(source="invoice.status", allow_null=True)
    error = serializers.CharField(source="refusal.message", allow_null=True)
    paper = PaperSerializer(allow_null=True, help_text="What it was filed as, if it is no bill.")
    note = serializers.CharField(allow_blank=True, help_text="In words, where it did not simply become an invoice.")


class FiledSerializer(serializers.Serializer[Any]):
    """Nothing in the request was a bill."""

    status = serializers.ChoiceField(["filed"])
    note = serializers.CharField()
    paper = PaperSerializer(help_text="The first one.")
    files = TakenSerializer(many=True, help_text="What became of every document in the request.")


class UploadedSerializer(InvoiceSerializer):
    files = TakenSerializer(many=True, help_text="What became of every document in the request.")

    class Meta(InvoiceSerializer.Meta):
        fields = [*InvoiceSerializer.Meta.fields, "files"]


class UploadView(StepwiseView):
    parser_classes = [MultiPartParser]
    needs = {"post": "invoices.add_invoice"}

    @extend_schema(request=UploadSerializer, responses={201: UploadedSerializer, 200: FiledSerializer})
    def post(self, request: Request) -> Response:
        """Store and review documents. One that is refused does not stop the rest.

        The answer is the review of the first bill stored, and lists them all. A picture is `reviewing` until the worker
        has read it. If there were only papers that are no bills, it is 200. It is a refusal only if none was stored.
        """
        try:
            files = uploaded(self.valid(UploadSerializer)["file"])
        except TooManyFilesSent as error:
            most = settings.DATA_UPLOAD_MAX_NUMBER_FILES
            raise Refusal(f"Send at most {most} files in one request. None was stored.", code="too_large") from error
        taken = list(take_uploads(files, actor=self.actor, now=timezone.now()))
        for invoice in [each.invoice for each in taken[:-1] if each.invoice]:
            invoice.refresh_from_db()  # a later file may have been its other half
        listed = {"files": TakenSerializer(taken, many=True).data}
        if first := next((each.invoice for each in taken if each.invoice), None):
            return Response(review_of(first) | listed, 201)
        if filed := next((each for each in taken if each.paper), None):
            return Response(
                {"status": "filed", "note": filed.note, "paper": PaperSerializer(filed.paper).data} | listed
            )
        refusals = [each.refusal for each in taken if each.refusal]
        if len(refusals) == 1:
            raise refusals[0]
        raise Refusal(f"None of the {len(taken)} documents could be read.", code="unreadable", details=listed)


urlpatterns = [
    path("invoices/upload/", UploadView.as_view(), name="invoice-upload"),
    path("invoices/<int:id>/proposal/", ProposalView.as_view(), name="invoice-proposal"),
]
