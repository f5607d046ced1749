"""Finds vendors in a sentence by name, alias, code or nickname, allowing for short forms and slips."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from conversations.agent import Entity
from conversations.entities.references import spell
from conversations.language.lexicon import Vocabulary
from conversations.language.text import script_of, words

NAME = "§"
LONGEST_NAME = 24
# How a spelling names its vendor. Where several fit the same words, the surest kind wins.
NICKNAME, WHOLE, SHORTENED, CODE = range(4)

Spelling = tuple[str, ...]


@dataclass(frozen=True)
class Name:
    text: str
    vendors: Sequence[Entity]
    is_nickname: bool = False


@lru_cache(maxsize=20_000)
def _spelling(name: str) -> Spelling:
    return tuple(words(name.replace("'s", " s").replace("’s", " s")))


class Names:
    def __init__(self, vendors: Sequence[tuple[Entity, Sequence[str]]], nicknames: Mapping[str, Entity]) -> None:
        """`vendors` come with their aliases."""
        self.typed = [*nicknames, *(name for vendor, aliases in vendors for name in (vendor.label, *aliases))]
        self.index: dict[Spelling, dict[int, list[Entity]]] = {}
        for nickname, vendor in nicknames.items():
            self._add(_spelling(nickname), NICKNAME, vendor)
        for vendor, aliases in vendors:
            self._add(_spelling(vendor.key), CODE, vendor)
            for spelling in map(_spelling, (vendor.label, *aliases)):
                self._add(spelling, WHOLE, vendor)
                shortest = 2 if spelling and script_of(spelling[0]) == "CJK" else 1
                for size in range(shortest, len(spelling)):
                    self._add(spelling[:size], SHORTENED, vendor)
        self.openers = sorted({key[0] for key, kinds in self.index.items() if set(kinds) != {CODE}})
        self.starts = {key[0] for key in self.index}

    def shield(self, text: str) -> str:
        """The text with full names blanked, so that "May Day Linen" holds no month and "Studio 247" no number."""
        lowered = text.lower()
        for name in self.typed:
            if len(_spelling(name)) > 1 and name.lower() in lowered:
                text = re.sub(re.escape(name), lambda match: "\0" * len(match[0]), text, flags=re.I)
        return text

    def is_whole(self, text: str) -> bool:
        """Whether this is exactly some vendor's name, alias or code."""
        return not self.index.get(_spelling(text), {}).keys().isdisjoint((NICKNAME, WHOLE, CODE))

    def mask(self, tokens: Sequence[str], known: Vocabulary, capitals: Container[str]) -> tuple[list[str], list[Name]]:
        """The tokens with NAME in place of each name, and the names.

        A `known` word is no short name or code, unless it was typed as one of the `capitals`.
        """
        masked, found, at = [], [], 0
        while at < len(tokens):
            readings = [
                (end, -kind, vendors)
                for end, spelling in self._spellings(tokens, at, known)
                for kind, vendors in self.index[spelling].items()
                if kind <= WHOLE or spelling[0] in capitals or not all(word in known for word in spelling)
            ]
            if not readings:
                masked.append(tokens[at])
                at += 1
                continue
            end, kind, vendors = max(readings, key=lambda reading: reading[:2])
            masked.append(NAME)
            found.append(Name(spell(tokens[at:end]), vendors, -kind == NICKNAME))
            at = end
        return masked, found

    def _add(self, spelling: Spelling, kind: int, vendor: Entity) -> None:
        if spelling and vendor not in (vendors := self.index.setdefault(spelling, {}).setdefault(kind, [])):
            vendors.append(vendor)

    def _spellings(self, tokens: Sequence[str], at: int, known: Vocabulary) -> Iterator[tuple[int, Spelling]]:
        """Each indexed spelling that starts here, and where it ends."""
        for opener, after in self._openings(tokens, at, known):
            spelling: Spelling = (opener,)
            if spelling in self.index:
                yield after, spelling
            for end in range(after, min(after + LONGEST_NAME, len(tokens))):
                if tokens[end] in "&." or (tokens[end] == "and" and (*spelling, "and") not in self.index):
                    continue
                spelling = self._continued(spelling, tokens[end], known)
                if spelling in self.index:
                    yield end + 1, spelling

    def _openings(self, tokens: Sequence[str], at: int, known: Vocabulary) -> Iterator[tuple[str, int]]:
        token = tokens[at]
        if token in self.starts:
            yield token, at + 1
        elif (joined := "".join(tokens[at : at + 2])) in self.starts:
            yield joined, at + 2
        elif len(token) >= 4 and token.isalpha() and token not in known:
            slips = 2 if len(token) >= 8 else 1 if len(token) >= 5 else 0
            near = process.extract(token, self.openers, scorer=OSA.distance, score_cutoff=slips)
            guesses = [word for word, *_ in near if word[0] == token[0]]
            guesses = guesses or [word for word in self.openers if len(token) >= 5 and word.startswith(token)]
            if len(guesses) == 1:
                yield guesses[0], at + 1

    def _continued(self, spelling: Spelling, token: str, known: Vocabulary) -> Spelling:
        forms = [token, f"{token}s", token.removesuffix("s")]
        if len(token) >= 4 and token not in known and spelling in self.index:
            sequels = (key[-1] for key in self.index if key[:-1] == spelling)
            forms += [word for word in sequels if OSA.distance(word, token) <= 1]
        return next(((*spelling, form) for form in forms if (*spelling, form) in self.index), (*spelling, token))
