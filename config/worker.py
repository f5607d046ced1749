"""A django-q2 cluster for each lane, which proves that it is working.

A cluster can wedge while all its processes look alive, for one when an idle worker is killed holding the queue's
lock. So a task that does nothing is sent through the whole pipeline every few seconds, and the heartbeat is written
only while tasks come out of the far end of every lane.
"""

import gc
import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil
from django.db import DatabaseError, InterfaceError, connections
from django.utils import timezone
from django_q.cluster import Cluster
from django_q.conf import Conf
from django_q.models import OrmQ
from django_q.signals import post_execute_in_worker, post_spawn, pre_execute
from django_q.signing import SignedPackage

from config import heartbeat
from core.broker import Broker
from core.discovery import app_modules
from core.queue import LANES, URGENT, Lane

PROBE = "probe"
WEDGED_AFTER_SECONDS = 30
GRACE_SECONDS = 10
URGENT_POLL_SECONDS, POLL_SECONDS = 0.2, 0.5

logger = logging.getLogger(__name__)


def nothing() -> None:
    """The probe's task."""


class Pulse:
    """When the cluster last made progress. Its processes share this, without a lock that a killed one could keep."""

    def __init__(self) -> None:
        self._at = multiprocessing.RawValue("d", 0.0)
        self._busy = False

    def touch(self) -> None:
        self._at.value = time.monotonic()

    @property
    def at(self) -> float:
        return self._at.value

    @contextmanager
    def counting_running_tasks(self) -> Iterator[None]:
        """For workers forked in this block. A probe waits behind slow tasks, so being inside one counts too."""
        receivers = {post_spawn: self._on_spawn, pre_execute: self._on_start, post_execute_in_worker: self._on_finish}
        for event, receiver in receivers.items():
            event.connect(receiver)
        yield
        for event, receiver in receivers.items():
            event.disconnect(receiver)

    def _on_spawn(self, **_: Any) -> None:
        threading.Thread(target=self._touch_while_busy, daemon=True).start()

    def _on_start(self, task: dict[str, Any], **_: Any) -> None:
        self._busy = task.get("ack_id") != PROBE

    def _on_finish(self, **_: Any) -> None:
        self._busy = False

    def _touch_while_busy(self) -> None:
        while True:
            time.sleep(1)
            if self._busy:
                self.touch()


class ProbingBroker(Broker):
    """Slips probes in among the real tasks. They never enter the table, so no other cluster can take them."""

    def __init__(self, lane: Lane, pulse: Pulse) -> None:
        super().__init__(lane.name)
        self._pulse = pulse
        self._next_probe_at = 0.0

    def dequeue(self) -> list[tuple[Any, str]]:
        tasks = super().dequeue()
        if time.monotonic() >= self._next_probe_at:
            self._next_probe_at = time.monotonic() + heartbeat.BEAT_SECONDS
            probe = {"id": PROBE, "name": PROBE, "func": nothing, "args": (), "kwargs": {}, "save": False}
            tasks.append((PROBE, SignedPackage.dumps(probe)))
        return tasks

    def acknowledge(self, task_id: Any) -> None:
        self._pulse.touch()


class Worker:
    def __init__(self, *, beat_file: Path | None = None) -> None:
        self._beat_file = beat_file
        self._name = heartbeat.worker_name(os.getpid())
        self._pulses = {lane: Pulse() for lane in LANES}
        self._clusters: list[Cluster] = []
        self._stopping = False
        self._processes: dict[Cluster, list[psutil.Process]] = {}

    def run(self) -> bool:
        """Work until SIGTERM or Ctrl-C and return True, or until a cluster dies or wedges and return False."""
        heartbeat.forget_dead_workers()
        if not heartbeat.worker_is_alive():
            # Nobody is working on the tasks that were taken, so they need not wait for their leases to run out.
            now = timezone.now()
            OrmQ.objects.filter(lock__gt=now).update(lock=now)
        clusters = {lane: Cluster(broker=ProbingBroker(lane, pulse)) for lane, pulse in self._pulses.items()}
        for number in (signal.SIGINT, signal.SIGTERM):  # Cluster's own handler would wait for a wedged cluster for ever
            signal.signal(number, self._ask_to_stop)
        connections.close_all()  # a connection must not cross a fork
        # What is loaded before the forks stays shared among them, as long as the collector leaves it alone.
        app_modules("tasks")
        gc.freeze()
        try:
            for lane, cluster in clusters.items():
                self._start(lane, cluster)
            self._watch()
            if self._stopping:
                self._let_finish()
        finally:
            self._kill()
            with suppress(DatabaseError, InterfaceError):
                heartbeat.forget(self._name)
        return self._stopping

    def _start(self, lane: Lane, cluster: Cluster) -> None:
        # django-q2 has one configuration for each process, and a cluster keeps the one that it was forked with.
        Conf.WORKERS, Conf.SCHEDULER = lane.workers, lane is URGENT
        Conf.POLL = URGENT_POLL_SECONDS if lane is URGENT else POLL_SECONDS
        with self._pulses[lane].counting_running_tasks():
            cluster.start()
        self._clusters.append(cluster)

    def _ask_to_stop(self, *_: Any) -> None:
        self._stopping = True

    def _watch(self) -> None:
        started_at, reported = time.monotonic(), 0.0
        while not self._stopping and all(cluster.sentinel.is_alive() for cluster in self._clusters):
            slowest = min(self._pulses, key=lambda lane: self._pulses[lane].at)
            progress_at = self._pulses[slowest].at
            if time.monotonic() - max(progress_at, started_at) > WEDGED_AFTER_SECONDS:
                logger.error("The %s queue has made no progress for %d seconds", slowest.name, WEDGED_AFTER_SECONDS)
                return
            if progress_at - reported >= heartbeat.BEAT_SECONDS / 2:
                reported = progress_at
                self._note_processes()
                self._report()
            time.sleep(0.2)

    def _let_finish(self) -> None:
        deadline = time.monotonic() + GRACE_SECONDS
        living = [cluster for cluster in self._clusters if cluster.sentinel.is_alive()]
        for cluster in living:
            cluster.stop_event.set()
        for cluster in living:
            cluster.sentinel.join(max(deadline - time.monotonic(), 0))

    def _kill(self) -> None:
        self._note_processes()
        for cluster in self._clusters:
            cluster.sentinel.kill()
            for process in self._processes.get(cluster, ()):
                with suppress(psutil.NoSuchProcess):
                    process.kill()  # an unfinished task is still in the table, and will be delivered again

    def _note_processes(self) -> None:
        """Once a sentinel has died, its children can no longer be found through it."""
        for cluster in self._clusters:
            if cluster.sentinel.is_alive():
                self._processes[cluster] = psutil.Process(cluster.sentinel.pid).children()

    def _report(self) -> None:
        try:
            heartbeat.beat(self._name)
        except (DatabaseError, InterfaceError):
            logger.warning("The heartbeat could not be written")
            connections.close_all()
        else:
            if self._beat_file:
                self._beat_file.touch()
