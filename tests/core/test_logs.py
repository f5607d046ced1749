import json
import logging
import sys

from core.logs import JsonFormatter
from core.tokens import new_token


def test_a_line_is_json_with_no_secret_in_message_field_or_traceback(monkeypatch):
    token, key = new_token(), "a-key-of-unusual-shape"
    monkeypatch.setenv("HINDSIGHT_API_KEY", key)
    try:
        raise ValueError(f"postgresql://hotel:hunter2@db/x refused {key}")
    except ValueError:
        fields = {"msg": 'sent "%s"\n', "args": (token,), "exc_info": sys.exc_info(), "path": f"/x?t={token}", "ms": 4}
    line = JsonFormatter().format(logging.makeLogRecord(fields | {"levelname": "ERROR"}))
    assert [secret for secret in (token, key, "hunter2", "\n") if secret in line] == []
    entry = json.loads(line)
    assert (entry["level"], entry["message"], entry["ms"]) == ("error", 'sent "[secret]"\n', 4)
    assert "ValueError" in entry["exception"]
