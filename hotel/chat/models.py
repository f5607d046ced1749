from django.conf import settings
from django.db import models

from conversations.models import Conversation, Message


class Chat(models.Model):
    """Binds a conversation to one stay. The guest agent's tools reach that stay and no other."""

    stay = models.OneToOneField("hotel.Stay", models.CASCADE, primary_key=True, related_name="chat")
    conversation = models.OneToOneField(Conversation, models.CASCADE, related_name="chat")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Chat of stay {self.pk}"


class GuestLink(models.Model):
    """A way into one stay's chat. Only the token's digest is kept, so the link itself is shown once."""

    chat = models.ForeignKey(Chat, models.CASCADE, related_name="links")
    digest = models.CharField(max_length=64, unique=True)
    issued_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+")
    issued_at = models.DateTimeField()
    revoked_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Guest link {self.pk}"


class MailedNotice(models.Model):
    """Marks a notice as mailed, since the queue may run a job twice."""

    message = models.OneToOneField(Message, models.CASCADE, primary_key=True, related_name="+")
    mailed_at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Mail of message {self.pk}"
