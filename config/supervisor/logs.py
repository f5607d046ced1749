"""One JSON log for all of `up`'s processes. Warnings and errors also reach the terminal."""

import json
import logging
import sys
from collections.abc import Iterable
from logging.handlers import RotatingFileHandler
from pathlib import Path

from core.logs import JsonFormatter

FILE_BYTES = 20_000_000
OLDER_FILES = 5


class Log:
    def __init__(self, path: Path) -> None:
        path.parent.mkdir(mode=0o700, exist_ok=True)
        self.path = path
        self._file = RotatingFileHandler(path, maxBytes=FILE_BYTES, backupCount=OLDER_FILES, encoding="utf-8")
        self._terminal = logging.StreamHandler(sys.stderr)

    def note(self, level: int, message: str, *, process: str = "up") -> None:
        record = logging.LogRecord("backdesk.up", level, "", 0, message, None, None)
        self._write({**json.loads(JsonFormatter().format(record)), "process": process})

    def relay(self, process: str, lines: Iterable[str]) -> None:
        """Copy a child's output until it ends. What is not JSON, such as a crash's traceback, is wrapped."""
        for line in lines:
            try:
                self._write({**json.loads(line), "process": process})
            except (ValueError, TypeError):
                if line.strip():
                    self.note(logging.WARNING, line.rstrip(), process=process)

    def _write(self, entry: dict[str, object]) -> None:
        record = logging.makeLogRecord({"msg": json.dumps(entry, ensure_ascii=False)})
        self._file.handle(record)
        if str(entry.get("level")).upper() not in ("DEBUG", "INFO"):
            self._terminal.handle(record)
