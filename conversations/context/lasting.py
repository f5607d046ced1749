"""Long-term memory: a user's nicknames, preferences and stated facts, across their conversations."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet

from conversations.agent import Entity
from conversations.context.likeness import likeness
from conversations.context.models import UserMemory
from conversations.entities.registry import tag
from core import audit
from core.errors import Missing, Refusal
from core.models import User

MOST_KEPT = 500
HALF_LIFE = timedelta(days=180)
FLOOR = 0.25  # what is left of the oldest memory's score: age demotes it, and never hides it
BOUND = 0.3  # for being about an entity of the question


def current(user: User) -> QuerySet[UserMemory]:
    return UserMemory.objects.filter(user=user, superseded_at=None).order_by("-stated_at", "-id")


@transaction.atomic
def remember(
    *, user: User, kind: str, subject: str, text: str, value: str = "", about: Sequence[Entity] = (), now: datetime
) -> tuple[UserMemory, UserMemory | None]:
    """Store a statement. Returns it, and the one on the same subject that it supersedes."""
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    subject = subject[:200]
    older = current(user).filter(kind=kind, subject=subject).first()
    if older:
        older.superseded_at = now
        older.save(update_fields=["superseded_at"])
    elif current(user).count() >= MOST_KEPT:
        raise Refusal(f"The assistant keeps {MOST_KEPT} things for each person. Forget some first.", code="memory_full")
    memory = UserMemory.objects.create(
        user=user, kind=kind, subject=subject, text=text, value=value, entities=list(map(tag, about)), stated_at=now
    )
    audit.record("user_memory.stated", memory, actor=user, now=now, kind=kind)
    return memory, older


@transaction.atomic
def forget(*, user: User, memory_id: int, now: datetime) -> UserMemory:
    """Delete one of the user's memories, and its earlier versions."""
    memory = UserMemory.objects.filter(user=user, pk=memory_id).first()
    if memory is None:
        raise Missing("You have no such memory.")
    audit.record("user_memory.forgotten", memory, actor=user, now=now, kind=memory.kind)
    UserMemory.objects.filter(user=user, kind=memory.kind, subject=memory.subject).delete()
    return memory


def ranked(
    memories: Sequence[UserMemory], query: str, entities: Sequence[Entity], now: datetime
) -> list[tuple[float, UserMemory]]:
    """Best first, by likeness to the query and by entity. A score fades with age."""
    tags = set(map(tag, entities))

    def score(memory: UserMemory, alike: float) -> float:
        fresh = 0.5 ** (max(now - memory.stated_at, timedelta()) / HALF_LIFE)
        return (alike + BOUND * bool(tags.intersection(memory.entities))) * (FLOOR + (1 - FLOOR) * fresh)

    scored = zip(map(score, memories, likeness(query, memories)), memories, strict=True)
    return sorted(scored, key=lambda pair: (pair[0], pair[1].stated_at), reverse=True)
