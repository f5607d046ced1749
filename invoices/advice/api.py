from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from core.api.views import StaffView
from invoices.advice.clauses import LONGEST_CLAUSE, Proposal, propose_term
from invoices.api.fields import FigureField, example, vendor_code


class ClauseSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(max_length=LONGEST_CLAUSE)
    vendor = vendor_code(required=False, allow_null=True)


class ProposedTermSerializer(serializers.Serializer[Proposal]):
    vendor = serializers.CharField(source="vendor.code", allow_null=True, help_text="The vendor's code.")
    effective_from = serializers.DateField(allow_null=True)
    effective_to = serializers.DateField(allow_null=True)
    finding = serializers.CharField(allow_blank=True)
    detail = serializers.CharField(allow_blank=True)
    effect = serializers.CharField(allow_blank=True)
    limit = FigureField(allow_null=True)
    text = serializers.CharField()


class ProposalSerializer(serializers.Serializer[Proposal]):
    term = ProposedTermSerializer(source="*", help_text="To confirm it, post it to `terms/`.")
    read_by = serializers.CharField(help_text="The model's name, or `built-in` for a best effort by rules.")
    warnings = serializers.ListField(child=serializers.CharField())


class ProposeTermView(StaffView):
    needs = {"post": "invoices.add_term"}
    handles_own_key = True  # it stores nothing, so a repeat does no harm

    @extend_schema(
        request=ClauseSerializer,
        responses=ProposalSerializer,
        examples=example("A clause", text="From 1 August 2026, freight is included in the order price."),
    )
    def post(self, request: Request) -> Response:
        """Read a contract clause, and propose a term. Nothing is stored."""
        return Response(ProposalSerializer(propose_term(actor=self.actor, **self.valid(ClauseSerializer))).data)
