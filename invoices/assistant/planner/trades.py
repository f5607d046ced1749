"""Whether words describe a vendor: "the gardeners" fits the category "landscaping"."""

from functools import lru_cache

from conversations.agent import Entity
from conversations.entities.resolver import shares_a_word
from invoices.assistant.planner.reading import staff_languages, staff_lexicon, tokens_of


@lru_cache(maxsize=5000)
def trades_in(text: str) -> frozenset[str]:
    # "One" makes "freight" a trade here, as it is in "the freight one", and not a finding.
    tokens = tokens_of(f"{text} one")
    mentions = (mention for language in staff_languages() for mention in staff_lexicon(language).find(tokens))
    return frozenset(mention.name for mention in mentions if mention.is_a("trade"))


def fits(words: str, entity: Entity) -> bool:
    described = (entity.label, *map(str, entity.attributes.values()))
    return shares_a_word(words, entity) or any(trades_in(words) & trades_in(text) for text in described)
