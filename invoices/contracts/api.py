from typing import Any

from django.utils import timezone
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.mixins import ListModelMixin, RetrieveModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from core.api.views import StaffViewSet
from invoices.api.fields import FigureField, RowSerializer, example
from invoices.api.prices import PriceSerializer
from invoices.api.terms import TermSerializer
from invoices.contracts.models import Adoption
from invoices.contracts.proposals import Proposals, propose
from invoices.contracts.reading import MOST_PRICES, MOST_TERMS
from invoices.contracts.selectors import contracts
from invoices.contracts.services import adopt_contract
from invoices.models import Paper, Price, Term

_TICKED = "Whether the reader is sure enough to suggest it."


class ContractTermSerializer(RowSerializer[Term]):
    effective_from = serializers.DateField(required=False, allow_null=True, help_text="Null: the contract's.")
    effective_to = serializers.DateField(required=False, allow_null=True, help_text="Null: the contract's.")

    class Meta:
        model = Term
        fields = ["finding", "detail", "effect", "limit", "effective_from", "effective_to", "text"]


class ContractPriceSerializer(RowSerializer[Price]):
    class Meta:
        model = Price
        fields = ["item", "description", "unit", "unit_price", "price_base", "currency"]


class TermProposalSerializer(serializers.Serializer[Any]):
    term = ContractTermSerializer(source="*")
    page = serializers.IntegerField()
    ticked = serializers.BooleanField(help_text=_TICKED)
    doubt = serializers.CharField(allow_blank=True)
    replaces = TermSerializer(allow_null=True, help_text="What rules on this so far.")


class OldPriceSerializer(serializers.Serializer[Any]):
    unit_price = FigureField(help_text="For the new price's unit and base.")
    date = serializers.DateField()
    is_listed = serializers.BooleanField(help_text="From a list. Otherwise from the latest approved bill.")
    percent = FigureField(allow_null=True, help_text="From it to the new price.")


class PriceProposalSerializer(serializers.Serializer[Any]):
    price = ContractPriceSerializer(source="*")
    page = serializers.IntegerField()
    quote = serializers.CharField(help_text="The row as it is printed.")
    ticked = serializers.BooleanField(help_text=_TICKED)
    doubt = serializers.CharField(allow_blank=True)
    old = OldPriceSerializer(allow_null=True)


class ContractProposalsSerializer(serializers.Serializer[Proposals]):
    seen = serializers.CharField(help_text="Send it back with the confirmation.")
    effective_from = serializers.DateField(allow_null=True)
    effective_to = serializers.DateField(allow_null=True)
    period_quotes = serializers.ListField(child=serializers.CharField())
    doubts = serializers.ListField(child=serializers.CharField())
    columns = serializers.ListField(child=serializers.CharField(), help_text="Of prices, where there is a choice.")
    terms = TermProposalSerializer(many=True)
    prices = PriceProposalSerializer(many=True)


class ContractReadingSerializer(serializers.Serializer[Any]):
    column = serializers.CharField(required=False, max_length=400, help_text="One of `columns`.")
    tax_rate = serializers.DecimalField(
        6, 3, required=False, min_value=0, max_value=100, help_text="The percentage to take off prices with tax."
    )


class ContractConfirmationSerializer(serializers.Serializer[Any]):
    seen = serializers.CharField()
    effective_from = serializers.DateField(required=False, allow_null=True)
    effective_to = serializers.DateField(required=False, allow_null=True)
    terms = serializers.ListField(child=ContractTermSerializer(), required=False, max_length=MOST_TERMS)
    prices = serializers.ListField(child=ContractPriceSerializer(), required=False, max_length=MOST_PRICES)


class ContractSerializer(serializers.Serializer[Paper]):
    id = serializers.IntegerField(help_text="The paper's.")
    vendor = serializers.CharField(source="vendor.code", allow_null=True, help_text="The vendor's code.")
    vendor_name = serializers.CharField()
    paper_date = serializers.DateField(allow_null=True)
    adopted_by = serializers.CharField(source="adoption.adopted_by", allow_null=True)
    adopted_at = serializers.DateTimeField(
        source="adoption.adopted_at", allow_null=True, help_text="Null while it waits."
    )


class AdoptionSerializer(serializers.Serializer[Adoption]):
    contract = ContractSerializer(source="paper")
    terms = TermSerializer(many=True)
    prices = PriceSerializer(many=True)


class ContractFilter(filters.FilterSet):
    vendor = filters.CharFilter("vendor__code")
    waiting = filters.BooleanFilter("adoption", "isnull")


class ContractViewSet(ListModelMixin, RetrieveModelMixin, StaffViewSet):
    """Papers that are filed as contracts or price lists."""

    queryset = contracts().select_related("adoption__adopted_by")
    serializer_class = ContractSerializer
    filterset_class = ContractFilter
    needs = dict.fromkeys(("list", "retrieve", "proposals"), "invoices.view_term") | {"confirm": "invoices.add_term"}

    @extend_schema(parameters=[ContractReadingSerializer], responses=ContractProposalsSerializer)
    @action(detail=True, filterset_class=None)
    def proposals(self, request: Request, pk: str) -> Response:
        """Its clauses and prices as proposed terms and a price list, with what each changes. Nothing is stored."""
        query = ContractReadingSerializer(data=request.query_params)
        query.is_valid(raise_exception=True)
        return Response(ContractProposalsSerializer(propose(self.get_object(), **query.validated_data)).data)

    @extend_schema(
        request=ContractConfirmationSerializer,
        responses=AdoptionSerializer,
        examples=example(
            "A term and a price",
            seen="9c1185a5c5e9fc54612808977ee8f548",
            effective_from="2026-09-01",
            terms=[{"finding": "freight", "effect": "forbid", "text": "Delivery is free."}],
            prices=[{"description": "Bread rolls", "unit_price": "0.34"}],
        ),
    )
    @action(detail=True, methods=["post"])
    def confirm(self, request: Request, pk: str) -> Response:
        """Store all these terms and prices, or none. 409 if it is taken in already, or `seen` is out of date."""
        body = self.valid(ContractConfirmationSerializer)
        adoption = adopt_contract(paper_id=int(pk), actor=self.actor, now=timezone.now(), **body)
        return Response(AdoptionSerializer(adoption).data)
