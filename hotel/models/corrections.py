from django.conf import settings
from django.db import models

from conversations.models import Message


class Correction(models.Model):
    """What staff say that a guest's message meant. It holds no copy of the words, and goes when the message does."""

    message = models.OneToOneField(Message, models.CASCADE, related_name="correction")
    intent = models.CharField(max_length=20)
    code = models.CharField(max_length=40, blank=True, help_text="The item, the broken thing or the question's topic.")
    made_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    made_at = models.DateTimeField()

    class Meta:
        default_permissions = ("view", "add", "delete")

    def __str__(self) -> str:
        return f"Correction {self.pk}"
