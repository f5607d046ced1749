"""Spots fire, gas, illness and threats. Harmless phrases that contain the same words are silenced in the vocabulary."""

from conversations.language.clauses import Clause, Reading, distance
from conversations.language.detect import written_in
from conversations.language.lexicon import Mention
from conversations.language.reading import read_as
from hotel.planner.vocabulary import GUEST

KINDS = ("gas", "fire", "medical", "threat")
SHORTEST_MENDED_WORD = 7


def emergency_in(text: str) -> str | None:
    """The kind of emergency that the message reports, in any known language."""
    for language in written_in(text):
        reading = read_as(text, language, GUEST)
        reported = {
            mention.name
            for clause in reading.clauses
            for mention in clause.find("emergency", "danger")
            if _is_reported(mention, clause, reading)
        }
        if reported:
            # A cry for help that names no cause gets the advice for a threat: get safe, and call.
            return next((kind for kind in KINDS if kind in reported), "threat")
    return None


def _is_reported(mention: Mention, clause: Clause, reading: Reading) -> bool:
    mended = reading.respelled.intersection(mention.places)
    if any(len(reading.tokens[place]) < SHORTEST_MENDED_WORD for place in mended) and len(mention.places) == 1:
        return False
    sentence = [other for other in reading.clauses if other.sentence == clause.sentence]
    if any(other.has("in_case") and (other is clause or other.start < clause.start) for other in sentence):
        return False
    if mention.is_a("emergency"):
        return not any(distance(word, mention) == 0 and word.end <= mention.start for word in clause.find("not", "no"))
    # A `danger` is a word such as "fire" or "police", which is an alarm only when nothing explains it away.
    if clause.has("question", "exists", "price", "whatif", "hearsay") or reading.has("harmless"):
        return False
    return not clause.beside(mention, "not", "no", "lack", "decline", within=1) and clause.unknown <= 4
