"""Whether words describe a vendor: "the gardeners" fits the category "landscaping"."""

import re
from functools import lru_cache

from conversations.agent import Entity
from core.words import search_words
from invoices.assistant.planner.reading import staff_languages, staff_lexicon, tokens_of

DAYS = re.compile(r"(?<![\d/])\d{1,3}(?![\d/%])")  # the 30 of "2/10 Net 30"


@lru_cache(maxsize=5000)
def trades_in(text: str) -> frozenset[str]:
    # "One" makes "freight" a trade here, as it is in "the freight one", and not a finding.
    tokens = tokens_of(f"{text} one")
    mentions = (mention for language in staff_languages() for mention in staff_lexicon(language).find(tokens))
    return frozenset(mention.name for mention in mentions if mention.is_a("trade"))


def fits(words: str, entity: Entity) -> bool:
    if days := DAYS.findall(words):  # the one on Net 45
        return days[-1:] == DAYS.findall(entity.attributes.get("terms", ""))[-1:]
    # A trade outweighs the words around it: "IT services" does not fit a laundry called Bluebell Services.
    if trades := trades_in(words):
        own = (entity.label, entity.attributes.get("category", ""))
        return any(trades & trades_in(text) for text in own)
    return bool(_words_of(entity) & set(search_words(words)))


def fits_wholly(words: str, entity: Entity) -> bool:
    """As "Gardens" fits Ashcombe Gardens, and "Acme Gardens" does not."""
    return bool(asked := set(search_words(words))) and asked <= _words_of(entity)


def is_part_of_name(words: str, entity: Entity) -> bool:
    """As "Clair Pools" is of St. Clair Pools. One word alone may just be a trade."""
    return " " in words and f" {words} " in f" {' '.join(tokens_of(entity.label))} "


def _words_of(entity: Entity) -> set[str]:
    return set(search_words(f"{entity.label} {entity.attributes.get('category', '')}"))
