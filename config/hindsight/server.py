"""Run the server on loopback, on a PostgreSQL of its own. It holds only a mirror, so its folder is safe to delete."""

import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import unquote, urlsplit

import httpx

from config.errors import StartError
from config.hindsight.install import EMBEDDING_MODEL, Installation, install
from config.postgres.server import USER, Server
from config.processes import Lifeline

HOST = "127.0.0.1"
START_SECONDS = 300
STOP_SECONDS = 15
# The operator's own HINDSIGHT_API_* variables win over these, for instance to give the server a language model.
DEFAULTS = {
    "HINDSIGHT_API_LLM_PROVIDER": "mock",
    "HINDSIGHT_API_RETAIN_EXTRACTION_MODE": "chunks",
    "HINDSIGHT_API_ENABLE_OBSERVATIONS": "false",
    "HINDSIGHT_API_EMBEDDINGS_PROVIDER": "onnx",
    "HINDSIGHT_API_EMBEDDINGS_ONNX_MODEL_ID": EMBEDDING_MODEL,
    "HINDSIGHT_API_EMBEDDINGS_ONNX_QUERY_PREFIX": "",
    "HINDSIGHT_API_EMBEDDINGS_ONNX_PASSAGE_PREFIX": "",
    "HINDSIGHT_API_RERANKER_PROVIDER": "rrf",
    "HINDSIGHT_API_MCP_ENABLED": "false",
    "HINDSIGHT_API_OTEL_TRACES_ENABLED": "false",
    "HINDSIGHT_API_LOG_LEVEL": "warning",
    "HF_HUB_OFFLINE": "1",
    "ORT_DISABLE_TELEMETRY": "1",
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
}


class _VectorDatabase(Server):
    def __init__(self, folder: Path, installed: Installation) -> None:
        super().__init__(folder)
        self._installed = installed

    def programs(self) -> Path:
        return self._installed.postgres

    def plain_url(self) -> str:
        """With the socket's folder as a parameter, the one form that both of Hindsight's drivers read."""
        folder = unquote(urlsplit(self.url("postgres")).netloc.partition("@")[2].rpartition(":")[0])
        return f"postgresql://{USER}@/postgres?host={folder}"


@contextmanager
def running(folder: Path, port: int, say: Callable[[str], None]) -> Iterator[subprocess.Popen[bytes]]:
    """The server answers on that port for as long as the block lasts."""
    installed = install(say)
    database = _VectorDatabase(folder / "postgres", installed)
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    own = {"HINDSIGHT_API_DATABASE_URL": database.plain_url(), "HF_HOME": str(installed.models)}
    log = folder / "server.log"
    # An empty working folder: a .env file in it, or in any above it, would override these settings.
    with database.running(), tempfile.TemporaryDirectory() as empty, log.open("w") as output:
        server = subprocess.Popen(
            [installed.server, "--host", HOST, "--port", str(port)],
            cwd=empty,
            env=DEFAULTS | inherited | own,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
        lifeline = Lifeline(["kill", str(server.pid)])
        try:
            _await_health(server, port, log)
            yield server
        finally:
            lifeline.cut()
            server.terminate()
            with suppress(subprocess.TimeoutExpired):
                server.wait(STOP_SECONDS)
            server.kill()


def _await_health(server: subprocess.Popen[bytes], port: int, log: Path) -> None:
    deadline = time.monotonic() + START_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(httpx.HTTPError):
            if httpx.get(f"http://{HOST}:{port}/health", trust_env=False).is_success:
                return
        time.sleep(0.5)
    last_words = "".join(log.read_text(errors="replace").strip().splitlines()[-1:])
    raise StartError(f"Hindsight did not start: {last_words} (log: {log})")
