"""Finds the words that point at something: "it", "the other one", "the second", "the laundry one".

The phrases are in each language's `references.toml`. An agent's own lexicon adds `noun.TYPE` for each entity type.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from conversations.language.lexicon import Mention
from conversations.language.text import script_of

LONGEST_DESCRIPTION = 4
FROM_THE_END = {"last": -1, "last_but_one": -2}


class Form(StrEnum):
    ONE = "one"  # it
    THEY = "they"  # one company or several
    BOTH = "both"
    ALL = "all"
    OTHER = "other"
    OTHERS = "others"
    ORDINAL = "ordinal"  # within the last set
    TWO = "two"  # the first or the last two of it
    MENTIONED = "mentioned"  # the first one that we spoke of
    PREVIOUS = "previous"
    DESCRIBED = "described"
    NAMED = "named"


@dataclass(frozen=True)
class Reference:
    form: Form
    text: str
    start: int = 0
    end: int = 0
    type: str = ""  # as its noun says, if it has one
    place: int = 0  # an ordinal's index; -1 is the last
    words: str = ""  # what describes it


def read_references(tokens: Sequence[str], mentions: Sequence[Mention]) -> list[Reference]:
    """`mentions` are those of a lexicon that includes "references"."""
    nouns = {mention.start: mention for mention in mentions if mention.is_a("noun")}
    heads = nouns | {mention.start: mention for mention in mentions if mention.is_a("head")}
    claimed = {place for mention in mentions for place in mention.places}
    found: list[Reference] = []
    for mention in mentions:
        if found and mention.start < found[-1].end:
            continue
        start, end, words = mention.start, mention.end, ""
        if mention.is_a("ref", "ordinal", "two", "mentioned"):
            form, place = _form(mention)
            if form is Form.DESCRIBED or (form is Form.ONE and script_of(tokens[start]) == "CJK"):
                start = _unclaimed_before(start, tokens, claimed)
                words = spell(tokens[start : mention.start])
                form = form if words else Form.ONE
        elif mention.is_a("pointer"):
            while end < len(tokens) and end not in claimed and tokens[end].isalnum():
                end += 1
            words = spell(tokens[mention.end : end])
            if end not in (heads if words else nouns) or end - mention.end > LONGEST_DESCRIPTION:
                continue
            form, place = Form.DESCRIBED if words else Form.THEY if mention.name == "many" else Form.ONE, 0
        else:
            continue
        # The noun of "their invoices" is what they own, not what they are.
        headed = end in heads and not mention.is_a("ref.they")
        kind = nouns[end].name if headed and end in nouns else ""
        end = heads[end].end if headed else end
        found.append(Reference(form, spell(tokens[start:end]), start, end, kind, place, words))
    return found


def spell(tokens: Sequence[str]) -> str:
    """Tokens as text again, with no spaces between Chinese characters."""
    unspaced = [script_of(token) == "CJK" for token in tokens]
    return "".join(
        token if not at or (unspaced[at] and unspaced[at - 1]) else f" {token}" for at, token in enumerate(tokens)
    )


def _form(mention: Mention) -> tuple[Form, int]:
    if mention.is_a("ref"):
        return Form(mention.name), 0
    place = FROM_THE_END.get(mention.name) or int(mention.name) - 1
    return Form(mention.concept.partition(".")[0]), place


def _unclaimed_before(end: int, tokens: Sequence[str], claimed: set[int]) -> int:
    start = end
    while start > max(end - LONGEST_DESCRIPTION, 0) and start - 1 not in claimed and tokens[start - 1].isalnum():
        start -= 1
    return start
