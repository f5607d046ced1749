"""`hindsight` is a real server: the one at TEST_HINDSIGHT_URL, or else one that is installed and started here."""

import os
import socket
from contextlib import suppress

import pytest

from config.hindsight.server import HOST, running
from memory.hindsight import mirror, service


@pytest.fixture(scope="session")
def hindsight_url(tmp_path_factory):
    if url := os.environ.get("TEST_HINDSIGHT_URL"):
        yield url
        return
    with socket.create_server((HOST, 0)) as spare:
        port = spare.getsockname()[1]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HINDSIGHT_API_ENABLE_OBSERVATIONS", "true")  # as on a server with default settings
        with running(tmp_path_factory.mktemp("hindsight"), port, print):
            yield f"http://{HOST}:{port}"


@pytest.fixture
def hindsight(db, hindsight_url, monkeypatch):
    """Switches Hindsight on, with a new bank, and gives that bank's name."""
    monkeypatch.setenv("HINDSIGHT_URL", hindsight_url)
    monkeypatch.setattr("memory.hindsight.answers.RECALL_SECONDS", 60)  # no test depends on the machine's speed
    monkeypatch.setattr("memory.hindsight.answers.REFLECT_SECONDS", 60)
    bank = mirror.state().bank
    yield bank
    monkeypatch.setenv("HINDSIGHT_URL", hindsight_url)
    with suppress(service.HindsightUnavailable):
        service.delete_bank(bank, seconds=60)


@pytest.fixture
def closed_port():
    """An address of our own at which nothing listens."""
    with socket.socket() as bound:
        bound.bind((HOST, 0))
        yield f"http://{HOST}:{bound.getsockname()[1]}"
