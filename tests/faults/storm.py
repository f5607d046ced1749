"""Keeps clients at work on a real `up` while its parts are killed in turn."""

import itertools
import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil

from tests.config.running import wait_for
from tests.faults.client import Client
from tests.faults.load import Ledger, Work

PARTS = {"web server": "serve", "worker": "worker", "PostgreSQL": "-D"}  # a word of each one's command line
CLIENTS = (Work.guests, Work.guests, Work.guests, Work.guests, Work.payables, Work.payables)
WRITES_BETWEEN_KILLS = 40
MOST_ROUNDS = 500
PATIENCE_SECONDS = 300


class Storm:
    def __init__(self, install):
        self.install, self.ledger = install, Ledger()
        self._tokens = {role: install.token(role, role) for role in ("admin", "ap_clerk")}
        self._clients = [Client(install.api) for _ in CLIENTS]
        self._over = threading.Event()
        self._running = []

    @property
    def counts(self):
        return sum((client.counts.copy() for client in self._clients), Counter())

    def run(self, *, rounds, seed):
        chance = random.Random(seed)
        with ThreadPoolExecutor(len(CLIENTS)) as pool:
            self._running = [pool.submit(self._work, number) for number in range(len(CLIENTS))]
            try:
                for number, part in itertools.product(range(rounds), PARTS):
                    self._let_them_work()
                    time.sleep(chance.random() / 2)
                    self._kill(part, with_children=number % 2 == 0)
                self._let_them_work()
            finally:
                self._over.set()
        for client in self._running:
            client.result()

    def _work(self, number):
        work = Work(self._clients[number], self._tokens, self.ledger)
        for round_number in range(MOST_ROUNDS):
            CLIENTS[number](work, f"C{number}N{round_number}", approve=(number + round_number) % 2 == 0)
            if self._over.is_set():
                return

    def _let_them_work(self):
        enough = self.counts["acknowledged"] + WRITES_BETWEEN_KILLS
        wait_for(lambda: self.counts["acknowledged"] >= enough or self._one_has_ended(), PATIENCE_SECONDS)

    def _one_has_ended(self):
        """Raises what a client raised."""
        return any(client.done() and client.result() is None for client in self._running)

    def _kill(self, part, *, with_children):
        """SIGKILL. A part that dies whole and one that leaves orphans are different faults."""
        victim, began = wait_for(lambda: self.install.child(PARTS[part])), time.monotonic()
        for process in [victim, *(victim.children(recursive=True) if with_children else [])]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        wait_for(lambda: self.install.child(PARTS[part]) not in (None, victim), PATIENCE_SECONDS)
        # Health takes a dead worker's last beat for a sign of life, but a new one has children only once it works.
        wait_for(lambda: (worker := self.install.child("worker")) and worker.children(), PATIENCE_SECONDS)
        wait_for(lambda: self.install.get("health/")[0] == 200, PATIENCE_SECONDS)
        whole = "with its children" if with_children else "leaving its children"
        print(f"Killed {part} {whole}; all was well again after {time.monotonic() - began:.1f} s", flush=True)
