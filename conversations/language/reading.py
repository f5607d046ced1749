"""The pipeline: tokenise, mend typos, find concepts and times, and split into clauses."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Any

from conversations.language.clauses import Clause, Reading, Span
from conversations.language.clock import clock_words, find_times
from conversations.language.detect import written_in
from conversations.language.lexicon import Mention, lexicon
from conversations.language.numbers import symbols
from conversations.language.packs import DEFAULT_LANGUAGE, languages, pack
from conversations.language.spelling import respell
from conversations.language.text import PAUSES, STOPS, fold, is_unspaced, tokenize

LONGEST_READING = 600  # tokens
JOINTS = ("and", "but", "joint")
LEADING_VERBS = ("ask", "decline", "cancel", "only")


@dataclass(frozen=True)
class Domain:
    """The vocabulary files to read with, and which of their concepts are things, or are said of things."""

    files: tuple[str, ...]
    subjects: tuple[str, ...]
    predicates: tuple[str, ...]
    keeps: frozenset[tuple[str, str]] = frozenset()  # see `Lexicon.find`


def read(text: str, language: str, domain: Domain) -> Reading:
    """Read in whichever language explains most of the words: people answer "yes" in any conversation."""
    expected = language if language in languages() else DEFAULT_LANGUAGE
    rivals = sorted(written_in(text) or [expected], key=lambda rival: rival != expected)
    best = read_as(text, rivals[0], domain)
    for rival in rivals[1:]:
        if best.unknown:
            best = min(best, read_as(text, rival, domain), key=lambda one: one.unknown + len(one.respelled) / 2)
    return best


@lru_cache(maxsize=64)
def read_as(text: str, language: str, domain: Domain) -> Reading:
    phrases = lexicon(language, "words", *domain.files)
    typed = tokenize(text)[:LONGEST_READING]
    known = clock_words(language)
    tokens = [token if token in known else respell(token, language, phrases.vocabulary) for token in typed]
    times = find_times(tokens, language)
    in_times = {place for one in times if getattr(one, "certainty", True) for place in range(one.start, one.end)}
    mentions = [
        one
        for one in _unsilenced(phrases.find(tokens, domain.keeps))
        if one.is_a("until", "more") or not in_times.issuperset(one.places)
    ]
    numbers = [one for one in symbols(tokens, language) if one.number is not None and one.start not in in_times]
    explained = {place for mention in mentions if not mention.is_a("plain") for place in mention.places}
    explained.update(place for one in (*times, *numbers) for place in range(one.start, one.end))
    strangers = {
        at: 0.5 if is_unspaced(token) else 1
        for at, token in enumerate(tokens)
        if token.isalpha() and at not in explained and token not in known
    }

    offsets = _offsets(text, typed)
    mentions = sorted([*mentions, *_names(text, tokens, offsets, strangers)], key=lambda mention: mention.places)

    def contents(start: int, end: int) -> dict[str, Any]:
        def inside(spans: Sequence[Span]) -> list[Span]:
            return [span for span in spans if start <= span.start < end]

        spans = {"mentions": inside(mentions), "times": inside(times), "numbers": inside(numbers)}
        unknown = {at: weight for at, weight in strangers.items() if start <= at < end}
        asks = "?" in tokens[start:end] or any(start <= one.start < end for one in mentions if one.is_a("whether"))
        return {"start": start, "end": end, "strangers": unknown, "is_question": asks, **spans}

    cuts = _cuts(tokens, mentions, times, domain, verb_last=pack(language, "language").get("verb_last", False))
    clauses = [
        Clause(
            **contents(start, end),
            text=text[offsets[start] : offsets[end]].strip(),
            sentence=sum(token in STOPS for token in tokens[:start]),
        )
        for start, end in pairwise(cuts)
    ]
    respelled = {at for at, token in enumerate(tokens) if token != typed[at]}
    return Reading(**contents(0, len(tokens)), language=language, tokens=tokens, respelled=respelled, clauses=clauses)


def _unsilenced(mentions: list[Mention]) -> list[Mention]:
    """A `plain` phrase also outranks whatever shares a word with it, though it may still name a topic."""
    plain = {place for mention in mentions if mention.is_a("plain") for place in mention.places}
    return [mention for mention in mentions if plain.isdisjoint(mention.places) or mention.is_a("plain", "topic")]


def _names(text: str, tokens: list[str], offsets: list[int], strangers: Collection[int]) -> Iterator[Mention]:
    """Unknown words with a capital letter that the start of a sentence does not explain."""
    for at in strangers:
        if at and tokens[at - 1] not in PAUSES and text[offsets[at] : offsets[at] + 2].istitle():
            yield Mention("name", (at,))


def _cuts(
    tokens: list[str], mentions: list[Mention], times: Sequence[Span], domain: Domain, *, verb_last: bool
) -> list[int]:
    whole = {place for span in (*mentions, *times) for place in range(span.start + 1, span.end)}
    cuts = {at + 1 for at, token in enumerate(tokens[:-1]) if token in PAUSES - {":"} and tokens[at + 1] not in PAUSES}
    cuts |= {mention.start for mention in mentions if mention.is_a(*JOINTS)}
    cuts = (cuts - whole) | {0, len(tokens)}
    for start, end in pairwise(sorted(cuts)):
        cuts |= set(_run_ons([one for one in mentions if start <= one.start < end], domain, verb_last)) - whole
    return sorted(cuts)


def _run_ons(mentions: list[Mention], domain: Domain, verb_last: bool) -> Iterator[int]:
    """Where a second statement begins with no punctuation before it: "the tv is dead can you bring soap"."""

    def complete(part: list[Mention]) -> bool:
        return all(any(one.is_a(*kinds) for one in part) for kinds in (domain.subjects, domain.predicates))

    words = [mention for mention in mentions if mention.is_a(*domain.subjects, *domain.predicates)]
    first = 0
    for at, word in enumerate(words):
        same_role = word.is_a(*domain.subjects) == words[first].is_a(*domain.subjects)
        opens = word.is_a(*domain.subjects, "only") if verb_last else same_role or word.is_a(*LEADING_VERBS)
        if opens and word.start >= words[at - 1].end and complete(words[first:at]) and complete(words[at:]):
            first = at
            yield word.start


def _offsets(text: str, tokens: list[str]) -> list[int]:
    """Where each token begins in the text as it was typed. Folding keeps letters and digits in their order."""
    letters = [at for at, character in enumerate(text) for part in fold(character) if part.isalnum()]
    counts = accumulate((sum(map(str.isalnum, token)) for token in tokens), initial=0)
    return [letters[count] if count < len(letters) else len(text) for count in counts]
