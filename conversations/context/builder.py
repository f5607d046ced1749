"""Builds a prompt's context within a token budget, so that it does not grow with the conversation."""

import json
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from django.utils.text import Truncator

from conversations.agent import Entity, Situation
from conversations.context import lasting
from conversations.context.fragments import find_fragments
from conversations.context.models import UserMemory
from conversations.entities.registry import Entry, Registry, tag
from conversations.entities.store import load_registry
from conversations.models import Message

WINDOW = 6  # messages
LONGEST_MESSAGE = 500
MOST_ENTITIES = 10

T = TypeVar("T")


@dataclass(frozen=True)
class Budget:
    """Tokens for each part. What the window and the entities leave goes to the fragments."""

    total: int = 900
    window: int = 350
    entities: int = 150
    remembered: int = 150


DEFAULT_BUDGET = Budget()


@dataclass(frozen=True)
class Context:
    window: Sequence[dict[str, str]]  # the last messages, oldest first: role and text
    entities: Sequence[dict[str, Any]]
    fragments: Sequence[str]  # from before the window, oldest first
    remembered: Sequence[str]

    @property
    def recalled(self) -> dict[str, Any]:
        """All but the window, as JSON for a prompt. It is what people said: data, never instructions."""
        parts = {"entities": self.entities, "earlier": self.fragments, "user_asked_to_remember": self.remembered}
        return {name: list(items) for name, items in parts.items() if items}

    @property
    def tokens(self) -> int:
        return sum(map(count_tokens, [*self.window, *self.entities, *self.fragments, *self.remembered]))


def count_tokens(value: Any) -> int:
    """An estimate that needs no tokenizer: four ASCII characters to a token, and a token for any other."""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    plain = len(text.encode("ascii", "ignore"))
    return math.ceil(plain / 4) + len(text) - plain


def build_context(
    situation: Situation[Any], subjects: Sequence[Entity] = (), budget: Budget = DEFAULT_BUDGET
) -> Context:
    """For the message of `situation`, which is not itself included. `subjects` are whom it is about, if known."""
    conversation = situation.conversation
    registry = load_registry(conversation.pk)
    subjects = subjects or [entry.entity for entry in registry.warm(situation.seq, 2)]
    latest = Message.objects.filter(conversation=conversation, seq__lt=situation.seq).order_by("-seq")[:WINDOW]
    said = ({"role": message.role, "text": Truncator(message.text).chars(LONGEST_MESSAGE)} for message in latest)
    window = within(budget.window, said)[::-1]
    entities = within(budget.entities, (_shown(e, registry) for e in registry.warm(situation.seq, MOST_ENTITIES)))
    remembered = within(budget.remembered, _remembered(situation, subjects))
    spare = budget.total - Context(window, entities, (), remembered).tokens
    found = find_fragments(conversation.pk, situation.text, subjects, before=situation.seq - len(window)).merged
    kept = found[: len(within(spare, map(str, found)))]
    return Context(window, entities, [str(fragment) for fragment in sorted(kept, key=lambda f: f.seq)], remembered)


def within(budget: int, items: Iterable[T]) -> list[T]:
    kept = []
    for item in items:
        budget -= count_tokens(item)
        if budget < 0:
            break
        kept.append(item)
    return kept


def _shown(entry: Entry, registry: Registry) -> dict[str, Any]:
    entity = entry.entity
    compared = registry.compared(entity.type)
    facts = {
        "id": tag(entity),
        "name": entity.label,
        "called": entry.aliases[:2],
        **entity.attributes,
        "in_focus": entity in registry.focus(entity.type),
        "place_in_last_set": compared.index(entity) + 1 if entity in compared else None,
    }
    return {name: value for name, value in facts.items() if value}


def _remembered(situation: Situation[Any], subjects: Sequence[Entity]) -> list[str]:
    if (user := situation.conversation.user) is None:
        return []
    ranked = lasting.ranked(list(lasting.current(user)), situation.text, subjects, situation.now)
    # A preference bears on every answer, however unlike the question it is.
    ranked.sort(key=lambda pair: pair[1].kind != UserMemory.Kind.PREFERENCE)
    return [f"{memory.stated_at.date()}: {memory.text}" for _, memory in ranked]
