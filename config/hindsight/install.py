"""Fetch what the server needs, once. It has a Python environment of its own, since its libraries clash with ours."""

import asyncio
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from config.errors import StartError
from core.file_locks import locked
from core.programs import downloads

RELEASE = "1.2"
REQUIREMENTS = (f"hindsight-api-slim[local-onnx]=={RELEASE}.*", "openai<3")
POSTGRES = ("postgresql 17.*", "pgvector")
EMBEDDING_MODEL = "Xenova/all-MiniLM-L6-v2"
_DOWNLOAD = (
    "import sys, huggingface_hub as hub;"
    "hub.snapshot_download(sys.argv[1], allow_patterns=['*.json', '*.txt', 'onnx/model.onnx'])"
)


@dataclass(frozen=True)
class Installation:
    server: Path
    postgres: Path  # the folder of its programs
    models: Path


def install(say: Callable[[str], None]) -> Installation:
    """Each part counts only once it is marked complete, so an interrupted one is redone."""
    root = downloads() / f"hindsight-{RELEASE}"
    python, models = root / "server/bin/python", root / "models"

    def server(folder: Path) -> None:
        _run(sys.executable, "-m", "venv", folder)
        _run(python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *REQUIREMENTS)

    steps: list[tuple[str, str, Callable[[Path], None]]] = [
        ("postgres", "PostgreSQL with pgvector", lambda folder: asyncio.run(_postgres(folder))),
        ("server", "Hindsight's server (1.2 GB)", server),
        ("models", EMBEDDING_MODEL, lambda _: _run(python, "-c", _DOWNLOAD, EMBEDDING_MODEL, HF_HOME=str(models))),
    ]
    umask = os.umask(0o022)  # under root, PostgreSQL runs as another user
    try:
        root.mkdir(parents=True, exist_ok=True)
        with locked(root / "install.lock"):
            for name, title, fetch in steps:
                if not (root / name / "complete").exists():
                    say(f"Installing {title} in {root / name}. This happens once.")
                    _fetch(title, fetch, root / name)
    finally:
        os.umask(umask)
    return Installation(python.with_name("hindsight-api"), root / "postgres/bin", models)


def _fetch(title: str, fetch: Callable[[Path], None], folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    try:
        fetch(folder)
    except Exception as error:  # rattler's errors share no base class
        raise StartError(f"Could not install {title}: {' '.join(str(error).split())}") from error
    (folder / "complete").touch()


def _run(*command: str | Path, **variables: str) -> None:
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | variables
    done = subprocess.run(command, capture_output=True, text=True, env=environment)
    if done.returncode:
        raise RuntimeError((done.stderr.strip() or "it gave no reason").splitlines()[-1])


async def _postgres(folder: Path) -> None:
    import rattler  # large, and needed once

    cache = folder.with_name("download-cache")
    gateway, machine = rattler.Gateway(cache_dir=cache / "index"), rattler.VirtualPackage.detect()
    records = await rattler.solve(["conda-forge"], POSTGRES, gateway=gateway, virtual_packages=machine)
    await rattler.install(records, folder, cache_dir=cache / "packages", show_progress=False)
    shutil.rmtree(cache, ignore_errors=True)
