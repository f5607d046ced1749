import logging
from collections.abc import Callable

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from core.error_pages import BUSY, error_page
from core.errors import Refusal
from core.profile import hotel_zone

logger = logging.getLogger(__name__)


class HotelMiddleware:
    """Runs each request in the hotel's time zone, and turns a lost database into a 503 that says so."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # PostgreSQL cannot hold a NUL, so it would fail in whichever query met it first.
        if "\x00" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return error_page(request, 400, "bad_request", "The address holds a NUL character.")
        try:
            zone = hotel_zone()
        except (OperationalError, InterfaceError) as error:
            return self._unavailable(request, error)
        with timezone.override(zone):
            return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OperationalError | InterfaceError):
            return self._unavailable(request, error)
        if isinstance(error, Refusal):
            return error_page(request, error.status, error.code, error.message)
        return None

    def _unavailable(self, request: HttpRequest, error: Exception) -> HttpResponse:
        logger.warning("The database did not answer", extra={"path": request.path, "cause": error})
        response = error_page(request, 503, "unavailable", BUSY)
        response["Retry-After"] = "2"
        return response
