"""Short-term memory: each turn's fragment, and the two channels that find it again."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest
from typing import Any

from django.utils.text import Truncator

from conversations.agent import Entity, Reply, Situation
from conversations.context.likeness import likeness
from conversations.context.models import Fragment
from conversations.entities.registry import tag
from core.profile import hotel_zone

LONGEST_TEXT = 400
LONGEST_ANSWER = 240
MOST_NAMED = 4
SEARCHED = 2000  # the newest fragments; older ones are still found by entity
FAINT = 0.12
# What a person told us is nowhere else, whereas an answer can be looked up again.
TOLD = 0.5
# The attributes that say what an entity is. Others, such as terms or a status, would go stale in a fragment.
TRAITS = ("category", "kind", "items")


def leave_fragment(situation: Situation[Any], reply: Reply) -> None:
    """Store the turn, bound to what it was about. Call it in the reply's transaction."""
    day = situation.now.astimezone(hotel_zone()).date()
    named = ", ".join(_described(entity) for entity in reply.about[:MOST_NAMED])
    Fragment.objects.create(
        conversation=situation.conversation,
        seq=situation.seq,
        text=Truncator(situation.text).chars(LONGEST_TEXT),
        answer=Truncator(reply.text).chars(LONGEST_ANSWER),
        setting=f"{day}, {named}" if named else str(day),
        entities=[tag(entity) for entity in reply.about],
    )


def _described(entity: Entity) -> str:
    traits = (str(entity.attributes.get(name, "")) for name in TRAITS)
    return " ".join(filter(None, [entity.type, entity.label or entity.key, *traits]))


@dataclass(frozen=True)
class Channels:
    """Earlier fragments, best first."""

    by_entity: Sequence[Fragment]
    by_meaning: Sequence[Fragment]

    @property
    def merged(self) -> list[Fragment]:
        """What both channels rank well comes first; then they take turns."""
        agreed = [fragment for fragment in self.by_meaning[:MOST_NAMED] if fragment in self.by_entity]
        turns = chain.from_iterable(zip_longest(self.by_meaning, self.by_entity))
        return list(dict.fromkeys([*agreed, *filter(None, turns)]))


def find_fragments(conversation_id: int, query: str, entities: Sequence[Entity], *, before: int) -> Channels:
    """By entity: bound to one of these. By meaning: like the query, whoever it is about. The most alike come first."""
    earlier = Fragment.objects.filter(conversation=conversation_id, seq__lt=before).order_by("-seq")
    tags = {tag(entity) for entity in entities}
    rows = list(earlier[:SEARCHED])
    if len(rows) == SEARCHED and tags:
        rows += earlier.filter(seq__lt=rows[-1].seq, entities__overlap=list(tags))[: SEARCHED // 4]
    # A question that was asked again and got the same answer needs only its latest fragment.
    rows = list({(row.text, row.answer, *row.entities): row for row in reversed(rows)}.values())[::-1]
    scores = dict(zip(rows, likeness(query, rows), strict=True))
    ranked = sorted(rows, key=lambda row: (scores[row], row.seq), reverse=True)
    bound = [row for row in ranked if tags.intersection(row.entities)]
    return Channels(
        by_entity=sorted(bound, key=lambda row: -scores[row] - TOLD * (not row.answer)),
        by_meaning=[row for row in ranked if scores[row] >= FAINT],
    )
