from typing import Any, TypeVar

from django.db.models import Model
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiExample, extend_schema_field
from rest_framework import serializers

from invoices.models import Vendor
from invoices.models.fields import DECIMAL_PLACES, WHOLE_DIGITS, Figure

Row = TypeVar("Row", bound=Model)


@extend_schema_field({"type": "string", "format": "decimal", "example": "20.00"})
class FigureField(serializers.DecimalField):
    """A decimal string, digit for digit."""

    def __init__(self, **kwargs: Any) -> None:
        kwargs.update(max_digits=WHOLE_DIGITS + DECIMAL_PLACES, decimal_places=DECIMAL_PLACES)
        super().__init__(**kwargs)

    def quantize(self, value: Any) -> Any:
        return value


class RowSerializer(serializers.ModelSerializer[Row]):
    """Uniqueness is left to the services, which check it under their lock."""

    serializer_field_mapping = {**serializers.ModelSerializer.serializer_field_mapping, Figure: FigureField}

    def get_validators(self) -> list[Any]:
        return []

    def get_uniqueness_extra_kwargs(self, field_names: Any, declared_fields: Any, extra_kwargs: Any) -> Any:
        return extra_kwargs, {}


class ReasonSerializer(serializers.Serializer[Any]):
    reason = serializers.CharField()


@extend_schema_field(OpenApiTypes.STR)
class VendorCodeField(serializers.SlugRelatedField[Vendor]):
    """The schema cannot work out a slug's type where the serializer has no model."""


def vendor_code(**options: Any) -> Any:
    queryset = None if options.get("read_only") else Vendor.objects.all()
    return VendorCodeField("code", queryset=queryset, help_text="The vendor's code.", **options)


def example(name: str, /, **body: Any) -> list[OpenApiExample]:
    return [OpenApiExample(name, body, request_only=True)]
