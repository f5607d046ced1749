"""Finds concepts in tokens, from lists of phrases.

A phrase is a row of slots. `a|b` is either, `a_b` is two words as one choice, `a?` is optional, `stem*` and
`*ending` match part of a word, `#` is a number in digits, `..` skips a few words, and `^` and `$` are the edges of a
clause. A match that lies inside a longer one is dropped, which is how "fire exit" silences "fire".
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from conversations.language.packs import listed, pack
from conversations.language.text import PAUSES, is_unspaced, tokenize

LONGEST_SKIP = 4
SHORT_STEM = 4

Choice = tuple[str, ...]
Slot = tuple[Choice, ...]
SKIP: Slot = (("..",),)


@dataclass(frozen=True, slots=True)
class Mention:
    """A concept, and the positions of the tokens that name it."""

    concept: str
    places: tuple[int, ...]

    @property
    def start(self) -> int:
        return self.places[0]

    @property
    def end(self) -> int:
        return self.places[-1] + 1

    @property
    def name(self) -> str:
        """The last part of a dotted concept: "towel" for "item.towel"."""
        return self.concept.rpartition(".")[2]

    @property
    def kind(self) -> str:
        """The first part: "item" for "item.towel"."""
        return self.concept.partition(".")[0]

    def is_a(self, *kinds: str) -> bool:
        return self.concept in kinds or self.kind in kinds


class Vocabulary:
    """A set of words, some of them given as stems or endings."""

    def __init__(self) -> None:
        self.whole: set[str] = set()
        self.stems: set[str] = set()
        self.endings: set[str] = set()

    def add(self, word: str) -> None:
        (self.endings if word[0] == "*" else self.stems if word[-1] == "*" else self.whole).add(word)

    def entries_for(self, token: str) -> list[str]:
        """The words and stems that the token is a form of."""
        stems = [stem for size in range(1, len(token) + 1) if (stem := token[:size] + "*") in self.stems]
        return [token, *stems] if token in self.whole else stems

    def __contains__(self, token: str) -> bool:
        """A short stem fits too many words to say that a word is known."""
        return any(entry == token or len(entry.removesuffix("*")) > SHORT_STEM for entry in self.entries_for(token))


class Lexicon:
    def __init__(self, phrases: Sequence[tuple[str, str]]) -> None:
        self.vocabulary = Vocabulary()
        self._openers = Vocabulary()
        self._by_opener: dict[str, list[tuple[str, tuple[Slot, ...], bool]]] = {}
        for concept, phrase in phrases:
            self._add(concept, phrase)

    def _add(self, concept: str, phrase: str) -> None:
        slots = tuple(_slot(part) for part in phrase.removeprefix("^").split())
        for slot in slots:
            for choice in slot:
                for word in choice:
                    self.vocabulary.add(word)
        for slot in slots:
            for opener in {choice[0] for choice in slot if choice}:
                self._openers.add(opener)
                self._by_opener.setdefault(opener, []).append((concept, slots, phrase[0] == "^"))
            if () not in slot:
                break

    def find(self, tokens: Sequence[str]) -> list[Mention]:
        """Every mention that no longer one covers, in the order of the text."""
        found: dict[Mention, None] = {}
        for start, token in enumerate(tokens):
            openers = self._openers.entries_for(token) + [end for end in self._openers.endings if _fits(end, token)]
            for opener in [*openers, "#"] if token[0].isdigit() else openers:
                for concept, slots, opens_clause in self._by_opener.get(opener, ()):
                    if not opens_clause or start == 0 or tokens[start - 1] in PAUSES:
                        found |= {Mention(concept, places): None for places in _matches(slots, tokens, start)}
        kept = _uncovered(found)
        if lost := _tangled(kept, tokens):
            # What a losing word covered is read after all.
            kept = _uncovered(found.keys() - lost)
            lost = _tangled(kept, tokens)
        return [mention for mention in kept if mention not in lost]


def _uncovered(mentions: Collection[Mention]) -> list[Mention]:
    covering: dict[int, list[Mention]] = {}
    for mention in mentions:
        for place in mention.places:
            covering.setdefault(place, []).append(mention)
    kept = []
    for inner in mentions:
        if not any(set(inner.places) < set(outer.places) for outer in covering[inner.start]):
            kept.append(inner)
    return sorted(kept, key=lambda mention: (mention.places, mention.concept))


def _tangled(mentions: list[Mention], tokens: Sequence[str]) -> set[Mention]:
    """Without spaces, two words may claim one character. The first keeps it, unless the second is longer."""
    solid = [one for one in mentions if one.end - one.start == len(one.places) > 1 and is_unspaced(tokens[one.start])]
    lost: set[Mention] = set()
    for at, first in enumerate(solid):
        if first not in lost:
            crossing = (one for one in solid[at + 1 :] if first.start < one.start < first.end < one.end)
            lost.update(one for one in crossing if len(one.places) <= len(first.places))
    return lost


@cache
def lexicon(language: str, *names: str) -> Lexicon:
    """The phrases of these files in a language's folder, and of the language that it borrows from."""
    lender = pack(language, "language").get("borrows")
    tables = [listed(pack(code, name)) for code in filter(None, (language, lender)) for name in names]
    return Lexicon([(concept, phrase) for table in tables for concept, phrases in table.items() for phrase in phrases])


@cache
def _slot(part: str) -> Slot:
    if part == "..":
        return SKIP
    choices = tuple(_choice(choice) for choice in part.removesuffix("?").split("|"))
    return (*choices, ()) if part.endswith("?") else choices


def _choice(text: str) -> Choice:
    pieces: list[str] = []
    for word in text.split("_"):
        tokens = tokenize(word.strip("*"))
        tokens[0] = "*" * word.startswith("*") + tokens[0]
        tokens[-1] += "*" * word.endswith("*")
        pieces += tokens
    return tuple(pieces)


def _fits(word: str, token: str) -> bool:
    if word[0] == "*":
        return word[1:-1] in token[1:] if word[-1] == "*" else token[1:].endswith(word[1:])
    if word[-1] == "*":
        return token.startswith(word[:-1])
    return token[0].isdigit() if word == "#" else word == token


def _matches(slots: tuple[Slot, ...], tokens: Sequence[str], at: int) -> Iterator[tuple[int, ...]]:
    if not slots:
        yield ()
    elif slots[0] is SKIP:
        for resume in range(at, min(at + LONGEST_SKIP + 1, len(tokens))):
            yield from _matches(slots[1:], tokens, resume)
            if tokens[resume] in PAUSES:
                break
    else:
        for choice in slots[0]:
            end = at + len(choice)
            if choice == ("$",):
                if at == len(tokens) or tokens[at] in PAUSES:
                    yield ()
            elif end <= len(tokens) and all(map(_fits, choice, tokens[at:end])):
                yield from ((*range(at, end), *rest) for rest in _matches(slots[1:], tokens, end))
