"""Reads a message as staff have said that one like it was meant. A lesson can raise an alarm, and never lower one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.embeddings import ngram_scores
from hotel.reader import labels, serving
from hotel.reader.meaning import Meaning, Span

# Likeness is the mean of two: of the letters, and of the reader's vectors.
SAME, LIKE = 0.72, 0.60
SHARED_LETTERS = 0.25  # only lessons that share this much are read and compared
ANOTHER_MATTER = 0.6
MOST_COMPARED = 3
UNSURE = 0.55  # enough to ask about, and for no rule enough to write

_KEPT = (*labels.ALARMS, "worry")
_ROLES = {"bring": "bring", "fault": "broken"}


@dataclass(frozen=True)
class Lesson:
    text: str
    intent: str
    code: str = ""  # the item, the broken thing or the question's topic


def taught(meaning: Meaning, lessons: Sequence[Lesson]) -> Meaning:
    """`lessons` come latest first, and the latest wins a tie."""
    letters = ngram_scores(meaning.text, [lesson.text for lesson in lessons]) if lessons else []
    nearest = sorted(zip(letters, lessons, strict=True), key=lambda pair: -pair[0])[:MOST_COMPARED]
    scored = [
        ((shared + serving.read(meaning.text).likeness(serving.read(lesson.text))) / 2, lesson)
        for shared, lesson in nearest
        if shared >= SHARED_LETTERS and not _is_another_matter(meaning, lesson)
    ]
    likeness, lesson = max(scored, key=lambda pair: round(pair[0], 3), default=(0.0, None))
    if lesson is None or likeness < LIKE or (likeness < SAME and meaning.chance(lesson.intent) >= UNSURE):
        return meaning
    intents = {name: meaning.chance(name) for name in _KEPT} if likeness >= SAME else _less_sure(meaning)
    intents[lesson.intent] = max(meaning.chance(lesson.intent), 1.0 if likeness >= SAME else UNSURE)
    return _with_code(replace(meaning, intents=intents), lesson)


def _is_another_matter(meaning: Meaning, lesson: Lesson) -> bool:
    """Whether the reader sees something here that it did not in the lesson: the same sentence, about another thing."""
    seen = meaning.likeliest(labels.INTENTS)
    return seen != lesson.intent and meaning.chance(seen) - serving.read(lesson.text).chance(seen) > ANOTHER_MATTER


def _less_sure(meaning: Meaning) -> dict[str, float]:
    """The lesson may apply, so the reader's own opinion is worth a question at most."""
    return {name: chance if name in _KEPT else min(chance, 0.45) for name, chance in meaning.intents.items()}


def _with_code(meaning: Meaning, lesson: Lesson) -> Meaning:
    if lesson.code and lesson.intent == "ask":
        return replace(meaning, topics={lesson.code: 1.0}, facets={"any": 1.0})
    if lesson.code and (role := _ROLES.get(lesson.intent)):
        place = next(iter(meaning.marked(*_ROLES.values())), Span(role, len(meaning.text), len(meaning.text)))
        others = [span for span in meaning.spans if span.role not in _ROLES.values()]
        return replace(meaning, spans=[*others, replace(place, role=role, code=lesson.code)])
    return meaning
