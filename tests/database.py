"""A throw-away PostgreSQL for one run of the tests."""

import atexit
import os
import tempfile
from contextlib import ExitStack
from pathlib import Path

from config.postgres.server import Server


def start() -> str:
    """Start the server, to be stopped and deleted at exit, and return its URL."""
    cleanup = ExitStack()
    atexit.register(cleanup.close)
    folder = cleanup.enter_context(tempfile.TemporaryDirectory(prefix="backdesk-tests-"))
    server = Server(Path(folder), settings={"fsync": "off"})
    cleanup.enter_context(server.running())
    # pytest-xdist's workers inherit this, and so share the server.
    os.environ["TEST_DATABASE_URL"] = server.url("postgres")
    return os.environ["TEST_DATABASE_URL"]
