from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.urls import path
from django.utils import timezone
from django_filters import rest_framework as filters
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from core.api.views import StaffView, StaffViewSet
from core.errors import Missing
from invoices.admin.originals import attachment
from invoices.api.fields import example
from invoices.models import Companion, Invoice, Paper, Vendor
from invoices.papers import learning, serializers, services
from invoices.papers.selectors import listed
from invoices.papers.standing import layout_of, reading_of
from invoices.selectors.trust import trust_offers
from invoices.services import trust
from invoices.services.locking import existing

A_FILE = {(200, "application/octet-stream"): OpenApiTypes.BINARY}


class PaperFilter(filters.FilterSet):
    vendor = filters.CharFilter("vendor__code")
    no_vendor = filters.BooleanFilter("vendor", "isnull")

    class Meta:
        model = Paper
        fields = ["kind", "kind_in_doubt"]


class PaperViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, StaffViewSet):
    """Statements, delivery notes, reminders, quotes and contracts. The list leaves out those that became bills."""

    queryset = listed(Paper.objects.all())
    serializer_class = serializers.PaperSerializer
    filterset_class = PaperFilter
    needs = {"get": "invoices.view_paper", "partial_update": services.CHANGE}

    def get_queryset(self) -> QuerySet[Paper]:
        return listed(Paper.objects.filed() if self.action == "list" else Paper.objects.all())

    @extend_schema(
        request=serializers.CorrectPaperSerializer,
        responses=serializers.CorrectedPaperSerializer,
        examples=example("A bill after all", kind="invoice"),
    )
    def partial_update(self, request: Request, pk: str) -> Response:
        """Correct its kind or its vendor. An `invoice` or `credit_note` enters the queue, unconfirmed."""
        seen = existing(Paper.objects.all(), int(pk))
        body: dict[str, Any] = {"kind": None, "vendor": seen.vendor} | self.valid(serializers.CorrectPaperSerializer)
        became = services.correct_paper(
            paper_id=seen.id, version=seen.version, actor=self.actor, now=timezone.now(), **body
        )
        paper = serializers.PaperSerializer(self.get_queryset().get(pk=pk)).data
        return Response({**paper, "invoice": became.id if isinstance(became, Invoice) else None})

    @extend_schema(responses=A_FILE)
    @action(detail=True)
    def original(self, request: Request, pk: str) -> HttpResponse:
        """The whole file, exactly as it arrived."""
        return attachment(existing(Paper.objects.all(), int(pk)).original)


class TrustOfferViewSet(mixins.ListModelMixin, StaffViewSet):
    """The vendors whose text PDFs an approver may now trust."""

    queryset = trust_offers().select_related("layout")
    serializer_class = serializers.TrustOfferSerializer
    needs = {"get": "invoices.view_vendor"}


class FileBillView(StaffView):
    needs = {"post": services.CHANGE}

    @extend_schema(
        request=serializers.FileBillSerializer,
        responses=serializers.PaperSerializer,
        examples=example("No bill", kind="statement"),
    )
    def post(self, request: Request, id: int) -> Response:
        """A waiting bill is no bill: discard it, and file it as a paper."""
        body = self.valid(serializers.FileBillSerializer)
        paper = services.file_bill(invoice_id=id, actor=self.actor, now=timezone.now(), **body)
        return Response(serializers.PaperSerializer(paper).data)


class BillReadingView(StaffView):
    needs = {"get": "invoices.view_invoice"}

    @extend_schema(responses=serializers.BillReadingSerializer)
    def get(self, request: Request, id: int) -> Response:
        """How it was read, and what else came of its file. For a scan that was no bill, this names the paper."""
        return Response(serializers.BillReadingSerializer(reading_of(existing(Invoice.objects.all(), id))).data)


class CompanionView(StaffView):
    needs = {"get": "invoices.view_invoice"}

    @extend_schema(responses=A_FILE)
    def get(self, request: Request, id: int) -> HttpResponse:
        """The second file of an invoice that came as both a PDF and XML."""
        if (companion := Companion.objects.filter(invoice=id).first()) is None:
            raise Missing("This invoice has no second file.")
        return attachment(companion.original)


class LayoutView(StaffView):
    needs = {"get": "invoices.view_vendor"}

    @extend_schema(responses=serializers.LayoutSerializer)
    def get(self, request: Request, id: int) -> Response:
        """What corrections have taught about this vendor's pages, and whether its text PDFs are trusted."""
        return _layout(id)


class ForgetView(StaffView):
    needs = {"post": learning.FORGET}

    @extend_schema(
        request=serializers.ForgetSerializer,
        responses=serializers.LayoutSerializer,
        examples=example("One lesson", lesson="date_order"),
    )
    def post(self, request: Request, id: int) -> Response:
        """Forget one lesson or all. It ends trust, and the vendor's unconfirmed bills are read again."""
        learning.forget(vendor_id=id, actor=self.actor, now=timezone.now(), **self.valid(serializers.ForgetSerializer))
        return _layout(id)


class TrustView(StaffView):
    needs = {"post": trust.GIVE, "delete": trust.END}

    @extend_schema(request=None, responses=serializers.LayoutSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Trust this vendor's text PDFs from now on. 409 unless that is on offer."""
        trust.give_trust(vendor_id=id, actor=self.actor, now=timezone.now())
        return _layout(id)

    @extend_schema(responses={200: serializers.LayoutSerializer})
    def delete(self, request: Request, id: int) -> Response:
        """End the trust, or turn down the offer."""
        trust.end_trust(vendor_id=id, actor=self.actor, now=timezone.now())
        return _layout(id)


def _layout(vendor_id: int) -> Response:
    return Response(serializers.LayoutSerializer(layout_of(existing(Vendor.objects.all(), vendor_id))).data)


router = SimpleRouter()
router.register("papers", PaperViewSet)
router.register("trust-offers", TrustOfferViewSet, "trust-offer")

urlpatterns = [
    path("invoices/<int:id>/file/", FileBillView.as_view(), name="invoice-file"),
    path("invoices/<int:id>/reading/", BillReadingView.as_view(), name="invoice-reading"),
    path("invoices/<int:id>/companion/", CompanionView.as_view(), name="invoice-companion"),
    path("vendors/<int:id>/layout/", LayoutView.as_view(), name="vendor-layout"),
    path("vendors/<int:id>/layout/forget/", ForgetView.as_view(), name="vendor-forget"),
    path("vendors/<int:id>/trust/", TrustView.as_view(), name="vendor-trust"),
    *router.urls,
]
