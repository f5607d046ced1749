"""Times alarms and notices on a real `up`, while a long file loads. For `make faults` and `make bench`."""

import itertools
import json
import random
import time
import uuid
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from tests.faults.client import Client
from tests.servers import Server

GUESTS = 400
PATIENCE_SECONDS = 120


class Pager(Server):
    """A webhook receiver in good health, which notes when it hears of each reservation's emergency."""

    def __init__(self):
        super().__init__()
        self.heard = {}

    def talk(self, lines, say):
        head = dict(line.lower().partition(b": ")[::2] for line in iter(lines.readline, b"\r\n"))
        data = json.loads(lines.read(int(head[b"content-length"])))["data"]
        if data["kind"] == "emergency":
            self.heard.setdefault(data["reservation"], time.monotonic())
        say(b"HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n")


class Times(NamedTuple):
    reply: float  # from a guest's report of a fire to the reply, by when the desk has the alarm
    alarm: float  # from that report to its arrival at the pager
    notice: float  # from sending a manager's yes to the notice in the guest's chat


class Hotel:
    """A hotel with guests in house, each of whom is used once."""

    def __init__(self, install, pager, *, email=""):
        self.client, self.token, self.pager = Client(install.api), install.token("desk", "admin"), pager
        self._today, self._chance, self._numbers = datetime.now(UTC).date(), random.Random(1), itertools.count()
        dates = f"{self._today - timedelta(days=1)},{self._today + timedelta(days=1)}"
        rows = (f"G{number},{number + 1},Double,{dates},in_house,{email}" for number in range(GUESTS))
        self.load("reservations", _csv("reference,room,room_type,arrival,departure,status,email", rows))
        self.load("vendors", _csv("code,name", (f"V{number},Supplier {number}" for number in range(20))))
        self.subscribe(pager, events=["task"])

    def call(self, method, route, token=None, **request):
        return self.client.send(method, route, token or self.token, **request)

    def subscribe(self, server, **fields):
        return self.call("POST", "webhooks/", json={"url": f"http://127.0.0.1:{server.port}/", **fields})

    def load(self, kind, data):
        file = {"file": (f"{kind}.csv", data)}
        return self.call("POST", f"imports/{kind}/", files=file, key=uuid.uuid4().hex, timeout=3600)

    def long_file(self, kind, rows):
        """Past stays over ten years, or one-line invoices from twenty vendors."""
        days = [self._today - timedelta(days=10 + number % 3650) for number in range(rows)]
        if kind == "reservations":
            lines = (f"P{n},Guest {n},{n % GUESTS + 1},Double,{day},{day + timedelta(2)}" for n, day in enumerate(days))
            return _csv("reference,guest,room,room_type,arrival,departure", lines)
        lines = (f"V{n % 20},N{n},{day},Linen,1,{10 + n}" for n, day in enumerate(days))
        return _csv("vendor,invoice,date,description,quantity,unit_price", lines)

    def time_one_guest(self):
        reference = f"G{next(self._numbers)}"
        link = self.call("POST", f"reservations/{reference}/guest-link/")["token"]
        asked = self._say(link, "Can I check out at 3 pm?")
        approval = asked["receipts"][0]["target"].partition(":")[2]

        began = self._at_a_random_moment()
        self.call("POST", f"approvals/{approval}/decision/", json={"decision": "approve"}, key=uuid.uuid4().hex)
        notice = _when(lambda: self.call("GET", f"chat/messages/?after={asked['seq']}", link)["results"]) - began

        began = self._at_a_random_moment()
        self._say(link, "There is a fire in my room!")
        reply = time.monotonic() - began
        _when(lambda: reference in self.pager.heard)
        return Times(reply, self.pager.heard[reference] - began, notice)

    def _at_a_random_moment(self):
        """Or every sample would meet the worker's polling at the same point."""
        time.sleep(0.1 + self._chance.random() * 0.2)
        return time.monotonic()

    def _say(self, link, text):
        return self.call("POST", "chat/messages/", link, json={"text": text, "client_id": uuid.uuid4().hex})["reply"]


def _when(probe):
    began = time.monotonic()
    while not probe():
        waited = time.monotonic() - began
        assert waited < PATIENCE_SECONDS, f"Nothing came within {PATIENCE_SECONDS} seconds"
        time.sleep(0.02 if waited < 2 else 0.25)  # slower, to stay under a link's rate limit
    return time.monotonic()


def _csv(header, rows):
    return "\n".join([header, *rows]).encode()
