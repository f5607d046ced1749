import json
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Q

from conversations.context.models import Fragment as Fragment
from conversations.context.models import UserMemory as UserMemory
from conversations.entities.models import RegistryEntry as RegistryEntry


class Conversation(models.Model):
    """Messages between one agent and whoever it is bound to: a staff `user`, or a row of the agent's own app."""

    agent = models.CharField(max_length=20)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="conversations"
    )
    language = models.CharField(max_length=10, default="en")
    # Global ids commit out of order, so messages are numbered under this row's lock.
    last_seq = models.PositiveIntegerField(default=0)
    notes = models.JSONField(default=dict, blank=True, help_text="What the last reply left for the next turn.")
    mentioned = models.JSONField(default=list, blank=True, help_text="The latest entities spoken of, latest first.")
    taken_over_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+")
    waiting_since = models.DateTimeField(null=True, blank=True, help_text="Since when a person's answer is owed.")
    urgent = models.BooleanField(default=False, db_default=False, help_text="It may be an emergency.")
    started_at = models.DateTimeField()
    last_message_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        default_permissions = ("view", "change")

    def __str__(self) -> str:
        return f"Conversation {self.pk}"


class Message(models.Model):
    class Role(models.TextChoices):
        GUEST = "guest"
        AGENT = "agent"
        STAFF = "staff"
        NOTICE = "notice"

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="messages", db_index=False)
    seq = models.PositiveIntegerField()
    role = models.CharField(max_length=10, choices=Role)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+")
    client_id = models.CharField(max_length=100, blank=True)
    text = models.TextField()
    language = models.CharField(max_length=10)
    # Receipts never change, so a copy here lets a poll read one table.
    receipts = models.JSONField(default=list, blank=True)
    about = models.JSONField(default=list, blank=True)
    asks = models.BooleanField(default=False)
    choices = models.JSONField(default=list, blank=True)
    tables = models.JSONField(default=list, blank=True)
    links = models.JSONField(default=list, blank=True)
    sent_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["conversation", "seq"], name="one_message_per_seq")]

    def __str__(self) -> str:
        return f"Message {self.seq} of conversation {self.conversation_id}"


class Turn(models.Model):
    """The work on one incoming message. Once its lease runs out, another request may finish it."""

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="turns", db_index=False)
    client_id = models.CharField(max_length=100)
    message = models.OneToOneField(Message, models.CASCADE, related_name="turn")
    reply = models.OneToOneField(Message, models.CASCADE, null=True, blank=True, related_name="answers")
    leased_until = models.DateTimeField(null=True, blank=True, help_text="Empty once the turn has finished.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["conversation", "client_id"], name="one_turn_per_client_id"),
            models.UniqueConstraint(
                fields=["conversation"], condition=Q(leased_until__isnull=False), name="one_running_turn"
            ),
        ]

    def __str__(self) -> str:
        return f"Turn {self.pk}"


class Step(models.Model):
    """A thought, and the tool call and observation that went with it, if any."""

    turn = models.ForeignKey(Turn, models.CASCADE, related_name="steps", db_index=False)
    number = models.PositiveSmallIntegerField()
    planner = models.CharField(max_length=100)
    thought = models.TextField(blank=True)
    tool = models.CharField(max_length=100, blank=True)
    arguments = models.JSONField(default=dict, blank=True)
    observation = models.JSONField(default=dict, blank=True)
    plan = models.JSONField(null=True, blank=True)  # on a script's write: all its calls, should the turn have to resume
    error = models.TextField(blank=True)
    milliseconds = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["turn_id", "number"]
        # Also a fence: if two requests ever run one turn, the slower one's write rolls back here.
        constraints = [models.UniqueConstraint(fields=["turn", "number"], name="one_step_per_number")]

    def __str__(self) -> str:
        return f"Step {self.number} of turn {self.turn_id}"

    @property
    def arguments_in_brief(self) -> str:
        return _in_brief(self.arguments)

    @property
    def observation_in_brief(self) -> str:
        return _in_brief(self.observation)


class Receipt(models.Model):
    """What a write did, or what a notice told, stored in the same transaction. Statuses are worded from this row."""

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="receipts")
    turn = models.ForeignKey(Turn, models.CASCADE, null=True, blank=True, related_name="receipts")
    tool = models.CharField(max_length=100, blank=True)
    kind = models.CharField(max_length=40)
    status = models.CharField(max_length=40)
    target = models.CharField(max_length=60, blank=True)
    facts = models.JSONField(default=dict, blank=True)
    issued_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.kind} {self.status}"


def _in_brief(facts: Any) -> str:
    if not isinstance(facts, dict):
        return str(facts)
    given = {name: fact for name, fact in facts.items() if fact not in (None, "", [], {})}
    return "  ".join(f"{name}={json.dumps(fact, ensure_ascii=False)}" for name, fact in given.items())
