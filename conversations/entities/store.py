"""Keeps each conversation's registry in PostgreSQL."""

from collections.abc import Mapping, Sequence
from dataclasses import fields

from conversations.agent import Entity
from conversations.entities.models import RegistryEntry
from conversations.entities.registry import Entry, Registry, tag

MOST_ALIASES = 8
_COUNTED = [field.name for field in fields(Entry) if field.name != "entity"]


def load_registry(conversation_id: int) -> Registry:
    rows = RegistryEntry.objects.filter(conversation=conversation_id).values_list(
        "type", "key", "label", "url", "attributes", *_COUNTED
    )
    return Registry(Entry(Entity(*row[:5]), *row[5:]) for row in rows)


def note_entities(
    conversation_id: int,
    seq: int,
    about: Sequence[Entity],
    *,
    registry: Registry | None = None,
    called: Mapping[str, str] | None = None,
) -> None:
    """Record what a reply was about, in its transaction. `called` has the words that were used for each tag.

    Pass the registry if the turn has loaded it. A reply about nothing costs no query, and leaves the focus alone.
    """
    if not about:
        return
    entries = (registry or load_registry(conversation_id)).note(seq, about)
    for entry in entries:
        if alias := (called or {}).get(tag(entry.entity)):
            entry.aliases = list(dict.fromkeys([alias, *entry.aliases]))[:MOST_ALIASES]
    RegistryEntry.objects.bulk_create(
        [
            RegistryEntry(
                conversation_id=conversation_id,
                **vars(entry.entity),
                **{name: getattr(entry, name) for name in _COUNTED},
            )
            for entry in entries
        ],
        update_conflicts=True,
        unique_fields=["conversation", "type", "key"],
        update_fields=["label", "url", "attributes", *_COUNTED],
    )
