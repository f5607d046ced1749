"""Whether the disk is full: this machine's by looking, and a distant database's by what it has lately answered."""

import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.db import OperationalError, connection
from django.http import HttpRequest, HttpResponse
from psycopg.errors import DiskFull

from config.errors import StartError
from config.state import home
from core.error_pages import error_page

FULL = "The disk is full, so nothing new can be saved."
FIX = "Free some space where the database and the state folder are."
LEAST_BYTES = 32 * 1024 * 1024  # two of PostgreSQL's log segments: it stops when it cannot make the next
REMEMBERED_SECONDS = 60
_full_until = 0.0


def free_bytes() -> int:
    # The embedded database may have a disk of its own.
    return min(shutil.disk_usage(folder).free for folder in (home(), home() / "postgres/cluster") if folder.exists())


def is_full() -> bool:
    with suppress(OSError, StartError):  # a state folder that cannot be used is told of elsewhere
        return time.monotonic() < _full_until or free_bytes() < LEAST_BYTES
    return False


@contextmanager
def watching() -> Iterator[None]:
    """Remember it if the database refuses a statement of this block for want of space."""

    def note(execute: Callable[..., Any], *statement: Any) -> Any:
        global _full_until
        try:
            return execute(*statement)
        except OperationalError as error:
            if isinstance(error.__cause__, DiskFull):
                _full_until = time.monotonic() + REMEMBERED_SECONDS
            raise

    with connection.execute_wrapper(note):
        yield


class FullDiskMiddleware:
    """A full disk surfaces as a lost database or as any other fault. This names it in their place."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        with watching():
            response = self.get_response(request)
        is_report = hasattr(response, "data")  # health's own 503
        if response.status_code >= 500 and not is_report and is_full():
            response = error_page(request, 503, "disk_full", f"{FULL} {FIX}")
            response["Retry-After"] = str(REMEMBERED_SECONDS)
        return response
