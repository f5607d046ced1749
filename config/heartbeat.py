"""Which workers are alive. Times are the database's, so that hosts need not agree on the clock."""

import socket
from datetime import timedelta

import psutil
from django.db.models import QuerySet
from django.db.models.functions import Now

from core.models import WorkerBeat

BEAT_SECONDS = 5


def worker_name(pid: int) -> str:
    return f"{socket.gethostname()}:{pid}"


def beat(name: str) -> None:
    if not WorkerBeat.objects.filter(name=name).update(beat_at=Now()):
        WorkerBeat.objects.create(name=name, started_at=Now(), beat_at=Now())


def living_workers() -> QuerySet[WorkerBeat]:
    return WorkerBeat.living()


def worker_is_alive() -> bool:
    return living_workers().exists()


def forget(name: str) -> None:
    WorkerBeat.objects.filter(name=name).delete()


def forget_dead_workers() -> None:
    """Drop this host's workers whose process has gone, and any that has long been silent."""
    WorkerBeat.objects.filter(beat_at__lt=Now() - timedelta(days=1)).delete()
    for name in WorkerBeat.objects.filter(name__startswith=f"{socket.gethostname()}:").values_list("name", flat=True):
        if not psutil.pid_exists(int(name.rpartition(":")[2])):
            forget(name)
