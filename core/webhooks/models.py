import uuid

from django.contrib.postgres.fields import ArrayField
from django.db import models


class UndeletedManager(models.Manager["Webhook"]):
    def get_queryset(self) -> models.QuerySet["Webhook"]:
        return super().get_queryset().filter(deleted_at=None)


class Webhook(models.Model):
    url = models.CharField("URL", max_length=500)
    description = models.CharField(max_length=200, blank=True)
    events = ArrayField(
        models.CharField(max_length=60),
        default=list,
        blank=True,
        help_text="Names (invoice.decided) or families (task), with commas between. None means every event.",
    )
    is_active = models.BooleanField("active", default=True)
    secret = models.CharField(max_length=80, editable=False)  # kept as it is: signing needs it
    created_at = models.DateTimeField(editable=False)
    # Whoever last chose its address, saw its secret or switched it on. It sends only while they may have webhooks.
    owner = models.ForeignKey("core.User", models.PROTECT, null=True, editable=False, related_name="+")
    hangs = models.BooleanField(default=False, editable=False)  # its last attempt timed out
    paused_until = models.DateTimeField(null=True, editable=False)  # the receiver's own Retry-After
    # An emptied row stays, or a write that was queueing an event for it, an alarm perhaps, would fail at its commit.
    deleted_at = models.DateTimeField(null=True, editable=False)

    objects = UndeletedManager()

    def __str__(self) -> str:
        return self.description or f"Webhook {self.pk}"

    @property
    def is_sending(self) -> bool:
        return self.is_active and (self.owner is None or self.owner.has_perm("core.change_webhook"))

    def wants(self, event: str) -> bool:
        return not self.events or event in self.events or event.partition(".")[0] in self.events


class Delivery(models.Model):
    class Status(models.TextChoices):
        PENDING = "pending"
        DELIVERED = "delivered"
        FAILED = "failed"

    webhook = models.ForeignKey(Webhook, models.PROTECT, related_name="deliveries")
    message_id = models.UUIDField(default=uuid.uuid4, unique=True)
    event = models.CharField(max_length=60)
    body = models.TextField()  # the very text that is signed, the same on every attempt
    status = models.CharField(max_length=10, choices=Status.choices, default=Status.PENDING)
    created_at = models.DateTimeField()
    due_at = models.DateTimeField(null=True)
    attempts = models.JSONField(default=list)
    is_alarm = models.BooleanField(default=False, editable=False)

    class Meta:
        verbose_name = "webhook delivery"
        verbose_name_plural = "webhook deliveries"
        indexes = [models.Index(fields=["due_at"], condition=models.Q(status="pending"), name="deliveries_due")]

    def __str__(self) -> str:
        return f"{self.event} #{self.pk}"
