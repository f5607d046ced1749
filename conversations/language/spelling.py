"""Mends slips of the finger. Only likely slips count, so that "tower" never becomes "towel"."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from conversations.language.lexicon import Vocabulary
from conversations.language.packs import pack
from conversations.language.text import fold

LONGEST_WORD = 24
_HELD_KEY = re.compile(r"(.)\1{2,}|(.)\2$")


@lru_cache(maxsize=20_000)
def respell(word: str, language: str, vocabulary: Vocabulary) -> str:
    """The known word that this one is a slip for, or the word itself."""
    if not word.isalpha() or not 2 < len(word) <= LONGEST_WORD or word in vocabulary:
        return word
    for ending in pack(language, "spelling").get("loose_endings", "").split():
        if len(stem := word.removesuffix(ending)) > 2 and stem in vocabulary.whole:
            return stem
    if word in _real_words(language):
        return word
    # A word that fits a short stem is mended only for a much longer one.
    floor = max((len(entry) + 2 for entry in vocabulary.entries_for(word)), default=0)
    fits = [
        (size, guess)
        for guess, shortest in _guesses(word, language)
        for entry in vocabulary.entries_for(guess)
        # The letters after a stem prove nothing, so a stem with a long tail has to be a letter longer.
        if (size := len(entry.removesuffix("*"))) >= max(shortest + (len(guess) - size > 1), floor)
    ]
    return max(fits, key=lambda fit: fit[0], default=(0, word))[1]


def _guesses(word: str, language: str) -> Iterator[tuple[str, int]]:
    """What the typist may have meant, likeliest first, each with the shortest word that it may be trusted for."""
    near = _near_keys(language)
    cuts = [(word[:at], word[at:]) for at in range(1, len(word) + 1)]
    if len(word) > 3:
        yield _HELD_KEY.sub(r"\1\2", word), 2
        yield _HELD_KEY.sub(r"\1\1\2", word), 3
    yield from ((head[:-1] + tail[0] + head[-1] + tail[1:], 4) for head, tail in cuts if tail)
    yield from ((head + tail[1:], 4) for head, tail in cuts if tail[:1] == head[-1])
    yield from ((head + head[-1] + tail, 4) for head, tail in cuts)
    yield from ((head + letter + tail, 5) for head, tail in cuts for letter in near)
    yield from ((head + key + tail[1:], 5) for head, tail in cuts if tail for key in near.get(tail[0], ""))
    yield from ((head + tail[1:], 5) for head, tail in cuts if len(tail) > 1)


@cache
def _near_keys(language: str) -> dict[str, str]:
    """For each letter, its neighbours in a row of the keyboard and the letters that sound like it."""
    facts = pack(language, "spelling")
    near: dict[str, str] = {}
    for row in fold(facts.get("keyboard", "")).split():
        for at, letter in enumerate(row):
            near[letter] = near.get(letter, "") + row[max(at - 1, 0) : at + 2]
    for group in fold(facts.get("sound_alike", "")).split():
        for letter in group:
            near[letter] += group
    return near


@cache
def _real_words(language: str) -> frozenset[str]:
    return frozenset(fold(pack(language, "spelling")["real_words"]).split())
