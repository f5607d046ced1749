"""Start everything, say where it is, and tend it until told to stop."""

import logging
import os
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from config.address import Address
from config.database import Database
from config.errors import StartError
from config.state import home
from config.supervisor.child import Child
from config.supervisor.logs import Log
from config.supervisor.parts import EmbeddedDatabase, Part, Process, WebServer, Worker
from core.file_locks import try_lock

START_SECONDS = 180
STOP_SECONDS = 15


class Supervisor:
    def __init__(self, database: Database, address: Address, *, processes: int, say: Callable[[str], None]) -> None:
        self._database, self._address, self._say = database, address, say
        self._label = "demo" if database.demo else "backdesk"
        self._flags = ["--demo"] if database.demo else []
        self._env = {
            "DATABASE_URL": database.hotel_url,
            "BACKDESK_HOST": ",".join([*address.names, os.environ.get("BACKDESK_HOST", "")]),
            "BACKDESK_PUBLIC_URL": os.environ.get("BACKDESK_PUBLIC_URL") or address.url,
        }
        self._log = Log(home() / "logs" / f"{self._label}.log")
        options: dict[str, Any] = {"env": self._env, "log": self._log}
        self._worker = Worker(home() / f"worker-{address.port}.beat", self._flags, **options)
        self._web = WebServer(address, [f"--processes={processes}", *self._flags], **options)
        self._processes: list[Process] = [self._worker, self._web]

    def run(self) -> None:
        _stop_on_signals()
        try:
            with ExitStack() as stack:
                if self._database.server:
                    stack.enter_context(self._only_one())
                self._address.require_free()
                self._say("Starting Backdesk...")
                stack.enter_context(self._database.opened(migrate=False))
                stack.callback(self._stop)
                self._start()
                self._tend()
        except KeyboardInterrupt:
            self._say("Backdesk has stopped.")

    @contextmanager
    def _only_one(self) -> Iterator[None]:
        with (home() / f"{self._label}.lock").open("a+") as lock:
            if not try_lock(lock, seconds=1):
                lock.seek(0)
                raise StartError(f"Backdesk is already running on {home()}: {lock.read()}.")
            lock.truncate(0)
            print(f"{self._address.url}/, process {os.getpid()}", end="", file=lock, flush=True)
            yield

    def _start(self) -> None:
        greeting = self._prepare()
        try:
            for process in self._processes:
                process.start()
            deadline = time.monotonic() + START_SECONDS
            for process in self._processes:
                while not process.answers():
                    if not process.is_running() or time.monotonic() > deadline:
                        raise StartError(f"The {process.name} did not start. Its log is {self._log.path}.")
                    time.sleep(0.1)
        finally:
            self._say(f"\n{greeting}")  # even after a failure: the first password is shown only this once
        self._say(f"  State       {home()}\n  Log         {self._log.path}\n")
        if self._database.demo:
            self._say("Add --demo to any other command to run it on the demo's database.")
        self._say("Backdesk is ready. Ctrl-C stops it.")
        self._log.note(logging.INFO, f"Ready at {self._address.url}")

    def _prepare(self) -> str:
        """In a child, so that the memory it takes to migrate and to load the demo is given back."""
        child = Child(["prepare", *self._flags], env=self._env)
        try:
            greeting, _ = child.process.communicate()
        finally:
            child.end()
        if child.process.returncode:
            raise SystemExit(1)  # it has said why
        return greeting.rstrip()

    def _tend(self) -> None:
        server = self._database.server
        database: Part | None = EmbeddedDatabase(server, self._log) if server else None
        for process in self._processes:
            process.excuse()
        while True:
            time.sleep(0.25)
            if database and database.tend() and database.is_running():
                # django-q2 would sit out ten seconds, and may have died part-way through its own recovery.
                self._worker.restart("lost its database")
            for process in self._processes:
                if database and not database.is_answering():
                    process.excuse()
                process.tend()

    def _stop(self) -> None:
        for process in self._processes:
            process.ask_to_stop()
        deadline = time.monotonic() + STOP_SECONDS
        for process in self._processes:
            process.kill(after_seconds=max(0, deadline - time.monotonic()))
        self._log.note(logging.INFO, "Stopped")


def _stop_on_signals() -> None:
    """The first signal interrupts whatever we are doing. Later ones must not interrupt the tidying up."""
    numbers = [signal.SIGINT, signal.SIGTERM]
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as under nohup
        numbers.append(signal.SIGHUP)

    def interrupt(*_: object) -> None:
        for number in numbers:
            signal.signal(number, signal.SIG_IGN)
        raise KeyboardInterrupt

    for number in numbers:
        signal.signal(number, interrupt)
