from datetime import timedelta

from django.db import models
from django.db.models.functions import Now

FRESH_FOR = timedelta(seconds=20)


class WorkerBeat(models.Model):
    """When a worker last proved, by running a task, that it works."""

    name = models.CharField(max_length=300, primary_key=True)
    started_at = models.DateTimeField()
    beat_at = models.DateTimeField()

    class Meta:
        default_permissions = ["view"]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def living(cls) -> models.QuerySet["WorkerBeat"]:
        return cls.objects.filter(beat_at__gte=Now() - FRESH_FOR)


class GivenUpWork(models.Model):
    """A task, such as a mail or a webhook, that failed at every attempt."""

    title = models.CharField("work", max_length=200)
    reason = models.TextField()
    given_up_at = models.DateTimeField("given up")
    function = models.CharField(max_length=200, blank=True)  # empty if the task could not be read
    ids = models.JSONField(default=list)

    class Meta:
        verbose_name = verbose_name_plural = "given-up work"
        default_permissions = ["view", "change"]
        constraints = [models.UniqueConstraint(fields=["function", "ids"], name="given_up_once")]

    def __str__(self) -> str:
        return self.title
