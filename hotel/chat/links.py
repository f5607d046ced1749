"""Guest links: issuing, revoking, and finding whose a token is."""

from dataclasses import dataclass
from datetime import datetime

from django.conf import settings
from django.db import connection, transaction
from django.urls import reverse

from conversations.models import Conversation
from core import audit, tokens
from core.access import require
from core.errors import Conflict
from core.models import User
from hotel.agent.wording import AGENT_NAME, language_for
from hotel.chat.models import Chat, GuestLink
from hotel.models import Stay
from hotel.models.stays import LIVE
from hotel.selectors import today

ISSUE = "hotel.issue_guest_link"

# Every poll runs this, and the ORM takes several times as long to build the query as PostgreSQL does to answer it.
_FIND = """
    SELECT link.id, stay.id, conversation.id, conversation.last_seq
    FROM hotel_guestlink link
    JOIN hotel_chat chat ON chat.stay_id = link.chat_id
    JOIN hotel_stay stay ON stay.id = chat.stay_id
    JOIN conversations_conversation conversation ON conversation.id = chat.conversation_id
    WHERE link.digest = %s AND link.revoked_at IS NULL AND stay.status = ANY(%s) AND stay.departure_date >= %s
"""


@dataclass(frozen=True)
class NewLink:
    id: int
    url: str
    token: str


@dataclass(frozen=True)
class Guest:
    """The holder of a working link."""

    link_id: int
    stay_id: int
    conversation_id: int
    last_seq: int


def chat_is_open(stay: Stay, now: datetime) -> bool:
    """Links work until the guest has checked out, and at the latest until the day of departure ends."""
    return stay.is_live and not stay.erased_at and today(now) <= stay.departure_date


def find_guest(token: str, now: datetime) -> Guest | None:
    with connection.cursor() as cursor:
        cursor.execute(_FIND, [tokens.digest(token), list(LIVE), today(now)])
        row = cursor.fetchone()
    return Guest(*row) if row else None


@transaction.atomic(savepoint=False)
def chat_of(stay: Stay, now: datetime) -> Chat:
    """The stay's chat, started on first use."""
    chats = Chat.objects.select_related("conversation").filter(stay=stay)
    if chat := chats.first():
        return chat
    # Two first links at once must not start two conversations.
    Stay.objects.select_for_update(no_key=True).values("pk").get(pk=stay.pk)
    if chat := chats.first():
        return chat
    conversation = Conversation.objects.create(agent=AGENT_NAME, language=language_for(stay.language), started_at=now)
    return Chat.objects.create(stay=stay, conversation=conversation)


@transaction.atomic
def issue_link(*, stay: Stay, actor: User | None, now: datetime) -> NewLink:
    """Make one more link. Earlier ones keep working, and all open the same conversation."""
    require(actor, ISSUE)
    if not chat_is_open(stay, now):
        raise Conflict(f"The stay {stay.reference} is over, so a link to its chat would not work.", code="stay_over")
    token = tokens.new_token()
    link = chat_of(stay, now).links.create(digest=tokens.digest(token), issued_by=actor, issued_at=now)
    audit.record("guest_link.issued", stay, actor=actor, now=now, link=link.pk)
    # A browser sends the fragment to no server, so the token reaches neither an access log nor a referrer.
    return NewLink(link.pk, f"{settings.PUBLIC_URL}{reverse('guest-chat')}#{token}", token)


@transaction.atomic
def revoke_links(*, stay: Stay, actor: User | None, now: datetime, link_id: int | None = None) -> int:
    """End one of the stay's links, or all of them. Returns how many were still working."""
    require(actor, ISSUE)
    links = GuestLink.objects.filter(chat_id=stay.pk, revoked_at=None)
    count = (links if link_id is None else links.filter(pk=link_id)).update(revoked_at=now)
    if count:
        audit.record("guest_link.revoked", stay, actor=actor, now=now, link=link_id, count=count)
    return count
