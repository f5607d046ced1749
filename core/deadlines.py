"""One deadline for the whole of an outside call.

A client's own timeout is for each read, so a server that answers a byte at a time never meets it, and nor does a
name look-up.
"""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from threading import Thread
from typing import TypeVar

Result = TypeVar("Result")
_deadline: ContextVar[float] = ContextVar("deadline", default=float("inf"))


@contextmanager
def deadline(seconds: float) -> Iterator[None]:
    """The outside calls in this block share that much time, whatever each would allow itself."""
    token = _deadline.set(time.monotonic() + allowed(seconds))
    try:
        yield
    finally:
        _deadline.reset(token)


def allowed(seconds: float) -> float:
    """That many seconds, or what is left before the deadline."""
    return max(min(seconds, _deadline.get() - time.monotonic()), 0)


def within(seconds: float, call: Callable[[], Result], *, hang_up: Callable[[], object]) -> Result:
    """Return what `call` does, or raise TimeoutError. It runs on another thread, so it must not use the database.

    `hang_up` closes the call's connection once time is up, which ends that thread at its next read.
    """
    answer: Future[Result] = Future()

    def run() -> None:
        try:
            answer.set_result(call())
        except Exception as error:
            answer.set_exception(error)

    seconds = allowed(seconds)
    Thread(target=run, daemon=True).start()
    if wait([answer], seconds).done:
        return answer.result()
    with suppress(OSError):
        hang_up()
    raise TimeoutError(f"No answer within {seconds:.3g} seconds.")
