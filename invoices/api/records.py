"""The base of the routes for records that staff add and change."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Model
from rest_framework import mixins
from rest_framework.request import Request
from rest_framework.response import Response

from core.api.views import StaffViewSet


def record_needs(model: str) -> dict[str, str]:
    verbs = {"get": "view", "create": "add", "partial_update": "change"}
    return {name: f"invoices.{verb}_{model}" for name, verb in verbs.items()}


class RecordViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, StaffViewSet):
    def save(self, pk: int | None, values: Mapping[str, Any]) -> Model:
        """Call the record's service."""
        raise NotImplementedError

    def create(self, request: Request) -> Response:
        return Response(self.shown(self.save(None, self.valid(self.get_serializer_class()))), 201)

    def partial_update(self, request: Request, pk: str) -> Response:
        return Response(self.shown(self.save(int(pk), self.valid(self.get_serializer_class(), partial=True))))

    def shown(self, row: Model) -> Any:
        return self.get_serializer(self.get_queryset().get(pk=row.pk)).data
