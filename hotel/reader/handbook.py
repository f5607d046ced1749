"""Finds the handbook entry that answers a question. No answer is better than one to another question.

The reader says what a question is about and what it wants to know of that, and the same of each entry.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Protocol, TypeVar

from conversations.language.packs import DEFAULT_LANGUAGE
from conversations.language.text import is_unspaced, words
from core.embeddings import ngram_scores
from hotel.reader import labels, serving
from hotel.reader.meaning import Meaning

SAME_QUESTION = 0.7  # likeness to the question that staff wrote on an entry
SAME_TOPIC = 0.3
STATED = 0.3
COVERED = 0.7  # the share of a narrow question's letters that an entry must hold


class Entry(Protocol):
    topic: str
    language: str
    question: str
    answer: str


EntryT = TypeVar("EntryT", bound=Entry)


def best_entry(asked: Meaning, language: str, entries: Sequence[EntryT]) -> EntryT | None:
    """In the guest's language if there is such an entry; then in English; then in any."""
    if not entries or not asked.topics:
        return None
    alike = ngram_scores(asked.text, [entry.question for entry in entries])
    if max(alike) >= SAME_QUESTION:
        best = entries[alike.index(max(alike))]
        if _is_about(best, asked) or max(alike) > 0.9:
            return best
    answering = [entry for entry in on_topic(asked, entries) if _answers(entry, asked)]
    # Entries under one topic and question are translations of each other, so what one states the rest do.
    found = {(entry.topic.casefold(), entry.question) for entry in answering}
    versions = [entry for entry in entries if (entry.topic.casefold(), entry.question) in found]
    return max(versions, key=lambda entry: (*preference(entry, language), _coverage(asked.text, entry)), default=None)


def on_topic(asked: Meaning, entries: Sequence[EntryT]) -> list[EntryT]:
    return [entry for entry in entries if _is_about(entry, asked)]


def preference(entry: Entry, language: str) -> tuple[bool, bool]:
    return entry.language == language, entry.language == DEFAULT_LANGUAGE


def _is_about(entry: Entry, asked: Meaning) -> bool:
    topic = max(asked.topics, key=asked.topics.__getitem__)
    label = re.sub(r"\W+", "_", entry.topic.casefold())
    if topic == "other" or asked.topics[topic] < 0.5:
        return _coverage(asked.text, entry) >= COVERED
    if label in labels.TOPICS:
        return label == topic
    return serving.read(f"{entry.topic}: {entry.answer}"[:300], "entry").topics.get(topic, 0) >= SAME_TOPIC


def _answers(entry: Entry, asked: Meaning) -> bool:
    facet = max(asked.facets, key=asked.facets.__getitem__)
    if facet == "any" or (_coverage(asked.text, entry) >= COVERED and facet == "detail"):
        return True
    return facet != "detail" and serving.read(entry.answer, "entry").facets.get(facet, 0) >= STATED


def _coverage(question: str, entry: Entry) -> float:
    wanted = _grams(question)
    return len(wanted & _grams(f"{entry.topic} {entry.question} {entry.answer}")) / max(len(wanted), 1)


def _grams(text: str) -> set[str]:
    """Of the longer words, since short ones are in any sentence; and of neighbouring Chinese characters."""
    found = words(text)
    pairs = {one + two for one, two in pairwise(found) if is_unspaced(one) and is_unspaced(two)}
    return pairs | {word[at : at + 3] for word in found if len(word) > 4 for at in range(len(word) - 2)}
