import json
import logging
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from config.address import Address
from config.supervisor import parts
from config.supervisor.logs import Log


class Clock:
    now = 1000.0

    def monotonic(self):
        return self.now


class Puppet(parts.Part):
    name = "puppet"
    running = answering = survives = True
    starts = 0

    def is_running(self):
        return self.running

    def answers(self):
        return self.answering

    def start(self):
        self.starts += 1
        self.running = self.answering = self.survives

    def kill(self):
        self.running = False


@pytest.fixture
def log(tmp_path):
    return Log(tmp_path / "logs" / "up.log")


@pytest.fixture
def tend(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(parts, "time", clock)

    def for_seconds(part, seconds):
        for _ in range(seconds):
            clock.now += 1
            part.tend()
        return part.starts

    return for_seconds


def test_a_part_is_restarted_only_after_a_long_silence(tend, log):
    part = Puppet(log)
    assert tend(part, 300) == 0
    part.answering = False
    assert tend(part, 40) == 0
    assert tend(part, 10) == 1
    assert tend(part, 300) == 1


def test_a_part_that_keeps_dying_is_tried_ever_less_often_but_never_given_up(tend, log):
    part = Puppet(log)
    part.running = part.survives = False
    assert tend(part, 1) == 1
    assert tend(part, 31) == 6
    assert tend(part, 300) == 16


def test_every_line_of_the_log_is_json_without_secrets_and_only_trouble_reaches_the_terminal(capsys, tmp_path):
    log = Log(tmp_path / "up.log")
    log.relay("serve", ['{"level": "info", "message": "calm"}\n', "\n", "42\n", "at postgresql://a:hunter2@db/x\n"])
    log.note(logging.ERROR, "trouble")
    entries = [json.loads(line) for line in log.path.read_text().splitlines()]
    assert [(entry["process"], entry["message"]) for entry in entries] == [
        ("serve", "calm"),
        ("serve", "42"),
        ("serve", "at postgresql://a:[secret]@db/x"),
        ("up", "trouble"),
    ]
    assert [json.loads(line) for line in capsys.readouterr().err.splitlines()] == entries[1:]


@pytest.mark.process
def test_another_program_on_the_port_is_not_taken_for_the_web_server(tmp_path):
    with HTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler) as other:
        threading.Thread(target=other.handle_request, daemon=True).start()
        web = parts.WebServer(Address(*other.server_address), [], env={}, log=Log(tmp_path / "log"))
        web.start()
        try:
            assert not web.answers()
        finally:
            web.kill()
