from django.conf import settings
from django.db import models

from core.imports.merging import Imported
from hotel.models.stays import LANGUAGE_CODE, Stay


class HandbookEntry(Imported):
    """One thing that guests may be told about the hotel, in one language."""

    topic = models.CharField(max_length=100)
    language = models.CharField(
        max_length=12, default="en", validators=[LANGUAGE_CODE], help_text="A code such as en, tr, zh or ru."
    )
    question = models.CharField(max_length=300, blank=True, help_text="How a guest might ask. It helps the search.")
    answer = models.TextField(max_length=4000)
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        verbose_name = "handbook entry"
        verbose_name_plural = "handbook entries"
        permissions = [("import_handbook", "Can import the handbook")]
        constraints = [models.UniqueConstraint(name="hotel_handbook_key", fields=["topic", "language", "question"])]

    def __str__(self) -> str:
        return f"{self.topic} ({self.language})"


class Question(models.Model):
    """A guest's question that the handbook could not answer."""

    class Status(models.TextChoices):
        OPEN = "open"
        ANSWERED = "answered"
        DISMISSED = "dismissed"

    stay = models.ForeignKey(Stay, models.CASCADE, related_name="questions")
    text = models.TextField()
    language = models.CharField(max_length=12)
    asked_at = models.DateTimeField()
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    entry = models.ForeignKey(HandbookEntry, models.SET_NULL, null=True, blank=True, related_name="+")
    settled_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+")

    class Meta:
        verbose_name = "unanswered question"
        default_permissions = ("view", "change")

    def __str__(self) -> str:
        return f"Question {self.pk}"
