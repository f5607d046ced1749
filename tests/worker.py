"""Runs django-q2's queue in this process, so that a task's exception fails the test."""

from datetime import timedelta

from django.utils import timezone
from django.utils.module_loading import import_string
from django_q.models import OrmQ
from django_q.signing import SignedPackage

from core.broker import Broker, entries_of


def run_queued():
    ran = 0
    while entry := OrmQ.objects.order_by("id").first():
        task = SignedPackage.loads(entry.payload)
        entry.delete()
        import_string(task["func"])(*task["args"], **task["kwargs"])
        ran += 1
    return ran


def run_due(lane=None):
    """As a cluster would: failures are retried or given up on. With no lane, as django-q2's own `qcluster` would."""
    broker, ran = Broker(lane and lane.name), 0
    entries = entries_of(lane) | OrmQ.objects.filter(key="backdesk") if lane else OrmQ.objects.all()
    while entries.filter(lock__lte=timezone.now()).exists():
        for _, payload in broker.dequeue():
            order = SignedPackage.loads(payload)
            order["func"](*order["args"])
            ran += 1
    return ran


def run_to_the_end(time_machine):
    """Sit out every pause between attempts, and return how many attempts were made."""
    ran = 0
    while entry := OrmQ.objects.order_by("lock").first():
        time_machine.move_to(max(entry.lock, timezone.now()) + timedelta(seconds=1))
        ran += run_due()
    return ran
