"""Where a writing turn's time goes. It runs in this process, so that each statement can be timed."""

import io
import json
import re
import time
from collections import defaultdict
from contextlib import contextmanager
from statistics import median
from unittest.mock import patch

import psycopg
from django.test import RequestFactory

from config.wsgi import application
from hotel.agent.guest import GuestAgent
from tests.benchmarks.chat import CHECKOUT, GUESTS, TOWELS, WARM_UP, full_hotel, saying, updating
from tests.benchmarks.rig import settle


def in_process(path, token="", body=None):
    request = RequestFactory(SERVER_NAME="localhost").post(path, json.dumps(body), "application/json")
    environ = request.environ | {"HTTP_AUTHORIZATION": f"Bearer {token}", "wsgi.input": io.BytesIO(request.body)}
    response = application(environ, lambda *_: None)
    response.close()
    return response.content


@contextmanager
def clocked(owner, method, calls, label):
    original = getattr(owner, method)

    def timed(*arguments, **options):
        began = time.perf_counter()
        try:
            return original(*arguments, **options)
        finally:
            calls.append((label(*arguments), time.perf_counter() - began))

    with patch.object(owner, method, timed):
        yield


def in_brief(cursor, statement, *_):
    table = re.search(r'(?:FROM|INTO|UPDATE) "?(\w+_\w+)', re.sub(r"\(SELECT [^()]*\)", "", statement))
    return f"{statement.split()[0]} {table[1]}" if table else statement


def profile(rig):
    with rig.database():
        tokens, calls = full_hotel(), []
        settle()
        sides = {
            "The bare view": updating(in_process),
            "A late checkout": saying(in_process, tokens, *CHECKOUT),
            "A task": saying(in_process, tokens, *TOWELS),
        }
        runs = defaultdict(list)
        with (
            clocked(psycopg.Cursor, "execute", calls, in_brief),
            clocked(psycopg.Connection, "commit", calls, lambda _: "COMMIT"),
            clocked(GuestAgent, "plan", calls, lambda *_: "(the planner)"),
        ):
            for _ in range(GUESTS // 2):
                for name, side in sides.items():
                    work = next(side)
                    calls.clear()
                    began = time.perf_counter()
                    work()
                    runs[name].append((time.perf_counter() - began, list(calls)))
    for name, each in runs.items():
        report(name, each[WARM_UP:])
    return ()


def report(name, runs):
    """Of the runs that took the usual steps: now and then one also refreshes a cache."""
    usual = [label for label, _ in min((calls for _, calls in runs), key=len)]
    runs = [(total, calls) for total, calls in runs if len(calls) == len(usual)]
    steps = [median(calls[place][1] for _, calls in runs) for place in range(len(usual))]
    total = median(total for total, _ in runs)
    print(f"   {name}: {total * 1000:.2f} ms")
    for label, seconds in (*zip(usual, steps, strict=True), ("(other Python)", total - sum(steps))):
        print(f"   {seconds * 1000:8.2f}  {label}")
