"""Finds the handbook entry that answers a question. No answer is better than a wrong one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol, TypeVar

from conversations.language.lexicon import lexicon
from conversations.language.packs import DEFAULT_LANGUAGE, languages
from conversations.language.similarity import Index
from conversations.language.text import tokenize
from hotel.planner.vocabulary import WONDERING, read_guest

# How much of a question's wording an entry must share when no known topic links them.
SAME_WORDING = 0.5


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
    asking = [
        one for one in reading.clauses if one.has("topic") and (one.has(*WONDERING, "exists", "ask") or one.is_question)
    ]
    spans = [reading.tokens[one.start : one.end] for one in asking] or [reading.tokens]
    asked = _gist(" ".join(token for span in spans for token in span), reading.language)
    titles = [_title(entry.topic, entry.question, entry.language) for entry in entries]
    bodies = [_gist(entry.answer, entry.language) for entry in entries]
    by_title = Index([title.words for title in titles]).scores(asked.words)
    by_body = Index([body.words for body in bodies]).scores(asked.words)
    scores: list[float] = []
    for title, body, like_title, like_body in zip(titles, bodies, by_title, by_body, strict=True):
        likeness = like_title + like_body / 2
        if shared := asked.topics & title.topics:
            scores.append(2 + len(shared) + len(shared) / len(title.topics) / 4 + likeness)
        elif asked.topics and asked.topics <= body.topics and not title.topics:
            scores.append(1 + likeness)
        else:
            rival_topics = asked.topics and title.topics
            scores.append(likeness / 2 if like_title >= SAME_WORDING and not rival_topics else 0)
    if not any(scores):
        return None
    best = entries[scores.index(max(scores))]
    versions = [(entry, score) for entry, score in zip(entries, scores, strict=True) if _same_subject(entry, best)]
    return max(
        versions, key=lambda pair: (pair[0].language == language, pair[0].language == DEFAULT_LANGUAGE, pair[1])
    )[0]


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
    topics = lexicon(language, "topics").find(tokens)
    common = {place for word in lexicon(language, "words").find(tokens) for place in word.places}
    common -= {place for topic in topics for place in topic.places}
    words = tuple(token for at, token in enumerate(tokens) if token.isalpha() and at not in common)
    return _Gist(frozenset(topic.name for topic in topics if topic.is_a("topic")), words)
