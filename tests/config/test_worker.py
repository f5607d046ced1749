import multiprocessing
import signal
import sys
import time
from datetime import timedelta
from pathlib import Path

import psutil
import pytest
from django.db import connections
from django.utils import timezone
from django_q.models import OrmQ

from config import heartbeat, worker
from core.queue import BULK, LANES, OUTSIDE, URGENT, enqueue, task
from tests.config.running import has_ended, wait_for

pytestmark = [pytest.mark.process, pytest.mark.django_db(transaction=True)]


@pytest.fixture
def running(monkeypatch):
    """A real worker on the test database, with its clocks turned up."""
    monkeypatch.setattr(heartbeat, "BEAT_SECONDS", 0.2)
    monkeypatch.setattr(worker, "WEDGED_AFTER_SECONDS", 4)
    connections.close_all()
    process = multiprocessing.get_context("fork").Process(target=lambda: sys.exit(not worker.Worker().run()))
    process.start()
    wait_for(heartbeat.worker_is_alive)
    yield process
    process.terminate()
    process.join()


def slow_task(seconds, path):
    time.sleep(seconds)
    with Path(path).open("a") as file:
        file.write(".")


@task("Urgent", URGENT)
def urgent_task(seconds, path):
    slow_task(seconds, path)


@task("Outside", OUTSIDE)
def outside_task(seconds, path):
    slow_task(seconds, path)


def test_one_wedged_lane_ends_the_worker_and_its_heartbeat(running):
    worker_process = psutil.Process(running.pid)
    sentinels, everyone = worker_process.children(), worker_process.children(recursive=True)
    assert len(sentinels) == len(LANES)
    for process in sentinels[-1].children():
        process.send_signal(signal.SIGSTOP)
    running.join(60)
    assert running.exitcode == 1
    assert not heartbeat.worker_is_alive()
    assert wait_for(lambda: all(map(has_ended, everyone)))


def test_lanes_that_are_full_of_slow_tasks_hold_up_no_urgent_one_and_are_not_taken_for_wedged(running, tmp_path):
    slow, urgent = tmp_path / "slow", tmp_path / "urgent"
    for function, lane in ((slow_task, BULK), (outside_task, OUTSIDE)):
        for _ in range(lane.workers):
            enqueue(function, 6, str(slow))
    enqueue(urgent_task, 0, str(urgent))
    wait_for(urgent.exists)
    assert not slow.exists()
    wait_for(lambda: not running.is_alive() or not OrmQ.objects.exists())
    assert slow.read_text() == "." * (BULK.workers + OUTSIDE.workers)
    running.terminate()
    running.join(60)
    assert running.exitcode == 0


def test_a_lone_worker_takes_over_at_once_what_a_killed_one_of_release_1_0_had_taken(request, tmp_path):
    enqueue(slow_task, 0, str(tmp_path / "done"))
    OrmQ.objects.update(key="backdesk", lock=timezone.now() + timedelta(hours=1))
    request.getfixturevalue("running")
    assert wait_for((tmp_path / "done").exists, 30)
