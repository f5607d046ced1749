"""Settles what a reference means, in three tiers: rules; type and attribute; a model's choice among the candidates."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from conversations.agent import Entity
from conversations.entities.references import Form, Reference
from conversations.entities.registry import Registry, tag
from core.words import search_words

MOST_CANDIDATES = 6

Chooser = Callable[[Reference, Sequence[Entity]], Entity | None]
Fits = Callable[[str, Entity], bool]


@dataclass(frozen=True)
class Resolution:
    """With no `entities` it is unsure, and the agent asks, offering the `candidates`."""

    reference: Reference
    reason: str
    entities: Sequence[Entity] = ()
    candidates: Sequence[Entity] = ()
    tier: int = 1

    def __str__(self) -> str:
        if not self.entities:
            return f"“{self.reference.text}” is unclear: {self.reason}."
        taken = ", ".join(entity.label or entity.key for entity in self.entities)
        return f"“{self.reference.text}” is {taken} (tier {self.tier}): {self.reason}."

    @property
    def facts(self) -> dict[str, Any]:
        return {
            "reference": self.reference.text,
            "tier": self.tier if self.entities else None,
            "reason": self.reason,
            "entities": [tag(entity) for entity in self.entities],
            "candidates": [tag(entity) for entity in self.candidates],
        }


def shares_a_word(words: str, entity: Entity) -> bool:
    described = " ".join(map(str, [entity.label, *entity.attributes.values()]))
    return not set(search_words(words)).isdisjoint(search_words(described))


@dataclass(frozen=True)
class Resolver:
    """`catalog` holds what a description may mean although it was never spoken of. `choose` is the model."""

    registry: Registry
    catalog: Sequence[Entity] = ()
    fits: Fits = shares_a_word
    choose: Chooser | None = None

    def resolve(self, reference: Reference, kinds: Sequence[str]) -> Resolution:
        """`kinds` are the types that the question could be about, if the reference does not say."""
        kind = reference.type or self._likeliest(reference, kinds)
        found = self._described(reference, kind) if reference.words else None
        if found is None or (reference.form is not Form.DESCRIBED and not found.entities):
            found = self._by_rule(reference, kind)
            if reference.type and len(kinds) > 1 and kind != self._likeliest(reference, kinds):
                found = replace(found, tier=2, reason=f"{found.reason}, of that type")
        return self._with_model(found)

    def among(self, reference: Reference, namesakes: Sequence[Entity]) -> Resolution:
        """Settle a name that one or several entities answer to."""
        if len(namesakes) == 1:
            return Resolution(reference, "named", namesakes)
        if reference.form is Form.OTHER:
            focus = self.registry.focus(namesakes[0].type)
            return _only(reference, [e for e in namesakes if e not in focus], "the namesake that is not in focus")
        spoken_of = [entity for entity in namesakes if self.registry.entry(entity)]
        if len(spoken_of) == 1:
            return Resolution(reference, "the only one of that name that was spoken of", spoken_of)
        return self._with_model(Resolution(reference, "several have that name", candidates=namesakes))

    def _likeliest(self, reference: Reference, kinds: Sequence[str]) -> str:
        """The type in focus; of two, a pronoun takes the one with a single member, an ordinal the one with several."""
        registry = self.registry
        if reference.form in (Form.ONE, Form.THEY, Form.PREVIOUS):
            return max(kinds, key=lambda kind: (registry.focus_seq(kind), len(registry.focus(kind)) == 1))
        return max(kinds, key=lambda kind: (registry.compared_seq(kind), registry.focus_seq(kind)))

    def _by_rule(self, reference: Reference, kind: str) -> Resolution:
        history = self.registry.history(kind)
        if not history:
            return Resolution(reference, "nothing of the kind has been spoken of")
        focus, form = history[0], reference.form
        if form is Form.THEY or (form is Form.ONE and len(focus) == 1):
            return Resolution(reference, "in focus", focus)
        if form is Form.ONE:
            return Resolution(reference, "several are in focus", candidates=focus)
        if form is Form.PREVIOUS and len(history) == 1 and len(focus) == 2:
            return Resolution(reference, "the earlier of the only pair", focus[:1])
        if form is Form.PREVIOUS:
            return _only(reference, history[1] if len(history) > 1 else focus, "in focus before the present one")
        if form is Form.MENTIONED:
            return _at(reference, self.registry.in_order(kind), "in order of mention")
        if form in (Form.ORDINAL, Form.TWO):
            return _at(reference, self.registry.compared(kind) or self.registry.in_order(kind), "in the last set")
        members = self._last_set(kind, focus)
        if form in (Form.OTHER, Form.OTHERS):
            return self._other(reference, members, focus)
        if form is Form.BOTH and len(members) > 2:
            members = self.registry.since_compared(kind)[-2:] if len(focus) == 1 else members
            members = members if len(members) == 2 else self._last_set(kind, focus)
        if len(members) < 2 or (form is Form.BOTH and len(members) != 2):
            return Resolution(reference, "no such set was spoken of", candidates=members)
        return Resolution(reference, "the last set", members)

    def _last_set(self, kind: str, focus: Sequence[Entity]) -> list[Entity]:
        """The compared set while the talk stays within it; else those spoken of one by one since."""
        compared, since = self.registry.compared(kind), self.registry.since_compared(kind)
        if all(entity in compared for entity in focus):
            return compared
        return since if len(since) > 1 else [*compared, *since]

    def _other(self, reference: Reference, members: Sequence[Entity], focus: Sequence[Entity]) -> Resolution:
        rest = [entity for entity in members if entity not in focus]
        if not rest:
            return Resolution(reference, "there is no pair with just one in focus", candidates=members[1:] and members)
        if reference.form is Form.OTHERS:
            return Resolution(reference, "the rest of the last set", rest)
        passed_over = [entity for entity in rest if entity not in self.registry.since_compared(entity.type)]
        if len(rest) > 1 and len(passed_over) == 1:
            return Resolution(reference, "the one of the last set that has not been asked about", passed_over)
        return _only(reference, rest, "the member of the last pair that is not in focus")

    def _described(self, reference: Reference, kind: str) -> Resolution:
        history = self.registry.history(kind)
        spoken_of = [entity for group in history for entity in group]
        pools = (
            (self._last_set(kind, history[0]) if history else [], "in the last set"),
            (spoken_of, "among those spoken of"),
            ([entity for entity in self.catalog if entity.type == kind], "in the records"),
        )
        for pool, where in pools:
            if fitting := [entity for entity in pool if self.fits(reference.words, entity)]:
                return replace(_only(reference, fitting, f"the only {kind} {where} that fits"), tier=2)
        return Resolution(reference, "nothing fits that description", candidates=spoken_of[:MOST_CANDIDATES])

    def _with_model(self, found: Resolution) -> Resolution:
        several = found.reference.form in (Form.BOTH, Form.ALL, Form.OTHERS)
        if found.entities or several or not found.candidates or self.choose is None:
            return found
        chosen = self.choose(found.reference, found.candidates)
        if chosen is None or chosen not in found.candidates:
            return replace(found, reason=f"{found.reason}, and the model was not sure")
        return replace(found, entities=[chosen], tier=3, reason=f"{found.reason}, so the model chose")


def _only(reference: Reference, entities: Sequence[Entity], reason: str) -> Resolution:
    if len(entities) == 1:
        return Resolution(reference, reason, entities)
    return Resolution(reference, f"{len(entities)} could be meant", candidates=entities[:MOST_CANDIDATES])


def _at(reference: Reference, entities: Sequence[Entity], where: str) -> Resolution:
    if not -len(entities) <= reference.place < len(entities):
        return Resolution(reference, f"there are only {len(entities)} {where}", candidates=entities)
    if reference.form is Form.TWO:
        return Resolution(reference, f"their places {where}", entities[-2:] if reference.place else entities[:2])
    return Resolution(reference, f"its place {where}", [entities[reference.place]])
