from django.contrib.postgres.fields import ArrayField
from django.db import models


class RegistryEntry(models.Model):
    """An entity that a conversation has spoken of. The `_seq` fields are message numbers."""

    conversation = models.ForeignKey("conversations.Conversation", models.CASCADE, related_name="+", db_index=False)
    type = models.CharField(max_length=20)
    key = models.TextField()
    label = models.TextField(blank=True)
    url = models.TextField(blank=True)
    attributes = models.JSONField(default=dict)
    aliases = ArrayField(models.TextField(), default=list, help_text="What it was called here.")
    position = models.PositiveIntegerField(help_text="In order of first mention.")
    first_seq = models.PositiveIntegerField()
    last_seq = models.PositiveIntegerField()
    mentions = models.PositiveIntegerField()
    heat = models.FloatField(help_text="As it was at the last mention.")
    set_seq = models.PositiveIntegerField(help_text="When it was last one of several.")
    set_place = models.PositiveIntegerField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["conversation", "type", "key"], name="one_entry_per_entity")]

    def __str__(self) -> str:
        return f"{self.type}:{self.key}"
