"""Errors raised outside a view: the API's one shape under /api/, a plain page elsewhere."""

from typing import Any

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

BUSY = "The database is not answering or is busy. Try again in a moment."


def error_body(code: str, message: str, details: Any = None) -> dict[str, Any]:
    return {"error": {"code": code, "message": message, "details": details}}


def error_page(request: HttpRequest, status: int, code: str, message: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse(error_body(code, message), status=status)
    return HttpResponse(render_to_string("console/error.html", {"status": status, "message": message}), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, 400, "bad_request", cause_of(exception))


def cause_of(error: Exception) -> str:
    match error:
        case DisallowedHost():
            return "This request was sent to a host name that BACKDESK_PUBLIC_URL does not give."
        case TooManyFilesSent():
            return f"Nothing was taken. Send at most {settings.DATA_UPLOAD_MAX_NUMBER_FILES} files at a time."
        case TooManyFieldsSent():
            return "Nothing was saved: this form has too many rows. Import them from a spreadsheet instead."
        case RequestDataTooBig():
            return "The request's body is too large."
    return "This request is malformed."


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, 403, "forbidden", "Your role does not include this. An administrator can change that.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, 404, "not_found", "There is nothing at this address.")


def server_error(request: HttpRequest) -> HttpResponse:
    return error_page(request, 500, "server_error", "Something went wrong on our side. The log has the details.")
