"""Adds to the OpenAPI schema what all routes share: the error shape, the needed roles and Idempotency-Key."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.permissions import SAFE_METHODS

from core.api.auth import needed_permission
from core.error_pages import error_body
from core.grants import roles_with


class CauseSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(help_text="Stable, for programs.")
    message = serializers.CharField(help_text="Names the cause, for people.")
    details = serializers.JSONField(allow_null=True, help_text="The fields, rows or facts concerned.")


class ErrorSerializer(serializers.Serializer[Any]):
    error = CauseSerializer()


class StaffTokenScheme(OpenApiAuthenticationExtension):
    target_class = "core.api.auth.StaffTokenAuthentication"
    name = "staffToken"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {
            "type": "http",
            "scheme": "bearer",
            "description": "From `backdesk token`, or the console.",
        }


def staff_token_first(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    """The reference asks for tokens in the schema's order, and nearly every reader holds a staff token."""
    schemes = result["components"]["securitySchemes"]
    result["components"]["securitySchemes"] = {StaffTokenScheme.name: schemes[StaffTokenScheme.name]} | schemes
    return result


class BackdeskSchema(AutoSchema):
    def get_override_parameters(self) -> list[Any]:
        if self.method in SAFE_METHODS or not hasattr(self.view, "needs"):
            return []
        text = "A repeat with the same key gets the first answer and changes nothing."
        return [OpenApiParameter("Idempotency-Key", str, OpenApiParameter.HEADER, description=text)]

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation is None:
            return None
        if permission := needed_permission(self.view, self.method):
            roles = ", ".join(f"`{role}`" for role in roles_with(permission))
            operation["description"] = f"{operation.get('description', '')}\n\nRoles: {roles}.".strip()
        content = {
            "schema": self.resolve_serializer(ErrorSerializer(), "response").ref,
            "example": error_body(
                "invalid", "reason: This field is required.", {"reason": ["This field is required."]}
            ),
        }
        operation["responses"]["4XX"] = {"description": "Refused.", "content": {"application/json": content}}
        return operation
