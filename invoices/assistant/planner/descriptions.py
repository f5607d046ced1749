"""Words that describe a vendor without naming it, and words that look like the name of none."""

from collections.abc import Iterator, Sequence

from conversations.agent import Entity
from conversations.entities.references import Form, Reference, spell
from conversations.language.text import PAUSES, is_unspaced
from invoices.assistant.entities import VENDOR
from invoices.assistant.planner.names import NAME
from invoices.assistant.planner.periods import PERIOD
from invoices.assistant.planner.reading import Reading
from invoices.assistant.planner.trades import fits, fits_wholly

REACH = 5  # tokens between "the company" and what it does


def descriptions_in(reading: Reading, vendors: Sequence[Entity]) -> Iterator[Reference]:
    """Trades, and unknown words that are part of a vendor's category or name."""
    spans = [(mention.start, mention.end) for mention in reading.all("trade", "on_terms")]
    for start, end in _unknown_runs(reading):
        run = Reference(Form.DESCRIBED, spell(reading.tokens[start:end]), start, end)
        if any((fits if is_pointed(run, reading) else fits_wholly)(run.text, vendor) for vendor in vendors):
            spans.append((start, end))
    merged: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            start = merged.pop()[0]
        merged.append((start, end))
    for start, end in merged:
        words = spell(reading.tokens[start:end])
        yield Reference(Form.DESCRIBED, words, start, end, VENDOR, words=words)


def is_pointed(description: Reference, reading: Reading) -> bool:
    """Whether it is phrased as somebody ("the laundry one"), and is not just a word that was dropped in passing."""
    heads = reading.all("head", "noun.vendor", "ref.one", "ref.described", "rank.who", "whoever", "on_terms")
    clause = reading.clause_at(description.start)
    near = (head for head in heads if head.start in clause)
    if any(mention.start in clause and mention.end <= description.start for mention in reading.all("someone")):
        return True
    return reading.ends_at(description.start, "pointer") or any(
        head.start - description.start >= -REACH and head.start - description.end <= 2 for head in near
    )


def riddle_in(reading: Reading) -> Reference | None:
    """A description in unknown words, "the one that smells of soap". It must not pass for the vendor in focus."""
    for mention in reading.all("someone"):
        clause = reading.clause_at(mention.start)
        if unknown := [place for place in reading.unknown if mention.end <= place < clause.stop]:
            text = spell(reading.tokens[mention.start : unknown[-1] + 1])
            words = spell([reading.tokens[place] for place in unknown])
            return Reference(Form.DESCRIBED, text, mention.start, unknown[-1] + 1, VENDOR, words=words)
        if all(
            other.is_a("plain", "pointer", "whoever")
            for other in reading.mentions
            if mention.end <= other.start < clause.stop
        ):
            return Reference(Form.ONE, spell(reading.tokens[mention.start : clause.stop]), mention.start, clause.stop)
    return None


def may_be_a_name(description: Reference, reading: Reading) -> bool:
    """In "Acme Laundry" the trade is part of a name that the books may not have."""
    beside = (place for place in (description.start - 1, description.end) if place in reading.unknown)
    return any(not is_unspaced(reading.tokens[place]) for place in beside)


def stranger_in(reading: Reading, foreign: Sequence[int], *, alone: bool, first: bool) -> str:
    """A name that no vendor has must not be answered as if the vendor in focus were meant.

    `alone` says that the message points at nobody else, and `first` that no vendor was spoken of before.
    """
    tokens = [*reading.tokens, "."]
    figures = ["measure.spend", "measure.total", *("extreme", "ask.terms") * first]
    for start, end in _unknown_runs(reading):
        if start not in foreign:
            continue
        has_figure = tokens[end] == "s" or (start == 0 and reading.starts_at(end, *figures))
        if is_unspaced(tokens[start]):
            opens = start == 0 or reading.ends_at(start, "preposition", "cue", "plain")
            owns = reading.starts_at(end, "owner", "noun.vendor") or tokens[end] == PERIOD
            is_name = alone and end - start > 1 and ((opens and owns) or (first and has_figure))
        elif tokens[start] in reading.capitals:
            listed = reading.ends_at(start, "cue.and", "cue.compare", "preposition.party") and tokens[start - 2] == NAME
            is_name = listed or (alone and (reading.ends_at(start, "preposition", "cue") or has_figure))
        else:
            closes = tokens[end] in (*PAUSES, PERIOD) or reading.starts_at(end, "preposition", "measure", "plain")
            led = reading.ends_at(start, "preposition.party") or (
                reading.ends_at(start, "cue.also") and not reading.periods
            )
            is_name = alone and (has_figure or (led and closes))
        if is_name:
            return spell([reading.capitals.get(token, token) for token in tokens[start:end]])
    return ""


def _unknown_runs(reading: Reading) -> Iterator[tuple[int, int]]:
    unknown = set(reading.unknown)
    for start in reading.unknown:
        if start - 1 not in unknown:
            end = start + 1
            while end in unknown:
                end += 1
            yield start, end
