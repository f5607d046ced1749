from collections.abc import Mapping
from typing import Any

from django.db.models import OuterRef, Subquery
from django.utils import timezone
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from core.api.views import StaffViewSet
from invoices.api.fields import RowSerializer, example, vendor_code
from invoices.api.records import RecordViewSet, record_needs
from invoices.models import BankChange, Vendor
from invoices.services import vendors


class VendorSerializer(RowSerializer[Vendor]):
    pending_iban = serializers.CharField(read_only=True, allow_null=True, help_text="Waits for a second person.")

    class Meta:
        model = Vendor
        fields = [
            *("id", "code", "name", "aliases", "category", "currency", "iban", "pending_iban", "tax_id", "terms"),
            *vendors.LEEWAY,
        ]
        extra_kwargs: dict[str, Any] = {"code": {"validators": []}}


class VendorFilter(filters.FilterSet):
    name = filters.CharFilter(lookup_expr="icontains")

    class Meta:
        model = Vendor
        fields = ["code", "category", "currency"]


@extend_schema_view(
    create=extend_schema(examples=example("A vendor", code="ACME", name="Acme Linen Ltd", terms="Net 30")),
    partial_update=extend_schema(examples=example("A tolerance", tolerance_percent="2", tolerance_amount="25.00")),
)
class VendorViewSet(RecordViewSet):
    """Vendors. Another IBAN waits for a second person, and only an approver sets tolerances and ceilings."""

    _pending = BankChange.objects.filter(vendor=OuterRef("pk"), status=BankChange.Status.PENDING)
    queryset = Vendor.objects.annotate(pending_iban=Subquery(_pending.values("new_iban")))
    serializer_class = VendorSerializer
    filterset_class = VendorFilter
    needs = record_needs("vendor")

    def save(self, pk: int | None, values: Mapping[str, Any]) -> Vendor:
        return vendors.save_vendor(vendor_id=pk, values=values, actor=self.actor, now=timezone.now())


class BankChangeSerializer(RowSerializer[BankChange]):
    vendor = vendor_code(read_only=True)
    requested_by = serializers.CharField(source="requested_by.username", default=None, allow_null=True)
    decided_by = serializers.CharField(source="decided_by.username", default=None, allow_null=True)

    class Meta:
        model = BankChange
        fields = [
            *("id", "vendor", "old_iban", "new_iban", "status", "requested_by", "requested_at"),
            *("decided_by", "decided_at", "note", "self_approved"),
        ]


class DecideBankChangeSerializer(serializers.Serializer[Any]):
    decision = serializers.ChoiceField(["confirm", "refuse"])
    note = serializers.CharField(default="", allow_blank=True, max_length=2000)


class BankChangeFilter(filters.FilterSet):
    vendor = filters.CharFilter("vendor__code")

    class Meta:
        model = BankChange
        fields = ["status", "self_approved"]


class BankChangeViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, StaffViewSet):
    """Changes of a vendor's bank account. Ask for one by changing the vendor's `iban`."""

    queryset = BankChange.objects.select_related("vendor", "requested_by", "decided_by")
    serializer_class = BankChangeSerializer
    filterset_class = BankChangeFilter
    needs = {"get": "invoices.view_bankchange", "decision": vendors.DECIDE}

    @extend_schema(
        request=DecideBankChangeSerializer,
        examples=example("Checked", decision="confirm", note="Called the number that we have on file."),
    )
    @action(detail=True, methods=["post"])
    def decision(self, request: Request, pk: str) -> Response:
        """Confirm or refuse. Whoever asked for the change cannot confirm it."""
        body = self.valid(DecideBankChangeSerializer)
        change = vendors.decide_bank_change(
            change_id=int(pk),
            confirm=body["decision"] == "confirm",
            note=body["note"],
            actor=self.actor,
            now=timezone.now(),
        )
        return Response(BankChangeSerializer(change).data)
