from django.db import models


class WorkerBeat(models.Model):
    """When a worker last proved, by running a task, that it works."""

    name = models.CharField(max_length=300, primary_key=True)
    started_at = models.DateTimeField()
    beat_at = models.DateTimeField()

    class Meta:
        default_permissions = ["view"]

    def __str__(self) -> str:
        return self.name
