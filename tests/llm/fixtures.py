"""`groq` switches the model on, against the scripted server."""

import pytest

from tests.llm.server import KEY, ScriptedGroq


@pytest.fixture
def groq(monkeypatch):
    server = ScriptedGroq()
    monkeypatch.setenv("GROQ_BASE_URL", server.url)
    monkeypatch.setenv("GROQ_API_KEY", KEY)
    monkeypatch.delenv("GROQ_MODEL", raising=False)
    yield server
    server.close()
    assert not server.faults, "Groq would have refused a request."
