"""The check on a model's own words, by the lists in each language's `own-words.toml`.

There are endless ways to claim that something was done, and few to be polite. So a statement passes only if all of it
is known courtesy. A question may use any word, and passes unless it holds a known claim or a figure of its own.
"""

import re
from collections.abc import Iterator, Sequence

from conversations.language.clock import ClockTime, read_times
from conversations.language.lexicon import Mention, lexicon
from conversations.language.text import PAUSES, STOPS, tokenize

LONGEST = 240
_MARKS = PAUSES | set("/")
_FIGURE = re.compile(r"\d+(?:[:./-]\d+)*")
_ADDRESS = re.compile(r"[A-Za-z0-9]\.[A-Za-z]{2}|//")


def objection_to(text: str, language: str, *, facts: str = "", may_ask: bool = True) -> str | None:
    """Why the text must not be shown, or None. `facts` is what the turn's tools returned."""
    tokens = tokenize(text)
    if len(text) > LONGEST or _ADDRESS.search(text) or not all(t[0].isalnum() or t in _MARKS for t in tokens):
        return "they are long, or hold an address or a symbol"
    if not _figures(text, tokens, language) <= set(_FIGURE.findall(facts)):
        return "they hold a time or an amount that no tool gave"
    if "?" in tokens and not may_ask:
        return "they ask a question where there is no room for one"
    for sentence in _split(tokens, STOPS):
        found = lexicon(language, "own-words").find(sentence)
        asked_from = _question_start(sentence, found)
        if any(mention.is_a("claim") for mention in found):
            return "they may claim a change"
        polite = {place for mention in found if mention.is_a("courtesy") for place in mention.places}
        if any(token not in _MARKS and place not in polite for place, token in enumerate(sentence[:asked_from])):
            return "they state something that no row vouches for"
    return None


def _figures(text: str, tokens: Sequence[str], language: str) -> set[str]:
    spelled = (
        f"{found.readings[-1]:%H:%M}" if isinstance(found, ClockTime) else f"{found.minutes} minutes"
        for found in read_times(text, language)
    )
    return {*spelled, *(token for token in tokens if token[0].isnumeric() and not token[0].isalpha())}


def _question_start(sentence: Sequence[str], found: Sequence[Mention]) -> int:
    """Where the first clause that asks something begins. Whatever comes before it is a statement."""
    asking = [mention.start for mention in found if mention.is_a("asking")]
    if sentence[-1] != "?" or not asking:
        return len(sentence)
    return max((place for place in range(min(asking)) if sentence[place] in PAUSES), default=0)


def _split(tokens: Sequence[str], marks: frozenset[str]) -> Iterator[Sequence[str]]:
    start = 0
    for end, token in enumerate(tokens, 1):
        if token in marks or end == len(tokens):
            yield tokens[start:end]
            start = end
