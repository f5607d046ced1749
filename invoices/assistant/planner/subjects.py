"""Whom a message is about: each name, description and reference, resolved."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from conversations.agent import Entity
from conversations.entities.references import Form, Reference
from conversations.entities.resolver import Resolution, Resolver
from invoices.assistant.entities import VENDOR
from invoices.assistant.planner.asks import PRONOUNS
from invoices.assistant.planner.descriptions import descriptions_in, is_pointed, may_be_a_name, riddle_in, stranger_in
from invoices.assistant.planner.reading import Reading
from invoices.assistant.planner.trades import fits, is_part_of_name

SETS = (Form.BOTH, Form.ALL)
# These often only colour a surer reference: "that earlier catering one".
VAGUE = (Form.PREVIOUS, Form.DESCRIBED, Form.MENTIONED)


@dataclass
class Subjects:
    taken: list[Resolution] = field(default_factory=list)
    dropped: list[Entity] = field(default_factory=list)  # "not Kestrel"
    categories: list[str] = field(default_factory=list)
    stranger: str = ""  # what looks like a name, and is no vendor's
    foreign: list[int] = field(default_factory=list)  # the places of unknown words that describe no one

    @property
    def unsure(self) -> Resolution | None:
        return next((found for found in self.taken if not found.entities), None)

    def of(self, kind: str) -> list[Entity]:
        return list(dict.fromkeys(e for found in self.taken for e in found.entities if e.type == kind))


class SubjectReader:
    """Takes the surest signs first: names, then descriptions, then "the other one" and its like, then pronouns."""

    def __init__(self, reading: Reading, resolver: Resolver, kinds: Sequence[str]) -> None:
        """`kinds` are the types that a bare reference could mean."""
        self.reading, self.resolver, self.kinds = reading, resolver, kinds
        self.descriptions = list(descriptions_in(reading, resolver.catalog))
        self.pointing = list(self._pointing())
        self.subjects = Subjects()

    def read(self) -> Subjects:
        reading, subjects = self.reading, self.subjects
        for place, name in reading.names.items():
            named = self._named(Reference(Form.NAMED, name.text, place, place + 1), name.vendors)
            self._take(self._neighbour(named))
        for description in self.descriptions:
            self._describe(description)
        for reference in sorted(self.pointing, key=lambda reference: reference.form in VAGUE):
            settled = reference.form in VAGUE and subjects.taken and not reading.has("cue.compare")
            if reference.form not in (*PRONOUNS, *SETS) and not settled:
                self._take(self.resolver.resolve(reference, self.kinds))
        if not (subjects.taken or subjects.categories or reading.has("by_spend")) and (riddle := riddle_in(reading)):
            self.pointing.append(riddle)
            self._take(self.resolver.resolve(riddle, [VENDOR]))
        loose = [r for r in self.pointing if r.form in (*PRONOUNS, *SETS) and not reading.is_negated(r.start)]
        if loose and not subjects.taken and not subjects.categories:
            # "Their" says more than the "it" of "what does it come to", and "both" more than either.
            weightiest = max(loose, key=lambda r: (r.form in SETS, bool(r.words), r.form is Form.THEY))
            self._take(self.resolver.resolve(weightiest, self.kinds))
        subjects.taken.sort(key=lambda resolution: resolution.reference.start)
        described = [*self.descriptions, *(r for r in self.pointing if r.form is Form.DESCRIBED)]
        subjects.foreign = [at for at in reading.unknown if not any(r.start <= at < r.end for r in described)]
        alone, first = not (subjects.taken or subjects.categories), not self.resolver.registry.focus(VENDOR)
        subjects.stranger = stranger_in(reading, subjects.foreign, alone=alone, first=first)
        return subjects

    def _pointing(self) -> Iterator[Reference]:
        for reference in self.reading.references:
            if any(reference.start < found.end and found.start < reference.end for found in self.descriptions):
                continue
            counts_from_name = self.reading.names and self.reading.starts_at(reference.start, "neighbour")
            if self._is_adverb(reference) or counts_from_name:
                continue
            if reference.type in ("", *self.kinds):
                yield reference
            # "The invoice" points at no vendor; but in 那家发票 the noun belongs to what follows.
            elif not self.reading.starts_at(reference.start, "pointer"):
                yield replace(reference, type="")

    def _is_adverb(self, reference: Reference) -> bool:
        """Where something else says who is meant, a bare "first" orders the questions: "Kestrel's terms first"."""
        if reference.form is not Form.ORDINAL or reference.end - reference.start > 1:
            return False
        reading, clause = self.reading, self.reading.clause_at(reference.start)
        opens = reference.start == 0 and reference.place == 0 and any(r.start not in clause for r in reading.references)
        return bool(reading.names or self.descriptions or opens)

    def _neighbour(self, named: Resolution) -> Resolution:
        """In "the one before Kestrel" the name only says where to count from."""
        reference, registry = named.reference, self.resolver.registry
        beside = (m for m in self.reading.all("neighbour") if m.end == reference.start)
        if (mention := next(beside, None)) is None or len(named.entities) != 1:
            return named
        (vendor,) = named.entities
        row = registry.compared(VENDOR) if vendor in registry.compared(VENDOR) else registry.in_order(VENDOR)
        place = row.index(vendor) + (1 if mention.name == "after" else -1) if vendor in row else -1
        reference = replace(reference, form=Form.PREVIOUS, text=f"{mention.name} {reference.text}")
        return Resolution(reference, "by order of mention", row[place : place + 1] if place >= 0 else [], row)

    def _take(self, resolution: Resolution) -> None:
        if resolution.reference.form is not Form.OTHER and self.reading.is_negated(resolution.reference.start):
            self.subjects.dropped += resolution.entities
        else:
            self.subjects.taken.append(resolution)

    def _other_of(self, reference: Reference, *, anywhere: bool) -> Reference | None:
        """The reference as "the other Ashcombe", if it was put so. That uses the word "other" up."""
        others = [r for r in self.pointing if r.form is Form.OTHER and (anywhere or r.end == reference.start)]
        self.pointing = [r for r in self.pointing if r not in others]
        wrong = anywhere and self.reading.is_negated(reference.start) and len(self.reading.names) == 1
        return replace(reference, form=Form.OTHER) if others or wrong else None

    def _named(self, reference: Reference, namesakes: Sequence[Entity]) -> Resolution:
        if len(namesakes) > 1:
            if any(r.form in SETS for r in self.pointing):
                return Resolution(reference, "all of that name", namesakes)
            fitting = [vendor for vendor in namesakes if any(fits(d.words, vendor) for d in self.descriptions)]
            if len(fitting) == 1:
                return Resolution(reference, "the one of that name that fits the description", fitting, tier=2)
        return self.resolver.among(self._other_of(reference, anywhere=len(namesakes) > 1) or reference, namesakes)

    def _describe(self, description: Reference) -> None:
        reading, subjects = self.reading, self.subjects
        fitting = [vendor for vendor in self.resolver.catalog if fits(description.words, vendor)]
        pointed = is_pointed(description, reading)
        named = [vendor for vendor in fitting if is_part_of_name(description.words, vendor)]
        if len(named) == 1 < len(fitting):
            self._take(Resolution(description, "part of its name", named, tier=2))
            return
        links = reading.all("cue.and", "cue.not")
        listed = reading.has("cue.compare") or any(
            0 <= description.start - link.end <= 2 for link in links if link.start
        )
        beside_name = reading.names and not listed and not (pointed and not subjects.taken)
        in_passing = not pointed and not listed and any(r.form is not Form.ONE for r in self.pointing)
        if not fitting and self._is_settled_elsewhere(description):
            return
        if beside_name or in_passing or (reading.names and set(fitting) & set(subjects.of(VENDOR))):
            return
        if not pointed and may_be_a_name(description, reading):
            self._take(Resolution(description, "it may be part of an unknown name", candidates=fitting))
        elif other := self._other_of(description, anywhere=False):
            self._take(replace(self.resolver.among(other, fitting), tier=2))
        elif self._means_category(description, fitting, pointed):
            subjects.categories += [vendor.attributes.get("category", "") for vendor in fitting]
            if listed:
                self._take(Resolution(description, "every vendor of that category", fitting, tier=2))
        else:
            self._take(self.resolver.resolve(description, [VENDOR]))

    def _is_settled_elsewhere(self, description: Reference) -> bool:
        """Whether another clause says who is meant, as in "the audit people are asking, and the other one?"."""
        clause = self.reading.clause_at(description.start)
        sure = (reference.start for reference in self.pointing if reference.form not in (*PRONOUNS, *VAGUE))
        return any(place not in clause for place in (*sure, *self.reading.names)) and not self.reading.has(
            "cue.compare"
        )

    def _means_category(self, description: Reference, fitting: Sequence[Entity], pointed: bool) -> bool:
        """Spend "on laundry" is a category's, where several vendors share it; "the laundry one" is one vendor."""
        if len(fitting) < 2 or not all(fits(description.words, replace(vendor, label="")) for vendor in fitting):
            return False
        if self.reading.has("cue.category", "cue.plural") or (self.reading.has("cue.spent_on") and not pointed):
            return True
        return not pointed and not any(self.resolver.registry.entry(vendor) for vendor in fitting)
