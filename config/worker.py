"""A django-q2 cluster that proves it is working.

A cluster can wedge while all its processes look alive, for one when an idle worker is killed holding the queue's
lock. So a task that does nothing is sent through the whole pipeline every few seconds, and the heartbeat is written
only while tasks come out of the far end.
"""

import logging
import multiprocessing
import os
import signal
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
from django.db import DatabaseError, InterfaceError, connections
from django.utils import timezone
from django_q.brokers.orm import ORM
from django_q.cluster import Cluster
from django_q.models import OrmQ
from django_q.signals import post_execute_in_worker, post_spawn, pre_execute
from django_q.signing import SignedPackage

from config import heartbeat

PROBE = "probe"
WEDGED_AFTER_SECONDS = 30
GRACE_SECONDS = 10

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

    def count_running_tasks(self) -> None:
        """A probe waits behind slow tasks, so being inside one counts too. The task's own timeout bounds that."""
        post_spawn.connect(self._on_spawn)
        pre_execute.connect(self._on_start)
        post_execute_in_worker.connect(self._on_finish)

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


class ProbingBroker(ORM):
    """Slips probes in among the real tasks. They never enter the table, so no other cluster can take them."""

    def __init__(self, pulse: Pulse) -> None:
        super().__init__()
        self._pulse = pulse
        self._next_probe_at = 0.0

    def dequeue(self) -> list[tuple[Any, str]]:
        tasks = super().dequeue() or []
        if time.monotonic() >= self._next_probe_at:
            self._next_probe_at = time.monotonic() + heartbeat.BEAT_SECONDS
            probe = {"id": PROBE, "name": PROBE, "func": nothing, "args": (), "kwargs": {}, "save": False}
            tasks.append((PROBE, SignedPackage.dumps(probe)))
        return tasks

    def acknowledge(self, task_id: Any) -> None:
        if task_id != PROBE:
            super().acknowledge(task_id)
        self._pulse.touch()


class Worker:
    def __init__(self, *, beat_file: Path | None = None) -> None:
        self._beat_file = beat_file
        self._name = heartbeat.worker_name(os.getpid())
        self._pulse = Pulse()
        self._stopping = False
        self._processes: set[psutil.Process] = set()

    def run(self) -> bool:
        """Work until SIGTERM or Ctrl-C and return True, or until the cluster dies or wedges and return False."""
        heartbeat.forget_dead_workers()
        if not heartbeat.worker_is_alive():
            # Nobody is working on the tasks that were taken, so they need not wait for their leases to run out.
            OrmQ.objects.update(lock=timezone.now())
        self._pulse.count_running_tasks()
        cluster = Cluster(broker=ProbingBroker(self._pulse))
        for number in (signal.SIGINT, signal.SIGTERM):  # Cluster's own handler would wait for a wedged cluster for ever
            signal.signal(number, self._ask_to_stop)
        connections.close_all()  # a connection must not cross a fork
        cluster.start()
        try:
            self._watch(cluster)
            if self._stopping and cluster.sentinel.is_alive():
                cluster.stop_event.set()
                cluster.sentinel.join(GRACE_SECONDS)
        finally:
            self._note_processes(cluster)
            cluster.sentinel.kill()
            for process in self._processes:
                with suppress(psutil.NoSuchProcess):
                    process.kill()  # an unfinished task is still in the table, and will be delivered again
            with suppress(DatabaseError, InterfaceError):
                heartbeat.forget(self._name)
        return self._stopping

    def _ask_to_stop(self, *_: Any) -> None:
        self._stopping = True

    def _watch(self, cluster: Cluster) -> None:
        started_at, reported = time.monotonic(), 0.0
        while not self._stopping and cluster.sentinel.is_alive():
            if time.monotonic() - max(self._pulse.at, started_at) > WEDGED_AFTER_SECONDS:
                logger.error("The queue has made no progress for %d seconds", WEDGED_AFTER_SECONDS)
                return
            if self._pulse.at - reported >= heartbeat.BEAT_SECONDS / 2:
                reported = self._pulse.at
                self._note_processes(cluster)
                self._report()
            time.sleep(0.2)

    def _note_processes(self, cluster: Cluster) -> None:
        """Once the sentinel has died, its children can no longer be found through it."""
        if cluster.sentinel.is_alive():
            self._processes = set(psutil.Process(cluster.sentinel.pid).children())

    def _report(self) -> None:
        try:
            heartbeat.beat(self._name)
        except (DatabaseError, InterfaceError):
            logger.warning("The heartbeat could not be written")
            connections.close_all()
        else:
            if self._beat_file:
                self._beat_file.touch()
