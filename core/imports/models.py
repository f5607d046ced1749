from django.db import models


class ImportRun(models.Model):
    """One file, from its preview to its result. Its bytes may name guests, so they go as soon as it has loaded."""

    class Status(models.TextChoices):
        DRAFT = "draft", "Not imported"
        RUNNING = "running", "Importing"
        DONE = "done", "Imported"

    kind = models.CharField(max_length=40)
    name = models.CharField("file", max_length=255)
    status = models.CharField(max_length=10, choices=Status, default=Status.DRAFT)
    content = models.BinaryField(default=bytes)
    options = models.JSONField(default=dict)
    stage = models.CharField(max_length=40, blank=True)
    percent = models.PositiveSmallIntegerField(default=0)
    result = models.JSONField(default=dict)
    actor = models.ForeignKey("core.User", models.PROTECT, null=True, related_name="+", verbose_name="by")
    started_at = models.DateTimeField("when")

    class Meta:
        verbose_name = "import"
        default_permissions = ["view", "add"]

    def __str__(self) -> str:
        return f"{self.name} ({self.kind})"


class ImportMapping(models.Model):
    """How the columns and words of one source's files were mapped. A source is known by its headers."""

    kind = models.CharField(max_length=40)
    headers_digest = models.CharField(max_length=64)
    columns = models.JSONField(default=dict)
    words = models.JSONField(default=dict)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["kind", "headers_digest"], name="one_mapping_per_source")]

    def __str__(self) -> str:
        return f"Mapping of {self.kind}"
