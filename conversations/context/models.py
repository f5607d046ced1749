from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q


class Searchable(models.Model):
    """Text that can be found by entity and by meaning. Its vector is made when a search first needs it."""

    text = models.TextField()
    entities = ArrayField(models.TextField(), default=list, help_text="Tags such as vendor:MER.")
    vector = models.BinaryField(null=True)
    vector_model = models.TextField(blank=True)

    class Meta:
        abstract = True

    @property
    def findable_text(self) -> str:
        return self.text


class Fragment(Searchable):
    """What one turn said and was told."""

    conversation = models.ForeignKey("conversations.Conversation", models.CASCADE, related_name="+", db_index=False)
    seq = models.PositiveIntegerField()
    answer = models.TextField(blank=True)
    setting = models.TextField(help_text="When it was said and whom it is about, which the words may leave out.")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["conversation", "seq"], name="one_fragment_per_turn")]

    def __str__(self) -> str:
        return f"[{self.setting}] {self.text} → {self.answer}"

    @property
    def findable_text(self) -> str:
        return f"{self.setting}. {self.text} {self.answer}"


class UserMemory(Searchable):
    """What a user asked the assistant to remember. Only that user's conversations read it; no review ever does."""

    class Kind(models.TextChoices):
        NICKNAME = "nickname"
        PREFERENCE = "preference"
        FACT = "fact"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=12, choices=Kind)
    subject = models.CharField(max_length=200, help_text="A newer statement on the same subject supersedes this one.")
    value = models.TextField(blank=True, help_text="What a nickname stands for, or a setting's value.")
    stated_at = models.DateTimeField()
    superseded_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                fields=["user", "kind", "subject"], condition=Q(superseded_at=None), name="one_current_user_memory"
            )
        ]

    def __str__(self) -> str:
        return self.text
