"""Putting on file what a waiting bill says of its sender."""

from typing import Any

from django.urls import path
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from core.api.views import StaffView
from invoices.api.fields import RowSerializer, example
from invoices.api.vendors import BankChangeSerializer, VendorDetailSerializer, VendorViewSet
from invoices.models import Invoice, Vendor
from invoices.selectors.newcomers import proposed_vendor
from invoices.selectors.vendors import lookalikes
from invoices.services.from_bills import account_from_bill, require_unknown_vendor, vendor_from_bill
from invoices.services.locking import existing


class NewVendorSerializer(RowSerializer[Vendor]):
    twins = serializers.ListField(
        child=serializers.CharField(), read_only=True, help_text="The codes of vendors that may be the same company."
    )

    class Meta:
        model = Vendor
        fields = [
            *("code", "name", "aliases", "category", "tax_id", "currency", "terms"),
            *("iban", "other_ibans", "needs_order", "twins"),
        ]
        extra_kwargs: dict[str, Any] = {"code": {"validators": [], "required": False}, "name": {"required": False}}


class InvoiceVendorView(StaffView):
    needs = {"get": "invoices.add_vendor", "post": "invoices.add_vendor"}

    @extend_schema(responses=NewVendorSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """The vendor that this `unknown_vendor` bill describes, with a free code. 409 if it has a vendor."""
        invoice = existing(Invoice.objects.all(), pk)
        require_unknown_vendor(invoice)
        vendor: Any = Vendor(**proposed_vendor(invoice))
        vendor.twins = [twin.code for twin in lookalikes(vendor)]
        return Response(NewVendorSerializer(vendor).data)

    @extend_schema(
        request=NewVendorSerializer, responses={201: VendorDetailSerializer}, examples=example("A code", code="ACME")
    )
    def post(self, request: Request, pk: int) -> Response:
        """Add that vendor and review the bill again. What is left out is taken from the bill."""
        vendor = vendor_from_bill(pk, self.valid(NewVendorSerializer, partial=True), self.actor, timezone.now())
        return Response(VendorDetailSerializer(VendorViewSet.queryset.get(pk=vendor.pk)).data, 201)


class BillAccountSerializer(serializers.Serializer[Any]):
    iban = serializers.CharField(max_length=200, help_text="An account that the bill names.")
    replaces = serializers.BooleanField(default=False, help_text="In place of the default account, not beside it.")


class InvoiceAccountView(StaffView):
    needs = {"post": "invoices.change_vendor"}

    @extend_schema(
        request=BillAccountSerializer,
        responses={201: BankChangeSerializer},
        examples=example("A further account", iban="GB33BUKB20201555555555"),
    )
    def post(self, request: Request, pk: int) -> Response:
        """Ask for an account on this bill to go on its vendor's file. A second person confirms it."""
        body = self.valid(BillAccountSerializer)
        change = account_from_bill(invoice_id=pk, actor=self.actor, now=timezone.now(), **body)
        return Response(BankChangeSerializer(change).data, 201)


urlpatterns = [
    path("invoices/<int:pk>/vendor/", InvoiceVendorView.as_view(), name="invoice-vendor"),
    path("invoices/<int:pk>/account/", InvoiceAccountView.as_view(), name="invoice-account"),
]
