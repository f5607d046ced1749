"""Every request passes here before Django, and is given a thread of its own lane.

Reads, staff's writes and guests' messages each have their threads, so writers that wait on a lock or a model hold up
no poll, and no guest waits behind the office. Two more threads are kept for alarms. A request that waits here holds
only one of the web server's threads, which have no database connection and so can be many.
"""

import json
import math
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, contextmanager
from http import HTTPStatus
from tempfile import SpooledTemporaryFile
from threading import Lock
from typing import Any, cast
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.utils.module_loading import import_string

from core.error_pages import error_body

DEFAULT_THREADS = 24
ALARM_THREADS = 2
LONGEST_LINE = 200  # requests in one lane, those being answered included
SERVER_THREADS = 4 * LONGEST_LINE + 50  # so that full lanes leave some over, to admit an alarm
PATIENCE_SECONDS = 120
# A request gives up the interpreter at every query. Beside a busy thread, it would wait Python's 5 ms each time.
SWITCH_SECONDS = 0.001

GUEST_ROUTES = "/api/v1/chat/"
LARGEST_MESSAGE = 64 * 1024
LARGEST_UNSIZED_BODY = 100 * 1024 * 1024
KEPT_IN_MEMORY = 1024 * 1024


class TurnedAway(Exception):
    def __init__(self, status: HTTPStatus, code: str, message: str) -> None:
        self.status, self.code, self.message = status, code, message


def _too_busy() -> TurnedAway:
    message = "Backdesk is too busy to take this now, and nothing has changed. Try again in a moment."
    return TurnedAway(HTTPStatus.SERVICE_UNAVAILABLE, "busy", message)


class Lane:
    def __init__(self, name: str, threads: int) -> None:
        self._threads, self._pool = threads, ThreadPoolExecutor(threads, name)
        self._present, self._counting = 0, Lock()

    def is_full(self) -> bool:
        return self._present >= self._threads

    def run(self, answer: Callable[[], list[bytes]]) -> list[bytes]:
        with self._place_in_line():
            future = self._pool.submit(answer)
            if not wait([future], PATIENCE_SECONDS).done and future.cancel():
                raise _too_busy()
            return future.result()

    @contextmanager
    def _place_in_line(self) -> Iterator[None]:
        with self._counting:
            if self._present >= LONGEST_LINE:
                raise _too_busy()
            self._present += 1
        try:
            yield
        finally:
            with self._counting:
                self._present -= 1


class Reception:
    """A WSGI application around Django's. `may_be_alarm` judges a guest's request by its body alone."""

    def __init__(self, django: WSGIApplication, *, threads: int, may_be_alarm: Callable[[bytes], bool]) -> None:
        self._django, self._may_be_alarm = django, may_be_alarm
        each = math.ceil(threads / 3)
        self.reads, self.staff, self.guests = Lane("reads", each), Lane("staff", each), Lane("guests", each)
        self.alarms = Lane("alarms", ALARM_THREADS)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> list[bytes]:
        try:
            with ExitStack() as stack:
                return self._lane_for(environ, stack).run(lambda: self._answer(environ, start_response))
        except TurnedAway as refusal:
            headers = [("Content-Type", "application/json"), *[("Retry-After", "5")] * (refusal.code == "busy")]
            start_response(f"{refusal.status.value} {refusal.status.phrase}", headers)
            return [json.dumps(error_body(refusal.code, refusal.message)).encode()]

    def _lane_for(self, environ: WSGIEnvironment, stack: ExitStack) -> Lane:
        if environ["REQUEST_METHOD"] in ("GET", "HEAD", "OPTIONS"):
            return self.reads
        if not environ["PATH_INFO"].startswith(GUEST_ROUTES):
            # Django reads as many bytes as Content-Length gives, so it would take a chunked body for an empty one.
            if not environ.get("CONTENT_LENGTH"):
                _receive_body(environ, stack, most=LARGEST_UNSIZED_BODY)
            return self.staff
        body = _receive_body(environ, stack, most=LARGEST_MESSAGE)
        # Reading the text costs time, which only a guest who would otherwise wait should spend.
        is_alarm = self.guests.is_full() and self._may_be_alarm(body.read())
        body.seek(0)
        return self.alarms if is_alarm else self.guests

    def _answer(self, environ: WSGIEnvironment, start_response: StartResponse) -> list[bytes]:
        # Closed on this thread, since closing is what tidies the thread's database connection.
        with closing(cast(Any, self._django(environ, start_response))) as response:
            return list(response)


def open_reception(threads: int) -> Reception:
    """Runs in each web process. It imports by name, since Django is not yet set up in one that was not forked."""
    sys.setswitchinterval(SWITCH_SECONDS)
    django = import_string("config.wsgi.application")
    import_string("hotel.reader.serving.is_trained")()  # loads it, so that the first guest does not wait
    return Reception(django, threads=threads, may_be_alarm=import_string("hotel.chat.guest_api.may_be_alarm"))


def _receive_body(environ: WSGIEnvironment, stack: ExitStack, *, most: int) -> "SpooledTemporaryFile[bytes]":
    body = stack.enter_context(SpooledTemporaryFile(KEPT_IN_MEMORY))  # noqa: SIM115
    while chunk := environ["wsgi.input"].read(64 * 1024):
        body.write(chunk)
        if body.tell() > most:
            raise TurnedAway(HTTPStatus.BAD_REQUEST, "too_large", "The request's body is too large.")
    environ["wsgi.input"], environ["CONTENT_LENGTH"] = body, str(body.tell())
    body.seek(0)
    return body
