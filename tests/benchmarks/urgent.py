"""Alarms and notices on a real `up`: at rest, and then beside a long import and a receiver that never answers."""

import time
from contextlib import closing
from statistics import median
from threading import Thread

import psycopg

from config.postgres.server import Server
from tests.benchmarks.timing import Result, ratio, shown
from tests.config.running import Install
from tests.faults.urgency import Hotel, Pager, Times
from tests.servers import Trickler

ROWS = 100_000
AT_REST, WARM_UP = 30, 3
WORK = {"reply": "An alarm, to the guest's reply", "alarm": "An alarm, to a healthy receiver", "notice": "A notice"}


def beside_an_import(rig):
    (folder := rig.folder / "urgent").mkdir()
    with closing(Install(folder)) as install, Pager() as pager, Trickler(b"HTTP/1.1 200 OK\r\nX-Wait: ") as dead:
        install.start(BACKDESK_WEBHOOK_NETWORKS="127.0.0.1/32")
        hotel = Hotel(install, pager)
        at_rest = [hotel.time_one_guest() for _ in range(WARM_UP + AT_REST)][WARM_UP:]
        hotel.subscribe(dead)
        # Invoices come last, since their reviews go on for long after the file is stored.
        for kind in ("reservations", "invoices"):
            began, loaded = time.monotonic(), _during_import(install, hotel, kind)
            took = f"{len(loaded)} guests in the {time.monotonic() - began:.0f} s that it took"
            yield Result(f"While {ROWS:,} {kind} are imported", took)
            for name, ours, baseline in zip(Times._fields, _by_work(loaded), _by_work(at_rest), strict=True):
                result = ratio(WORK[name], median(ours), median(baseline), at_most=3, against="at rest")
                slowest = f"; the slowest {shown(max(ours))} against {shown(max(baseline))}"
                yield result._replace(measured=result.measured + slowest)
        assert dead.calls, "The dead receiver was never called."


def _by_work(samples):
    return zip(*samples, strict=True)


def _during_import(install, hotel, kind):
    """From the upload to the commit."""
    data, samples = hotel.long_file(kind, ROWS), []
    done = "SELECT FROM core_importrun WHERE kind = %s AND status = 'done' AND (result->>'created')::int = %s"
    importing = Thread(target=hotel.load, args=(kind, data), daemon=True)
    importing.start()
    with psycopg.connect(Server(install.home / "postgres").url("backdesk"), autocommit=True) as database:
        while True:
            is_under_way = importing.is_alive()
            if database.execute(done, [kind, ROWS]).rowcount:
                return samples
            assert is_under_way, "The import was refused."
            samples.append(hotel.time_one_guest())
