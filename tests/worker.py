"""Runs django-q2's queue in this process, so that a task's exception fails the test."""

from django.utils.module_loading import import_string
from django_q.models import OrmQ
from django_q.signing import SignedPackage


def run_queued():
    ran = 0
    while entry := OrmQ.objects.order_by("id").first():
        task = SignedPackage.loads(entry.payload)
        entry.delete()
        import_string(task["func"])(*task["args"], **task["kwargs"])
        ran += 1
    return ran
