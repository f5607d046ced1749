from collections.abc import Mapping
from typing import Any

from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import Exists, OuterRef, Subquery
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
from invoices.rules.vocabulary import DETAILED
from invoices.selectors.terms import known_details
from invoices.selectors.vendors import never_name_orders, twins_of
from invoices.services import vendors
from invoices.services.merging import merge_vendors


class VendorSerializer(RowSerializer[Vendor]):
    pending_iban = serializers.CharField(read_only=True, allow_null=True, help_text="Waits for a second person.")
    pending_other_ibans = serializers.ListField(
        child=serializers.CharField(), read_only=True, help_text="Further accounts that wait for a second person."
    )
    never_names_an_order = serializers.BooleanField(
        read_only=True, help_text="Backdesk suggests that an approver switch `needs_order` off."
    )

    class Meta:
        model = Vendor
        fields = [
            *("id", "code", "name", "aliases", "category", "currency", "iban", "pending_iban", "tax_id", "terms"),
            *(
                "iban_confirmed",
                "former_codes",
                "other_ibans",
                "pending_other_ibans",
                "needs_order",
                "never_names_an_order",
            ),
            *vendors.LEEWAY,
        ]
        extra_kwargs: dict[str, Any] = {"code": {"validators": []}}


class VendorDetailSerializer(VendorSerializer):
    twins = serializers.ListField(
        child=serializers.CharField(), read_only=True, help_text="The codes of vendors that may be the same company."
    )

    class Meta(VendorSerializer.Meta):
        fields = [*VendorSerializer.Meta.fields, "twins"]

    def to_representation(self, instance: Any) -> dict[str, Any]:
        instance.twins = [twin.code for twin in twins_of([instance]).get(instance, ())]
        return super().to_representation(instance)


class MergeVendorSerializer(serializers.Serializer[Any]):
    into = vendor_code()


class KnownDetailsSerializer(serializers.Serializer[Any]):
    extra_charge = serializers.ListField(child=serializers.CharField())
    terms = serializers.ListField(child=serializers.CharField())


class VendorFilter(filters.FilterSet):
    name = filters.CharFilter(lookup_expr="mentions", help_text="Part of it. Capitals and accents do not matter.")
    never_names_an_order = filters.BooleanFilter()

    class Meta:
        model = Vendor
        fields = ["code", "category", "currency", "needs_order"]


@extend_schema_view(
    create=extend_schema(examples=example("A vendor", code="ACME", name="Acme Linen Ltd", terms="Net 30")),
    partial_update=extend_schema(examples=example("A tolerance", tolerance_percent="2", tolerance_amount="25.00")),
)
class VendorViewSet(RecordViewSet):
    """Vendors. A clerk's account, or a known vendor's new one, waits for a second person.

    Tolerances are an approver's to set, and a clerk cannot change `needs_order`.
    """

    _pending = BankChange.objects.filter(vendor=OuterRef("pk"), status=BankChange.Status.PENDING)
    queryset = Vendor.objects.annotate(
        pending_iban=Subquery(_pending.filter(adds=False).values("new_iban")),
        pending_other_ibans=ArraySubquery(_pending.filter(adds=True).order_by("id").values("new_iban")),
        never_names_an_order=Exists(never_name_orders().filter(pk=OuterRef("pk"))),
    )
    filterset_class = VendorFilter
    needs = record_needs("vendor") | {"merge": "invoices.change_controls"}

    def get_serializer_class(self) -> type[VendorSerializer]:
        return VendorSerializer if self.action == "list" else VendorDetailSerializer

    @extend_schema(request=MergeVendorSerializer, examples=example("A twin", into="ACME"))
    @action(detail=True, methods=["post"])
    def merge(self, request: Request, pk: str) -> Response:
        """Move this vendor's orders, invoices, terms and precedents to another, and remove it. Gives the other."""
        into = self.valid(MergeVendorSerializer)["into"]
        return Response(
            self.shown(merge_vendors(vendor_id=int(pk), into_id=into.pk, actor=self.actor, now=timezone.now()))
        )

    @extend_schema(responses=KnownDetailsSerializer)
    @action(detail=True)
    def charges(self, request: Request, pk: str) -> Response:
        """The charges and payment terms on this vendor's bills so far, as a term's `detail` should name them."""
        vendor = self.get_object()
        return Response({kind.value: known_details(vendor, kind) for kind in sorted(DETAILED)})

    def save(self, pk: int | None, values: Mapping[str, Any]) -> Vendor:
        return vendors.save_vendor(vendor_id=pk, values=values, actor=self.actor, now=timezone.now())


class BankChangeSerializer(RowSerializer[BankChange]):
    vendor = vendor_code(read_only=True)
    requested_by = serializers.CharField(source="requested_by.username", default=None, allow_null=True)
    decided_by = serializers.CharField(source="decided_by.username", default=None, allow_null=True)

    class Meta:
        model = BankChange
        fields = [
            *("id", "vendor", "old_iban", "new_iban", "adds", "status", "requested_by", "requested_at"),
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
    """Changes of a vendor's bank account. Ask for one by changing the vendor's `iban` or `other_ibans`."""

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
