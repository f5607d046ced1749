"""The parts that `up` keeps working, and how to tell that each one is."""

import http.client
import logging
import time
from abc import ABC, abstractmethod
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import psutil
import psycopg

from config.address import Address
from config.errors import StartError
from config.postgres.server import Server
from config.supervisor.child import Child
from config.supervisor.logs import Log

PROBE_EVERY_SECONDS = 3
PROBE_TIMEOUT_SECONDS = 10  # long, so that a busy part is not taken for a wedged one
PATIENCE_SECONDS = 45  # how long a part may run without answering
LONGEST_PAUSE_SECONDS = 30
STEADY_AFTER_SECONDS = 10


class Part(ABC):
    name: str

    def __init__(self, log: Log) -> None:
        self.log = log
        self._started_at = self._answered_at = self._probed_at = time.monotonic()
        self._pause = 0.0

    @abstractmethod
    def is_running(self) -> bool: ...

    @abstractmethod
    def answers(self) -> bool: ...

    @abstractmethod
    def start(self) -> None: ...

    @abstractmethod
    def kill(self) -> None: ...

    def excuse(self) -> None:
        """Its silence so far was not its own fault."""
        self._answered_at = time.monotonic()

    def is_answering(self) -> bool:
        return self._answered_at >= self._probed_at

    def tend(self) -> bool:
        """Restart it if it is dead or wedged, and say whether we did."""
        now = time.monotonic()
        if not self.is_running():
            if now - self._started_at < self._pause:
                return False
            self.restart("has stopped")
            return True
        if now - self._probed_at >= PROBE_EVERY_SECONDS:
            self._probed_at = now
            if self.answers():
                self._answered_at = now
            elif now - self._answered_at > PATIENCE_SECONDS:
                self.restart(f"has not answered for {PATIENCE_SECONDS} seconds")
                return True
        return False

    def restart(self, reason: str) -> None:
        self.log.note(logging.ERROR, f"The {self.name} {reason}; starting it again")
        # One that keeps failing at once is tried less and less often.
        steady = time.monotonic() - self._started_at > self._pause + STEADY_AFTER_SECONDS
        self._pause = 0 if steady else min(max(1, self._pause * 2), LONGEST_PAUSE_SECONDS)
        self.kill()
        try:
            self.start()
        except (StartError, OSError) as error:
            self.log.note(logging.ERROR, str(error))
        self._started_at = self._answered_at = time.monotonic()


class EmbeddedDatabase(Part):
    name = "database"

    def __init__(self, server: Server, log: Log) -> None:
        super().__init__(log)
        self._server = server

    def is_running(self) -> bool:
        return self._server.is_alive()

    def answers(self) -> bool:
        try:
            psycopg.connect(self._server.url("postgres"), connect_timeout=PROBE_TIMEOUT_SECONDS).close()
        except psycopg.OperationalError as error:
            # Its own refusal (recovering, or out of connections) is an answer, and no restart would help.
            return "FATAL" in str(error)
        return True

    def start(self) -> None:
        self._server.start()

    def kill(self) -> None:
        self._server.kill()


class Process(Part):
    def __init__(self, arguments: list[str], *, env: Mapping[str, str], log: Log) -> None:
        super().__init__(log)
        self._arguments, self._env = arguments, env
        self.child: Child | None = None

    def is_running(self) -> bool:
        return self.child is not None and self.child.is_running()

    def start(self) -> None:
        self.child = Child(self._arguments, env=self._env, log=self.log)

    def ask_to_stop(self) -> None:
        if self.child:
            self.child.process.terminate()

    def kill(self, *, after_seconds: float = 0) -> None:
        if self.child:
            self.child.end(after_seconds=after_seconds)
            self.child = None


class WebServer(Process):
    name = "web server"

    def __init__(self, address: Address, arguments: list[str], *, env: Mapping[str, str], log: Log) -> None:
        super().__init__(["serve", f"--host={address.host}", f"--port={address.port}", *arguments], env=env, log=log)
        self._address = address
        self._listener: Child | None = None

    def _has_the_port(self) -> bool:
        """Another program may have taken it while we were starting, and would answer in our place."""
        if self.child and self._listener is not self.child:
            with suppress(psutil.NoSuchProcess):
                server = psutil.Process(self.child.process.pid)
                links = (link for process in [server, *server.children()] for link in process.net_connections("tcp"))
                if any(link.status == psutil.CONN_LISTEN for link in links):
                    self._listener = self.child
        return self.child is not None and self._listener is self.child

    def answers(self) -> bool:
        """Any reply will do. This request passes through Django, but needs no database."""
        link = http.client.HTTPConnection(self._address.reachable_host, self._address.port, PROBE_TIMEOUT_SECONDS)
        try:
            link.request("OPTIONS", "/api/v1/health/")
            link.getresponse()
        except (OSError, http.client.HTTPException):
            return False
        finally:
            link.close()
        return self._has_the_port()


class Worker(Process):
    """It exits by itself when its queue wedges. Its beat file also shows when its own process hangs."""

    name = "worker"

    def __init__(self, beat_file: Path, arguments: list[str], *, env: Mapping[str, str], log: Log) -> None:
        super().__init__(["worker", f"--beat-file={beat_file}", *arguments], env=env, log=log)
        self._beat_file = beat_file

    def answers(self) -> bool:
        """Whether it has beaten since we last asked."""
        try:
            self._beat_file.unlink()
        except FileNotFoundError:
            return False
        return True

    def start(self) -> None:
        self._beat_file.unlink(missing_ok=True)
        super().start()
