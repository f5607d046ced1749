from secrets import token_hex

from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.db import models
from django.db.models import F, Q

STANDING = Q(withdrawn_at__isnull=True)


class Kind(models.TextChoices):
    TERM = "term", "Contract term or policy"
    DECISION = "decision", "Decision"


class Memory(models.Model):
    """One dated sentence in the finance team's bank."""

    source = models.CharField(max_length=200, unique=True, help_text="The row it came from, such as term:7.")
    kind = models.CharField(max_length=10, choices=Kind)
    text = models.TextField()
    tags = ArrayField(models.TextField())
    true_date = models.DateField("true from")
    until_date = models.DateField("true until", null=True, blank=True, help_text="A term's last day.")
    recorded_at = models.DateTimeField()
    withdrawn_at = models.DateTimeField(null=True, blank=True)
    mirrored = models.BooleanField(default=False, editable=False, help_text="Hindsight has it as it is now.")
    # Derived from the tags and the text, so that recall reads a short run of one index.
    scope = models.TextField(editable=False)
    words = ArrayField(models.TextField(), editable=False)

    class Meta:
        verbose_name_plural = "memories"
        default_permissions = ("view",)
        indexes = [
            models.Index(fields=["scope", "kind", "-true_date", "-id"], condition=STANDING, name="memory_by_scope"),
            models.Index(fields=["kind", "-true_date", "-id"], condition=STANDING, name="memory_by_kind"),
            models.Index(fields=["-true_date", "-id"], name="memory_by_date"),
            models.Index(fields=["-kind", "id"], condition=Q(mirrored=False), name="memory_to_mirror"),
            GinIndex(fields=["tags"], name="memory_by_tag"),
            GinIndex(fields=["words"], name="memory_by_word"),
        ]
        constraints = [
            models.CheckConstraint(condition=~Q(text=""), name="memory_has_text"),
            models.CheckConstraint(condition=Q(until_date__gte=F("true_date")), name="memory_ends_after_start"),
        ]

    def __str__(self) -> str:
        return f"{self.true_date}: {self.text}"


def new_bank_name() -> str:
    return f"backdesk-{token_hex(6)}"


class Mirror(models.Model):
    """The bank's copy in Hindsight. There is at most one row."""

    # Each database has a name of its own, so the demo and the hotel can share a server.
    bank = models.CharField(max_length=40, default=new_bank_name)
    server = models.CharField(max_length=64, blank=True, help_text="A digest of the address at which it was made.")
    failed_at = models.DateTimeField(null=True, blank=True, help_text="Set if the latest call failed.")
    failure = models.TextField(blank=True)

    class Meta:
        default_permissions = ("change",)
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_mirror")]

    def __str__(self) -> str:
        return self.bank
