"""Starting other Backdesk processes, and tidying up after this one is killed."""

import os
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

PACKAGE_ROOT = Path(__file__).resolve().parent.parent


def python(module: str, *arguments: str) -> list[str]:
    # -P: a stray config.py in the working folder would shadow our package.
    return [sys.executable, "-P", "-m", module, *arguments]


def environment(extra: Mapping[str, str] | None = None) -> dict[str, str]:
    """This environment, in which a child imports the same copy of Backdesk as we did."""
    path = filter(None, [str(PACKAGE_ROOT), *os.environ.get("PYTHONPATH", "").split(os.pathsep)])
    return {**os.environ, "PYTHONPATH": os.pathsep.join(dict.fromkeys(path)), **(extra or {})}


class Lifeline:
    """Runs a command when this process ends without cutting the line, even by `kill -9`.

    It is a shell that waits for the end of a pipe which only we hold. It leads a process group of its own.
    """

    def __init__(self, command: list[str]) -> None:
        self._shell = subprocess.Popen(
            ["/bin/sh", "-c", 'trap "" HUP INT TERM; read -r _; "$@"', "backdesk-lifeline", *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=environment(),
            process_group=0,
        )
        self.group = self._shell.pid

    def cut(self) -> None:
        self._shell.kill()
        self._shell.communicate()
