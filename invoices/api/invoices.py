from typing import Any

from django.http import HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django_filters import rest_framework as filters
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.parsers import JSONParser
from rest_framework.request import Request
from rest_framework.response import Response

from core.api.views import StaffViewSet
from core.errors import Missing
from invoices.api.bodies import INVOICE_EXAMPLE, DocumentSerializer
from invoices.api.fields import ReasonSerializer, example
from invoices.api.reviews import (
    InvoiceDecisionSerializer,
    InvoiceSerializer,
    InvoiceSummarySerializer,
    PastReviewSerializer,
    review_of,
    with_reviews,
)
from invoices.documents import ParsedInvoice, UnreadableDocument
from invoices.documents.json_invoice import read_json_file
from invoices.models import Decision, FindingKind, Invoice, Outcome, Status
from invoices.selectors.decisions import relied_on
from invoices.services import decisions, intake
from invoices.services.locking import existing
from invoices.services.reviews import review_again
from invoices.triage.paging import StakePagination


class DecideInvoiceSerializer(serializers.Serializer[Any]):
    decision = serializers.ChoiceField(Outcome.choices, source="outcome")
    reason = serializers.CharField(allow_blank=True, default="", help_text="Needed, except to approve a clean invoice.")
    once = serializers.BooleanField(default=False, help_text="An approval that sets no precedent.")
    findings = serializers.ListField(
        child=serializers.IntegerField(),
        source="finding_ids",
        required=False,
        help_text="The ids of the findings that a rejection or escalation is about. Others keep their precedents.",
    )
    review = serializers.IntegerField(
        source="review_id", required=False, help_text="The review that you saw: 409 if there is a newer one."
    )


class DecisionDetailSerializer(InvoiceDecisionSerializer):
    relied_on = InvoiceSummarySerializer(
        many=True, help_text="Approved on it as a precedent, or on the room that a withdrawn credit had freed."
    )

    class Meta(InvoiceDecisionSerializer.Meta):
        fields = [*InvoiceDecisionSerializer.Meta.fields, "relied_on"]

    def to_representation(self, instance: Any) -> dict[str, Any]:
        instance.relied_on = relied_on(instance)
        return super().to_representation(instance)


class InvoiceFilter(filters.FilterSet):
    status = filters.MultipleChoiceFilter(choices=Status.choices, distinct=False)
    vendor = filters.CharFilter("vendor__code")
    order = filters.CharFilter("allocations__order_line__order__number", distinct=True)
    finding = filters.ChoiceFilter("findings__kind", choices=FindingKind.choices, distinct=True)
    recommendation = filters.ChoiceFilter("review__recommendation", choices=Outcome.choices)
    issued_from = filters.DateFilter("issue_date", "gte")
    issued_to = filters.DateFilter("issue_date", "lte")
    due_by = filters.DateFilter("due_date", "lte")
    exported = filters.BooleanFilter("batch", "isnull", exclude=True)

    class Meta:
        model = Invoice
        fields = ["number", "type", "automatic", "source", "currency"]


class InvoiceViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, StaffViewSet):
    """Invoices and credit notes, each with its latest review."""

    queryset = with_reviews()
    serializer_class = InvoiceSerializer
    filterset_class = InvoiceFilter
    pagination_class = StakePagination
    parser_classes = [JSONParser]
    needs = {
        "get": "invoices.view_invoice",
        "create": "invoices.add_invoice",
        "revise": "invoices.change_invoice",
        "review": "invoices.change_invoice",
        "decision": "invoices.escalate_invoice",  # to approve or reject, the service asks for more
        "discard": "invoices.change_invoice",
        "reopen": "invoices.decide_invoice",
    }

    @extend_schema(request=DocumentSerializer, responses={201: InvoiceSerializer}, examples=INVOICE_EXAMPLE)
    def create(self, request: Request) -> Response:
        """Store and review an invoice. A duplicate is stored and flagged, not refused."""
        file = intake.File("invoice.json", request.body)
        invoice = intake.receive(document=self._document(), file=file, actor=self.actor, now=timezone.now())
        return Response(review_of(invoice), 201)

    @extend_schema(responses=DocumentSerializer)
    @action(detail=True)
    def document(self, request: Request, pk: str) -> Response:
        """What the invoice states, in the shape that PUT takes."""
        invoice = self._invoice()
        if not invoice.document:
            raise Missing("Imported history has no document.")
        return Response(DocumentSerializer(invoice.stated).data)

    @extend_schema(request=DocumentSerializer, responses=InvoiceSerializer, examples=INVOICE_EXAMPLE)
    @document.mapping.put
    def revise(self, request: Request, pk: str) -> Response:
        """Confirm the figures read from a PDF, or correct an invoice. It is reviewed again, and an approval is void."""
        invoice = intake.revise(invoice_id=int(pk), document=self._document(), actor=self.actor, now=timezone.now())
        return Response(review_of(invoice))

    @extend_schema(responses={(200, "application/octet-stream"): OpenApiTypes.BINARY})
    @action(detail=True)
    def original(self, request: Request, pk: str) -> HttpResponse:
        """The file exactly as it arrived."""
        original = self._invoice().original
        if original is None:
            raise Missing("This invoice came without a file.")
        headers = {"Content-Disposition": content_disposition_header(True, original.name)}
        return HttpResponse(bytes(original.content), content_type="application/octet-stream", headers=headers)

    @extend_schema(responses=PastReviewSerializer(many=True))
    @action(detail=True, filterset_class=None)
    def reviews(self, request: Request, pk: str) -> Response:
        """Every review as it stood, with the lines beside the order's."""
        page = self.paginate_queryset(self._invoice().reviews.prefetch_related("evidence"))
        return self.get_paginated_response(PastReviewSerializer(page, many=True).data)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def review(self, request: Request, pk: str) -> Response:
        """Review a waiting invoice again."""
        return Response(review_of(review_again(invoice_id=int(pk), actor=self.actor, now=timezone.now())))

    @extend_schema(
        request=DecideInvoiceSerializer,
        examples=example("A rejection", decision="reject", reason="The contract includes delivery."),
    )
    @action(detail=True, methods=["post"])
    def decision(self, request: Request, pk: str) -> Response:
        """Approve, reject or escalate. A clerk may only escalate. 409 if it is already approved or rejected."""
        body = self.valid(DecideInvoiceSerializer)
        return Response(review_of(decisions.decide(invoice_id=int(pk), actor=self.actor, now=timezone.now(), **body)))

    @extend_schema(request=ReasonSerializer, examples=example("A doubt", reason="The delivery is disputed."))
    @action(detail=True, methods=["post"])
    def reopen(self, request: Request, pk: str) -> Response:
        """Undo an automatic approval, so that a person decides."""
        body = self.valid(ReasonSerializer)
        return Response(review_of(decisions.reopen(invoice_id=int(pk), actor=self.actor, now=timezone.now(), **body)))

    @extend_schema(request=ReasonSerializer, examples=example("A slip", reason="Uploaded by mistake."))
    @action(detail=True, methods=["post"])
    def discard(self, request: Request, pk: str) -> Response:
        """Take an accidental upload out of the books. Unlike a rejection, it says nothing against the vendor."""
        body = self.valid(ReasonSerializer)
        return Response(review_of(decisions.discard(invoice_id=int(pk), actor=self.actor, now=timezone.now(), **body)))

    def _invoice(self) -> Invoice:
        return existing(Invoice.objects.all(), int(self.kwargs["pk"]))

    def _document(self) -> ParsedInvoice:
        """From the bytes, so that no figure passes through a float."""
        try:
            return read_json_file(self.request.body)
        except UnreadableDocument as error:
            raise intake.unreadable(error) from error


class DecisionFilter(filters.FilterSet):
    invoice = filters.NumberFilter("invoice_id")
    vendor = filters.CharFilter("invoice__vendor__code")
    decision = filters.ChoiceFilter("outcome", choices=Outcome.choices)
    withdrawn = filters.BooleanFilter("withdrawn_at", "isnull", exclude=True)

    class Meta:
        model = Decision
        fields = ["once", "self_approved"]


class DecisionViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, StaffViewSet):
    """What people decided on invoices, imported history included."""

    queryset = Decision.objects.all()
    filterset_class = DecisionFilter
    needs = {"get": "invoices.view_decision", "withdraw": "invoices.decide_invoice"}

    def get_serializer_class(self) -> type[InvoiceDecisionSerializer]:
        return InvoiceDecisionSerializer if self.action == "list" else DecisionDetailSerializer

    @extend_schema(request=ReasonSerializer, examples=example("A slip", reason="Approved by mistake."))
    @action(detail=True, methods=["post"])
    def withdraw(self, request: Request, pk: str) -> Response:
        """It stops being a precedent. The answer lists what relied on it."""
        body = self.valid(ReasonSerializer)
        decision = decisions.withdraw_decision(decision_id=int(pk), actor=self.actor, now=timezone.now(), **body)
        return Response(self.get_serializer(decision).data)
