"""What staff read of guests' conversations. Staff's own talks with the assistant are never among them."""

from django.db.models import F, OuterRef, QuerySet, Subquery

from conversations.models import Conversation, Message, Step

READ = "conversations.view_conversation"


def guest_conversations() -> QuerySet[Conversation]:
    return Conversation.objects.filter(chat__isnull=False).select_related("chat__stay__room", "taken_over_by")


def inbox() -> QuerySet[Conversation]:
    """With the guest's `last_text`: first what may be an emergency, then who has waited longest, then the latest."""
    last = Message.objects.filter(conversation=OuterRef("pk"), role=Message.Role.GUEST).order_by("-seq")
    begun = guest_conversations().filter(last_seq__gt=0).annotate(last_text=Subquery(last.values("text")[:1]))
    return begun.order_by("-urgent", F("waiting_since").asc(nulls_last=True), "-last_message_at")


def transcript(conversation: Conversation) -> QuerySet[Message]:
    """The messages in order, ready for `steps_behind`."""
    return conversation.messages.select_related("author", "answers").prefetch_related("answers__steps").order_by("seq")


def steps_behind(message: Message) -> list[Step]:
    """The steps that led to a reply of the agent's. Other messages have none."""
    return list(message.answers.steps.all()) if hasattr(message, "answers") else []
