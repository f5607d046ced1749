"""A Backdesk command run as a child, in a process group that ends with it and with us."""

import os
import signal
import subprocess
import threading
from collections.abc import Mapping
from contextlib import suppress

from config.processes import Lifeline, environment, python
from config.supervisor.logs import Log


class Child:
    def __init__(self, arguments: list[str], *, env: Mapping[str, str], log: Log | None = None) -> None:
        """With a log, all its output goes there. Without, the caller reads its stdout and it shares our stderr."""
        self._lifeline = Lifeline(["kill", "-s", "KILL", "0"])
        self.process = subprocess.Popen(
            python("config.cli", *arguments),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT if log else None,
            env=environment({**env, "PYTHONUNBUFFERED": "1"}),
            encoding="utf-8",
            errors="replace",
            process_group=self._lifeline.group,
        )
        self._relay = None
        if log:
            self._relay = threading.Thread(target=log.relay, args=(arguments[0], self.process.stdout), daemon=True)
            self._relay.start()

    def is_running(self) -> bool:
        return self.process.poll() is None

    def end(self, *, after_seconds: float = 0) -> None:
        """Kill whatever is left of it, once it has exited or the time is up."""
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(after_seconds)
        with suppress(ProcessLookupError, PermissionError):  # macOS gives the second for a group of zombies
            os.killpg(self._lifeline.group, signal.SIGKILL)
        self.process.wait()
        self._lifeline.cut()
        if self._relay:
            self._relay.join(2)
