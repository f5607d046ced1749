"""Writes to a conversation other than a turn: starting one, and posting to it."""

import json
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.db import transaction

from conversations.agent import Agent, Done, Finish, Part, Reply
from conversations.models import Conversation, Message, Receipt
from conversations.replies import entity_json, observe_receipt, render
from core.errors import Missing
from core.models import User

MENTIONS_KEPT = 12


def start_conversation(
    *, agent: Agent[Any], now: datetime, user: User | None = None, language: str = "en"
) -> Conversation:
    return Conversation.objects.create(agent=agent.name, user=user, language=language, started_at=now)


def claim_seq(conversation_id: int, now: datetime) -> Conversation:
    """Lock the conversation and take its next message number, `last_seq`, in one statement."""
    query = (
        "UPDATE conversations_conversation SET last_seq = last_seq + 1, last_message_at = %s WHERE id = %s RETURNING *"
    )
    for conversation in Conversation.objects.raw(query, [now, conversation_id]):
        return conversation
    raise Missing("That conversation no longer exists.")


def post_reply(
    conversation: Conversation,
    reply: Reply,
    *,
    role: str,
    language: str,
    notes: dict[str, Any],
    now: datetime,
    author: User | None = None,
    client_id: str = "",
) -> Message:
    """Append a reply, inside the caller's transaction. `notes` replace those of the reply before."""
    mentioned = [[entity.type, entity.key] for entity in reversed(reply.about)]
    query = """
        UPDATE conversations_conversation
        SET last_seq = last_seq + 1, last_message_at = %(now)s, language = %(language)s, notes = %(notes)s,
            mentioned = jsonb_path_query_array(%(mentioned)s::jsonb || mentioned, %(kept)s::jsonpath)
        WHERE id = %(id)s RETURNING id, last_seq
    """
    values = {
        "id": conversation.pk,
        "now": now,
        "language": language,
        "notes": json.dumps(notes),
        "mentioned": json.dumps(mentioned),
        "kept": f"$[0 to {MENTIONS_KEPT - 1}]",
    }
    return Message.objects.create(
        conversation=conversation,
        seq=Conversation.objects.raw(query, values)[0].last_seq,
        role=role,
        author=author,
        client_id=client_id,
        text=reply.text,
        language=language,
        receipts=reply.receipts,
        about=[entity_json(entity) for entity in reply.about],
        asks=reply.asks,
        choices=reply.choices,
        tables=reply.tables,
        links=reply.links,
        sent_at=now,
    )


@transaction.atomic(savepoint=False)
def announce(
    *, agent: Agent[Any], conversation: Conversation, done: Done, now: datetime, parts: Sequence[Part] = ()
) -> Message:
    """Post a notice, worded from its receipt, then `parts`. It ends whatever question the last reply had open."""
    receipt = Receipt.objects.create(conversation=conversation, issued_at=now, **vars(done))
    reply = render(agent, Finish(parts), [observe_receipt(agent, receipt)], conversation.language)
    return post_reply(conversation, reply, role=Message.Role.NOTICE, language=conversation.language, notes={}, now=now)
