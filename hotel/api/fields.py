from typing import Any

from drf_spectacular.utils import OpenApiExample, extend_schema_field
from rest_framework import serializers

from core.models import User

# For routes that are keyed by the hotel's own numbers, which may hold dots and slashes.
ANY_TEXT = r"[^\x00]+"


@extend_schema_field({"type": "string", "pattern": r"^\d\d:\d\d$", "example": "14:00"})
class ClockField(serializers.TimeField):
    """A time on the hotel's wall clock, to the minute."""

    def __init__(self, **options: Any) -> None:
        super().__init__(format="%H:%M", input_formats=["%H:%M", "%H:%M:00"], **options)


def colleague(**options: Any) -> serializers.SlugRelatedField[User]:
    if not options.get("read_only"):
        options["queryset"] = User.objects.filter(is_active=True)
    return serializers.SlugRelatedField("username", allow_null=True, **options)


def example(name: str, **body: Any) -> list[OpenApiExample]:
    return [OpenApiExample(name, body, request_only=True)]
