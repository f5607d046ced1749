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
from core.queue import enqueue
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


def test_a_wedged_cluster_ends_itself_and_its_heartbeat(running):
    [sentinel] = psutil.Process(running.pid).children()
    frozen = sentinel.children()
    for process in frozen:
        process.send_signal(signal.SIGSTOP)
    running.join(60)
    assert running.exitcode == 1
    assert not heartbeat.worker_is_alive()
    assert wait_for(lambda: all(map(has_ended, [sentinel, *frozen])))


def test_a_cluster_that_is_full_of_slow_tasks_is_not_taken_for_wedged(running, tmp_path, settings):
    done, workers = tmp_path / "done", settings.Q_CLUSTER["workers"]
    for _ in range(workers):
        enqueue(slow_task, 6, str(done))
    wait_for(lambda: not running.is_alive() or (done.exists() and done.read_text() == "." * workers))
    running.terminate()
    running.join(60)
    assert running.exitcode == 0


def test_a_lone_worker_takes_over_at_once_what_a_killed_one_had_taken(request, tmp_path):
    enqueue(slow_task, 0, str(tmp_path / "done"))
    OrmQ.objects.update(lock=timezone.now() + timedelta(hours=1))
    request.getfixturevalue("running")
    assert wait_for((tmp_path / "done").exists, 30)
