"""Parses strangers' files in a child process, under a cap on memory and time. Needs no Django.

A file of a kilobyte can ask a parser for gigabytes, or crash it. Children are kept for the next file, since starting
one costs more than reading an ordinary invoice. They are subprocesses because `multiprocessing` denies children to a
daemonic worker. This bounds a file's cost; it is no sandbox.
"""

import atexit
import math
import os
import resource
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from typing import Any, TypeVar

from core.errors import Refusal

# An honest file's cost grows with its size, so the caps do too.
MEGABYTES, MEGABYTES_PER_MEGABYTE = 400, 40
CPU_SECONDS, CPU_SECONDS_PER_MEGABYTE = 10, 3
CLOCK_SECONDS_PER_CPU_SECOND = 6  # a busy machine is not the file's fault
MOST_CHILDREN = 2
WAIT_SECONDS = 30
KEPT_BELOW_MEGABYTES = 150
IDLE_SECONDS = 12  # a child then ends by itself. It is used again only within half of that, so never while it ends

T = TypeVar("T")


class TooHeavy(Exception):
    """The file passed a cap, or crashed its parser. The message says which, for the user."""


class ReadersBusy(Refusal):
    status = 503
    code = "unavailable"


def confined(parse: Callable[..., T], content: bytes, *arguments: Any, library: int = 0) -> T:
    """What `parse(content, *arguments)` returns or raises, or TooHeavy. All of these must be picklable.

    The cap is on address space. `library` is the megabytes of it that a large library's code takes, which are added.
    """
    pool = _pool
    if not pool.places.acquire(timeout=WAIT_SECONDS):
        raise ReadersBusy("Other large files are being read. Try again in a minute.")
    try:
        result, error = pool.run(parse, content, arguments, library)
    finally:
        pool.places.release()
    if error:
        raise error from ChildProcessError(result)  # the child's traceback
    return result


class _Child:
    def __init__(self) -> None:
        self.library = 0  # what it has loaded stays loaded
        self.used_at = time.monotonic()
        self.line, theirs = Pipe()
        paths = [str(Path(__file__).parents[1]), *filter(None, [os.environ.get("PYTHONPATH")])]
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-c", f"import core.confined; core.confined.serve({theirs.fileno()})"],
                # Each thread of numpy's would reserve memory, which counts against the cap.
                env=os.environ | {"PYTHONPATH": os.pathsep.join(paths), "OPENBLAS_NUM_THREADS": "1"},
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,  # Ctrl-C is the parent's to handle
            )

    def run(self, parse: Callable[..., Any], content: bytes, arguments: tuple[Any, ...]) -> tuple[Any, Any]:
        megabytes = MEGABYTES + MEGABYTES_PER_MEGABYTE * len(content) // 10**6
        seconds = CPU_SECONDS + CPU_SECONDS_PER_MEGABYTE * len(content) // 10**6
        try:
            self.line.send((megabytes + self.library, seconds, parse, content, arguments))
            if self.line.poll(seconds * CLOCK_SECONDS_PER_CPU_SECOND):
                return self.line.recv()
            too_slow = True
        except (EOFError, OSError):
            too_slow = self.process.wait() == -signal.SIGXCPU
        if too_slow:
            raise TooHeavy(f"Reading the file takes more than {seconds} seconds.")
        raise TooHeavy(f"Reading the file needs more than {megabytes:,} MB of memory, or it is damaged.")

    def is_waiting(self) -> bool:
        return self.process.poll() is None and time.monotonic() - self.used_at < IDLE_SECONDS / 2

    def is_small(self) -> bool:
        import psutil  # the child has no use for it

        with suppress(psutil.Error):
            return psutil.Process(self.process.pid).memory_info().rss < KEPT_BELOW_MEGABYTES * 10**6
        return False

    def end(self) -> None:
        self.line.close()
        self.process.kill()
        self.process.wait()


class _Pool:
    def __init__(self) -> None:
        self.places = threading.Semaphore(MOST_CHILDREN)
        self.idle: list[_Child] = []

    def run(
        self, parse: Callable[..., Any], content: bytes, arguments: tuple[Any, ...], library: int
    ) -> tuple[Any, Any]:
        child, keep = self._living_child(), False
        child.library = max(child.library, library)
        try:
            answer = child.run(parse, content, arguments)
            keep, child.used_at = child.is_small(), time.monotonic()
            return answer
        finally:
            if keep:
                self.idle.append(child)
            else:
                child.end()

    def _living_child(self) -> _Child:
        with suppress(IndexError):
            while not (child := self.idle.pop()).is_waiting():
                child.end()
            return child
        return _Child()


_pool = _Pool()


@atexit.register
def end_children() -> None:
    while _pool.idle:
        _pool.idle.pop().end()


def _disown_children() -> None:
    """A fork that shared its parent's children would be handed its parent's answers."""
    global _pool
    for child in _pool.idle:
        child.line.close()
        child.process.poll()
    _pool = _Pool()


os.register_at_fork(after_in_child=_disown_children)


def serve(descriptor: int) -> None:
    """The child's life. It ends with the connection, and so with the parent; or when it has had nothing to read."""
    line = Connection(descriptor)
    _cap(resource.RLIMIT_CORE, 0)
    _answer(line)
    while line.poll(IDLE_SECONDS):
        _answer(line)


def _answer(line: Connection) -> None:
    _cap(resource.RLIMIT_AS, sys.maxsize)  # the last file's cap may be too low to receive this one
    try:
        megabytes, seconds, parse, content, arguments = line.recv()
        _cap(resource.RLIMIT_AS, megabytes * 10**6)
        _cap(resource.RLIMIT_CPU, math.ceil(sum(os.times()[:2])) + seconds)
        line.send((parse(content, *arguments), None))
    except (EOFError, MemoryError):
        os._exit(1)
    except Exception as error:
        line.send((traceback.format_exc(), error))


def _cap(limit: int, most: int) -> None:
    hard = resource.getrlimit(limit)[1]
    with suppress(ValueError):  # macOS refuses a cap on memory
        resource.setrlimit(limit, (most if hard == resource.RLIM_INFINITY else min(most, hard), hard))
