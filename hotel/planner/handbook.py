"""Finds the handbook entry that answers a question. No answer is better than a wrong one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol, TypeVar

from conversations.language.clauses import Reading
from conversations.language.lexicon import lexicon
from conversations.language.packs import DEFAULT_LANGUAGE, languages
from conversations.language.similarity import Index
from conversations.language.text import STOPS, tokenize
from core import embeddings
from hotel.planner.vocabulary import ASKING, GUEST, read_guest

# How much of a question's wording an entry must share when no known topic links them.
SAME_WORDING = 0.5
# The same for the embedding model, with the lead that the best entry needs over the next.
SAME_MEANING, CLEAR_LEAD = 0.5, 0.1
EMBEDDING_LANGUAGE = "en"
OPENING_WORDS = 3


class Entry(Protocol):
    topic: str
    language: str
    question: str
    answer: str


EntryT = TypeVar("EntryT", bound=Entry)


@dataclass(frozen=True)
class _Gist:
    topics: frozenset[str]
    words: tuple[str, ...]


def best_entry(question: str, language: str, entries: Sequence[EntryT]) -> EntryT | None:
    """The entry in the guest's language if there is one, and otherwise the same topic in another."""
    reading = read_guest(question, language)
    asked = _asked(reading)
    scores = _by_words(asked, entries)
    if not any(scores) and reading.language == EMBEDDING_LANGUAGE:
        scores = _by_embedding(question, asked, entries)
    if not any(scores):
        return None
    best = entries[scores.index(max(scores))]
    versions = [at for at, entry in enumerate(entries) if _same_subject(entry, best)]
    return entries[max(versions, key=lambda at: (entries[at].language == language, scores[at]))]


def _asked(reading: Reading) -> _Gist:
    """In "we're off to the pool, when is breakfast?" only the second clause asks."""
    asking = [one for one in reading.clauses if one.has("topic") and (one.has(*ASKING, "ask") or one.is_question)]
    tokens = [token for one in asking or reading.clauses for token in reading.tokens[one.start : one.end]]
    return _gist(" ".join(tokens), reading.language)


def _by_words(asked: _Gist, entries: Sequence[Entry]) -> list[float]:
    """A topic shared with the entry's title outranks one in its answer, and that outranks shared wording."""
    titles = [_title(entry.topic, entry.question, entry.language) for entry in entries]
    bodies = [_gist(entry.answer, entry.language) for entry in entries]
    like_titles, like_bodies = (_index(tuple(gists)).scores(asked.words) for gists in (titles, bodies))
    scores: list[float] = []
    for entry, title, like_title, like_body in zip(entries, titles, like_titles, like_bodies, strict=True):
        likeness = (2 * like_title + like_body) / 3
        if shared := asked.topics & title.topics:
            scores.append(2 + len(shared) + len(shared) / len(title.topics) / 4 + likeness)
        elif asked.topics and asked.topics <= _subjects(entry.answer, entry.language):
            scores.append(1 + likeness)
        else:
            scores.append(likeness if like_title >= SAME_WORDING and not (asked.topics and title.topics) else 0)
    return scores


@lru_cache(maxsize=4096)
def _subjects(answer: str, language: str) -> frozenset[str]:
    """What an answer's sentences begin with. "The bar closes at 12" is about the bar; "no dogs in the bar" is not."""
    tokens = tokenize(answer)
    starts = [0, *(at + 1 for at, token in enumerate(tokens) if token in STOPS)]
    openings = (" ".join(tokens[start : start + OPENING_WORDS]) for start in starts)
    return frozenset(topic for opening in openings for topic in _gist(opening, language).topics)


def _by_embedding(question: str, asked: _Gist, entries: Sequence[Entry]) -> list[float]:
    """Only where the vocabulary has no opinion, and only a clear winner."""
    rivals = {
        at: f"{entry.topic}. {entry.question} {entry.answer}"
        for at, entry in enumerate(entries)
        if entry.language == EMBEDDING_LANGUAGE
        if not (asked.topics and _title(entry.topic, entry.question, entry.language).topics)
    }
    vectors = embeddings.embed([question]) if rivals else None
    if not vectors:
        return []
    closeness = embeddings.cosines(vectors[0], [_vector(text) for text in rivals.values()])
    (best, at), (second, _), *_ = sorted([*zip(closeness, rivals, strict=True), (0, -1)], reverse=True)
    clear = best >= SAME_MEANING and best - second >= CLEAR_LEAD
    return [best * (clear and place == at) for place in range(len(entries))]


@lru_cache(maxsize=2048)
def _vector(text: str) -> bytes:
    return (embeddings.embed([text]) or [b""])[0]


@lru_cache(maxsize=4)
def _index(gists: tuple[_Gist, ...]) -> Index:
    return Index([gist.words for gist in gists])


def _same_subject(entry: Entry, best: Entry) -> bool:
    if entry.topic.casefold() == best.topic.casefold():
        return True
    topics = _title(best.topic, "", best.language).topics
    return bool(topics) and topics == _title(entry.topic, "", entry.language).topics


@lru_cache(maxsize=4096)
def _title(topic: str, question: str, language: str) -> _Gist:
    """A topic is often an English label on an entry in another language."""
    parts = [_gist(topic, language), _gist(question, language)]
    topics = parts[0].topics or _gist(topic, DEFAULT_LANGUAGE).topics
    return _Gist(topics | parts[1].topics, parts[0].words + parts[1].words)


@lru_cache(maxsize=4096)
def _gist(text: str, language: str) -> _Gist:
    """A text's topics, and its words without those that any sentence might have."""
    language = language if language in languages() else DEFAULT_LANGUAGE
    tokens = tokenize(text)
    known = lexicon(language, "words", *GUEST.files).find(tokens)
    silenced = [set(word.places) for word in known if word.is_a("plain")]
    topics = [one for one in lexicon(language, "topics").find(tokens) if not any(set(one.places) < s for s in silenced)]
    # A thing is a topic too where nothing broader is named: "the safe", but not "towels at the pool".
    topics = topics or [word for word in known if word.is_a("item", "device", "fixture")]
    common = {place for word in lexicon(language, "words").find(tokens) for place in word.places}
    common -= {place for topic in topics for place in topic.places}
    words = tuple(token for at, token in enumerate(tokens) if token.isalpha() and at not in common)
    return _Gist(frozenset(topic.name for topic in topics), words)
