"""The entities of one conversation. Pure; time is the number of a message."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from conversations.agent import Entity

HALF_LIFE = 12  # messages
COLD = 0.1


@dataclass
class Entry:
    entity: Entity
    position: int  # in order of first mention
    first_seq: int
    last_seq: int = 0
    mentions: int = 0
    heat: float = 0.0  # as it was at last_seq
    aliases: list[str] = field(default_factory=list)
    # When it was last one of several, and its place among them.
    set_seq: int = 0
    set_place: int = 0

    def heat_at(self, seq: int) -> float:
        return self.heat * 0.5 ** (max(seq - self.last_seq, 0) / HALF_LIFE)


def tag(entity: Entity) -> str:
    return f"{entity.type}:{entity.key}"


class Registry:
    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.entries = {tag(entry.entity): entry for entry in entries}

    def note(self, seq: int, entities: Sequence[Entity]) -> list[Entry]:
        """Put these in focus. Several of one type also become that type's compared set, in this order."""
        touched = []
        for entity in {tag(entity): entity for entity in entities}.values():
            position = 1 + max((entry.position for entry in self.entries.values()), default=0)
            entry = self.entries.setdefault(tag(entity), Entry(entity, position, seq))
            entry.entity, entry.heat = entity, entry.heat_at(seq) + 1
            entry.last_seq, entry.mentions = seq, entry.mentions + 1
            touched.append(entry)
        for kind in {entry.entity.type for entry in touched}:
            if len(members := [entry for entry in touched if entry.entity.type == kind]) > 1:
                for place, entry in enumerate(members):
                    entry.set_seq, entry.set_place = seq, place
        return touched

    def entry(self, entity: Entity) -> Entry | None:
        return self.entries.get(tag(entity))

    def in_order(self, kind: str) -> list[Entity]:
        """By first mention."""
        return [entry.entity for entry in sorted(self._of(kind), key=lambda entry: entry.position)]

    def history(self, kind: str) -> list[list[Entity]]:
        """The focus, then what was in focus before it, and so on. Each entity appears once."""
        recent = sorted(self._of(kind), key=lambda entry: (-entry.last_seq, entry.set_place))
        return [[entry.entity for entry in run] for _, run in groupby(recent, key=lambda entry: entry.last_seq)]

    def focus(self, kind: str) -> list[Entity]:
        return next(iter(self.history(kind)), [])

    def focus_seq(self, kind: str) -> int:
        return max((entry.last_seq for entry in self._of(kind)), default=0)

    def compared(self, kind: str) -> list[Entity]:
        """The last set of several, in the order they were given."""
        seq = self.compared_seq(kind)
        members = (entry for entry in self._of(kind) if seq and entry.set_seq == seq)
        return [entry.entity for entry in sorted(members, key=lambda entry: entry.set_place)]

    def compared_seq(self, kind: str) -> int:
        return max((entry.set_seq for entry in self._of(kind)), default=0)

    def since_compared(self, kind: str) -> list[Entity]:
        """Those spoken of after the last set was, the earliest first."""
        seq = self.compared_seq(kind)
        later = sorted((entry for entry in self._of(kind) if entry.last_seq > seq), key=lambda entry: entry.last_seq)
        return [entry.entity for entry in later]

    def warm(self, seq: int, limit: int) -> list[Entry]:
        """What a prompt should know of: each type's focus and compared set, then the hottest. The cold fade out."""
        kinds = sorted({entry.entity.type for entry in self.entries.values()}, key=lambda kind: len(self.focus(kind)))
        kept = [tag(entity) for kind in kinds for entity in (*self.focus(kind), *self.compared(kind))]
        hot = sorted(self.entries, key=lambda name: -self.entries[name].heat_at(seq))
        names = dict.fromkeys([*kept, *(name for name in hot if self.entries[name].heat_at(seq) >= COLD)])
        return [self.entries[name] for name in names][:limit]

    def _of(self, kind: str) -> list[Entry]:
        return [entry for entry in self.entries.values() if entry.entity.type == kind]
