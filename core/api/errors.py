"""Every refusal leaves the API as {"error": {"code", "message", "details"}}."""

import json
from collections.abc import Iterator
from typing import Any

from django.core import exceptions as django_errors
from django.db import DataError
from django.http import Http404
from rest_framework import exceptions
from rest_framework.response import Response
from rest_framework.utils.encoders import JSONEncoder

from core.error_pages import error_body
from core.errors import Forbidden, Missing, Refusal


def _causes(detail: Any, path: str = "") -> Iterator[str]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            yield from _causes(inner, path if name in ("non_field_errors", "__all__") else f"{path}.{name}".lstrip("."))
    elif isinstance(detail, list):
        for index, inner in enumerate(detail):
            yield from _causes(inner, path if isinstance(inner, str) else f"{path}[{index}]")
    else:
        yield f"{path}: {detail}" if path else str(detail)


def _invalid(detail: Any) -> Refusal:
    return Refusal(" ".join(_causes(detail)), code="invalid", details=detail)


def _as_refusal(error: Exception) -> Refusal | None:
    match error:
        case Refusal():
            return error
        case exceptions.ValidationError():
            return _invalid(error.detail)
        case django_errors.ValidationError():
            return _invalid(error.message_dict if hasattr(error, "error_dict") else error.messages)
        case Http404():
            return Missing(str(error) or "There is nothing at this address.")
        case django_errors.PermissionDenied():
            return Forbidden("Your role does not include this.")
        case DataError() | UnicodeEncodeError():
            return Refusal(f"A value cannot be stored: {str(error).splitlines()[0]}", code="invalid")
        case django_errors.RequestDataTooBig():
            return Refusal("The request's body is too large.", code="too_large")
        case RecursionError() if "decoding a JSON" in str(error):
            return Refusal("The request's JSON is nested too deeply.", code="parse_error")
    return None


def _body(code: str, message: str, details: Any = None) -> Any:
    """A refusal may quote the request, and JSON can spell half a character, which UTF-8 cannot carry back."""
    text = json.dumps(error_body(code, message, details), cls=JSONEncoder, ensure_ascii=False)
    return json.loads(text.encode(errors="replace"))


def error_response(error: Exception, _context: dict[str, Any]) -> Response | None:
    if refusal := _as_refusal(error):
        return Response(_body(refusal.code, refusal.message, refusal.details), refusal.status)
    if not isinstance(error, exceptions.APIException):
        return None
    headers = {}
    if scheme := getattr(error, "auth_header", None):
        headers["WWW-Authenticate"] = scheme
    if wait := getattr(error, "wait", None):
        headers["Retry-After"] = str(int(wait))
    code = getattr(error.detail, "code", None) or error.default_code
    return Response(_body(code, " ".join(_causes(error.detail))), error.status_code, headers=headers)
