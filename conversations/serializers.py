"""How messages and steps appear in the API, whichever agent they belong to."""

from typing import Any

from django.utils import timezone
from rest_framework import serializers

from conversations.models import Message, Step


class ReceiptSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    kind = serializers.CharField(help_text="What it is about, such as `checkout` or `housekeeping`.")
    status = serializers.CharField(help_text="What came of it, such as `granted` or `opened`.")
    target = serializers.CharField(help_text="The row, such as `task:12`.")
    facts = serializers.DictField()
    title = serializers.CharField(help_text="For a card, in the message's language. Empty if it needs no card.")
    stage = serializers.CharField(help_text="How the card looks, such as `requested`, `approved` or `done`.")


class MessageSerializer(serializers.ModelSerializer[Message]):
    receipts = ReceiptSerializer(many=True)
    choices = serializers.ListField(child=serializers.CharField(), help_text="Quick replies: send one as the text.")

    class Meta:
        model = Message
        fields = ["seq", "role", "text", "receipts", "choices", "language", "client_id", "sent_at"]


def message_json(message: Message) -> dict[str, Any]:
    """What `MessageSerializer` describes. Building that serializer's fields would cost more than a query."""
    fields = {name: getattr(message, name) for name in MessageSerializer.Meta.fields}
    return fields | {"sent_at": timezone.localtime(message.sent_at).isoformat()}


class StepSerializer(serializers.ModelSerializer[Step]):
    class Meta:
        model = Step
        fields = ["number", "planner", "thought", "tool", "arguments", "observation", "error", "milliseconds"]
