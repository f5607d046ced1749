"""A hanging receiver, a hanging mail server and a large import, all at once. Urgent work must not wait for them."""

import time
from concurrent.futures import ThreadPoolExecutor

import psycopg

from config.postgres.server import Server
from tests.config.running import wait_for
from tests.faults.urgency import GUESTS, Hotel, Pager, Times
from tests.servers import MailServer

ROWS = 100_000
LONGEST_WAIT_SECONDS = 10  # a single wait for the receiver, or for the mail server, is at least this long
PATIENCE_SECONDS = 600


class Stalling(MailServer):
    """Trickles its answer for ever, until it is mended. Then it takes mail, or webhooks."""

    def __init__(self, *, takes_mail):
        super().__init__()
        self.takes_mail, self.is_mended = takes_mail, False

    def talk(self, lines, say):
        if not self.is_mended:
            say(b"220 " if self.takes_mail else b"HTTP/1.1 200 OK\r\nX-Wait: ")
            while not (self.is_mended or self.is_closed):
                time.sleep(1)
                say(b"a")
        elif self.takes_mail:
            super().talk(lines, say)
        else:
            lines.readline()
            say(b"HTTP/1.1 200 OK\r\nContent-Length: 0\r\nConnection: close\r\n\r\n")
            lines.read()


def besiege(install):
    """Yields a sentence for each thing that is wrong."""
    with Pager() as pager, Stalling(takes_mail=False) as receiver, Stalling(takes_mail=True) as post:
        mail = f"smtp://127.0.0.1:{post.port}/?_default_from_email=desk@example.com"
        install.start(BACKDESK_WEBHOOK_NETWORKS="127.0.0.1/32", EMAIL_URL=mail)
        hotel = Hotel(install, pager, email="guest@example.com")
        hotel.subscribe(receiver)

        def run(statement):
            with psycopg.connect(Server(install.home / "postgres").url("backdesk")) as database:
                return database.execute(statement).fetchall()

        def count(rows):
            return run(f"SELECT count(*) FROM {rows}")[0][0]

        samples = []
        with ThreadPoolExecutor(1) as pool:
            loading = pool.submit(hotel.load, "reservations", hotel.long_file("reservations", ROWS))
            while not loading.done() and not count("core_importrun WHERE status = 'running' AND stage = 'Saving'"):
                samples.append(hotel.time_one_guest())
            _kill_the_importer(install)
            if loading.done() or count("hotel_stay") != GUESTS:
                yield "The import was not cut off half-way, or part of it was stored"
            while not loading.done() and len(samples) < GUESTS:
                samples.append(hotel.time_one_guest())
                time.sleep(1)
        worst = Times(*map(max, zip(*samples, strict=True)))
        print(
            f"Of {len(samples)} guests, the slowest:", ", ".join(f"{k} {v:.1f} s" for k, v in worst._asdict().items())
        )
        yield from (f"One {k} took {v:.0f} s" for k, v in worst._asdict().items() if v >= LONGEST_WAIT_SECONDS)
        if (loading.result()["created"], count("hotel_stay")) != (ROWS, GUESTS + ROWS):
            yield f"The import answered {loading.result()}, and there are {count('hotel_stay')} stays"
        if not (receiver.calls and post.calls) or post.mails:
            yield "The receiver and the mail server were not both met while they hung"

        receiver.is_mended = post.is_mended = True
        undelivered = "core_delivery WHERE status <> 'delivered'"

        def all_has_arrived():
            # Skips the pauses before retries, which have grown to many minutes.
            run("UPDATE core_delivery SET due_at = now() WHERE status = 'pending' RETURNING id")
            time.sleep(1)
            return len(post.mails) >= len(samples) and not count(undelivered)

        try:
            wait_for(all_has_arrived, PATIENCE_SECONDS)
        except AssertionError:
            yield f"{count(undelivered)} webhooks never arrived"
        if len(post.mails) != len(samples):
            yield f"{len(post.mails)} mails arrived for {len(samples)} notices"


def _kill_the_importer(install):
    """It is the largest of the worker's processes, as the kernel would find when memory runs out."""
    max(install.child("worker").children(recursive=True), key=lambda each: each.memory_info().rss).kill()
