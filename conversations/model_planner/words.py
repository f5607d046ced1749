"""The check on a model's own words, by the lists in each language's `own-words.toml`.

There are endless ways to claim that something was done, and few to be polite. So a sentence passes only if all of it
is a known courtesy or a known question: "Where shall the porter leave them?" claims as much as a statement would.
"""

import re
from collections.abc import Iterator, Sequence

from conversations.language.lexicon import lexicon
from conversations.language.text import PAUSES, STOPS, tokenize

LONGEST = 240
_MARKS = PAUSES | set("/¿¡")
_FIGURE = re.compile(r"\d+(?:[:./-]\d+)*")
_ADDRESS = re.compile(r"[A-Za-z0-9]\.[A-Za-z]{2}|//")


def objection_to(text: str, language: str, *, facts: str = "", may_ask: bool = True) -> str | None:
    """Why the text must not be shown, or None. `facts` is what the turn's tools returned."""
    tokens = tokenize(text)
    if len(text) > LONGEST or _ADDRESS.search(text) or not all(t[0].isalnum() or t in _MARKS for t in tokens):
        return "they are long, or hold an address or a symbol"
    if not _figures(tokens) <= set(_FIGURE.findall(facts)):
        return "they hold a time or an amount that no tool gave"
    if "?" in tokens and not may_ask:
        return "they ask a question where there is no room for one"
    for sentence in _split(tokens, STOPS):
        found = lexicon(language, "own-words").find(sentence)
        kinds = ("courtesy", "question") if sentence[-1] == "?" else ("courtesy",)
        known = {place for mention in found if mention.is_a(*kinds) for place in mention.places}
        if any(token not in _MARKS and place not in known for place, token in enumerate(sentence)):
            return "they are no known courtesy or question, and may claim a change"
    return None


def _figures(tokens: Sequence[str]) -> set[str]:
    return {token for token in tokens if token[0].isnumeric() and not token[0].isalpha()}


def _split(tokens: Sequence[str], marks: frozenset[str]) -> Iterator[Sequence[str]]:
    start = 0
    for end, token in enumerate(tokens, 1):
        if token in marks or end == len(tokens):
            yield tokens[start:end]
            start = end
