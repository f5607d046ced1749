"""Which clause says what is to be done with a thing."""

from conversations.language.clauses import Clause
from conversations.language.packs import pack
from hotel.planner.draft import Draft
from hotel.planner.vocabulary import BREAKABLE, GUEST, SUPPLIES, THINGS

MOODS = (*GUEST.predicates, "exists", "symptom", "waiting", "progress", "not", "no", "praise", "thanks", "keep")


def mood_of(clause: Clause, draft: Draft) -> Clause:
    """The clause itself, or the one whose verb it shares: in "bring soap and towels", the first."""
    if clause.has(*MOODS, "please", "more", "but") or not clause.has(*THINGS) or clause.unknown > 1:
        return clause
    verb_last = pack(draft.reading.language, "language").get("verb_last", False)
    kin = BREAKABLE if clause.has("fixture") else (*SUPPLIES, "cleaning")
    for other in draft.reading.neighbours(clause, following_first=verb_last):
        if other.sentence == clause.sentence and other.has(*kin) and other.has(*MOODS):
            return other
    return clause
