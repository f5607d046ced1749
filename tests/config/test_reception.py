"""The lanes of web threads: against a stand-in for Django, and then in a real web server."""

import io
import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPConnection
from threading import Event
from urllib.parse import urlsplit

import pytest
from django.db import connection, transaction
from django.http import HttpResponse
from django.utils import timezone

from config import reception
from config.processes import environment, python
from core.people import issue_token
from hotel.chat.guest_api import may_be_alarm
from hotel.chat.links import issue_link
from hotel.models import Task
from hotel.selectors import today
from hotel.services.locks import lock_hotel
from invoices.selectors.controls import controls
from tests.config.running import free_port, wait_for
from tests.hotel.chat.guests import MESSAGES
from tests.hotel.factories import StayFactory, set_policy

FIRE = "There is a fire in my room!"


@pytest.fixture
def desk():
    """A reception with one thread in each lane, before an application that echoes a body, or hangs on "wait"."""
    release = Event()

    def echo(environ, start_response):
        body = environ["wsgi.input"].read(int(environ.get("CONTENT_LENGTH", 0)))
        if b"wait" in body:
            release.wait(60)
        start_response("200 OK", [])
        return HttpResponse(body)

    def send(path, body=b"", method="POST"):
        environ, statuses = {"REQUEST_METHOD": method, "PATH_INFO": path, "wsgi.input": io.BytesIO(body)}, []
        answer = b"".join(send.reception(environ, lambda status, _: statuses.append(status)))
        return int(statuses[0][:3]), answer

    def occupy(lane, path):
        callers.submit(send, path, b"wait")
        wait_for(lane.is_full)

    send.reception, send.occupy = reception.Reception(echo, threads=3, may_be_alarm=may_be_alarm), occupy
    with ThreadPoolExecutor() as callers:
        yield send
        release.set()


def test_a_full_lane_holds_up_no_other(desk):
    desk.occupy(desk.reception.staff, "/api/v1/invoices/")
    assert desk(MESSAGES, b"towels") == (200, b"towels")
    desk.occupy(desk.reception.guests, MESSAGES)
    assert desk(MESSAGES, method="GET") == (200, b"")


@pytest.mark.parametrize(("limit", "value"), [("LONGEST_LINE", 1), ("PATIENCE_SECONDS", 0.2)])
def test_a_line_that_is_too_long_or_too_slow_turns_away_all_but_an_alarm(desk, monkeypatch, limit, value):
    monkeypatch.setattr(reception, limit, value)
    desk.occupy(desk.reception.guests, MESSAGES)
    for body in (b'{"text": "Two towels please"}', b'{"text": 5}', b"[]", b"\xff", b"[" * 50_000):
        status, answer = desk(MESSAGES, body)
        assert (status, json.loads(answer)["error"]["code"]) == (503, "busy")
    alarm = json.dumps({"text": FIRE}).encode()
    assert desk(MESSAGES, alarm) == (200, alarm)


def test_a_body_of_no_stated_length_has_a_limit(desk, monkeypatch):
    monkeypatch.setattr(reception, "LARGEST_UNSIZED_BODY", 10)
    assert desk("/api/v1/vendors/", b"x" * 10)[0] == 200
    status, answer = desk("/api/v1/vendors/", b"x" * 11)
    assert (status, json.loads(answer)["error"]["code"]) == (400, "too_large")


@pytest.fixture
def web(transactional_db):
    """Calls `backdesk serve`, which runs on the test database."""
    port = free_port()
    url = urlsplit(os.environ["DATABASE_URL"])
    url = f"{url.scheme}://{url.netloc}/{connection.settings_dict['NAME']}?{url.query}"
    env = environment({"DJANGO_SETTINGS_MODULE": "config.settings", "DATABASE_URL": url})

    def call(method, path, token="", body=None):
        with suppress(ConnectionRefusedError), closing(HTTPConnection("127.0.0.1", port, timeout=60)) as link:
            link.request(method, path, body, {"Authorization": f"Bearer {token}", "Content-Type": "application/json"})
            return link.getresponse().status
        return None

    with subprocess.Popen(python("django", "serve", f"--port={port}", "--threads=6"), env=env) as server:
        try:
            wait_for(lambda: server.poll() is not None or call("GET", "/admin/login/"))
            yield call
        finally:
            server.terminate()


@pytest.mark.process
def test_a_real_server_reads_a_chunked_body_and_raises_an_alarm_while_its_threads_wait_on_a_lock(web, staff):
    now = timezone.now()
    _, token = issue_token(user=staff(), actor=None, now=now)
    assert web("PATCH", "/api/v1/payables-controls/", token, iter([b'{"autopilot":', b" false}"])) == 200
    assert not controls().autopilot

    def say(link, text):
        return web("POST", MESSAGES, link.token, json.dumps({"text": text, "client_id": "a"}))

    def waiting_on_the_lock():
        with connection.cursor() as cursor:
            return cursor.execute("SELECT count(*) FROM pg_locks WHERE NOT granted").fetchone()[0]

    set_policy()
    stays = StayFactory.create_batch(9, arrival_date=today(now), departure_date=today(now).replace(year=2100, day=1))
    alarmed, *others = [issue_link(stay=stay, actor=None, now=now) for stay in stays]
    with ThreadPoolExecutor(16) as callers:
        with transaction.atomic():
            lock_hotel()
            waiting = [callers.submit(say, link, "Two towels please") for link in others]
            waiting += [callers.submit(web, "PATCH", "/api/v1/policy/", token, "{}") for _ in others]
            wait_for(lambda: waiting_on_the_lock() >= 4)
            assert say(alarmed, FIRE) == 201
            assert web("GET", "/api/v1/tasks/", token) == 200
            assert [task.kind for task in Task.objects.all()] == [Task.Kind.EMERGENCY]
            assert not any(call.done() for call in waiting)
        assert {call.result() for call in waiting} == {200, 201}
