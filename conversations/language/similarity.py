"""Scores a text against examples by shared runs of letters, which forgives endings and typos in any language."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from conversations.language.packs import pack
from conversations.language.text import is_unspaced, words

Vector = dict[str, float]


def grams(tokens: Sequence[str]) -> Counter[str]:
    found: Counter[str] = Counter()
    for token in tokens:
        padded = f" {token} "
        found.update(padded[at : at + size] for size in (3, 4) for at in range(len(padded) - size + 1))
    found.update(one + other for one, other in pairwise(tokens) if is_unspaced(one) and is_unspaced(other))
    return found


class Index:
    """Texts weighted so that what all of them share counts for little."""

    def __init__(self, texts: Sequence[Sequence[str]]) -> None:
        counts = [grams(tokens) for tokens in texts]
        spread = Counter(gram for count in counts for gram in count)
        self._rarest = math.log(len(texts) + 1) + 1
        self._weights = {gram: self._rarest - math.log(seen) for gram, seen in spread.items()}
        self._vectors = [self._vector(count) for count in counts]

    def _vector(self, counts: Counter[str]) -> Vector:
        vector = {gram: self._weights.get(gram, self._rarest) for gram in counts}
        length = math.hypot(*vector.values()) or 1
        return {gram: weight / length for gram, weight in vector.items()}

    def scores(self, tokens: Sequence[str]) -> list[float]:
        """The cosine between these words and each text, from 0 to 1."""
        asked = self._vector(grams(tokens))
        return [sum(asked[gram] * vector[gram] for gram in asked.keys() & vector.keys()) for vector in self._vectors]


def likeliest_intent(tokens: Sequence[str], language: str, name: str) -> tuple[str, float]:
    """The intent in a language's file of examples that these words are most like, and how like it they are."""
    intents, index = _examples(language, name)
    return max(zip(intents, index.scores(tokens), strict=True), key=lambda pair: pair[1])


@cache
def _examples(language: str, name: str) -> tuple[list[str], Index]:
    pairs = [(intent, line) for intent, lines in pack(language, name).items() for line in lines.strip().splitlines()]
    return [intent for intent, _ in pairs], Index([words(line) for _, line in pairs])
