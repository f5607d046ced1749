"""Which clause says what is to be done with a thing."""

from conversations.language.clauses import Clause
from hotel.planner.draft import Draft
from hotel.planner.vocabulary import BREAKABLE, GUEST, SUPPLIES, THINGS, WITHDRAWING

MOODS = (*GUEST.predicates, "exists", "symptom", "waiting", "progress", "not", "no", "praise", "thanks", "keep")
IN_A_RETRACTION = (
    *WITHDRAWING,
    *("no", "not", "not_next", "not_previous", "that", "correction", "but", "joint", "ask", "please", "thanks", "okay"),
    *("received", "resolved", "someone", "me", "only", "noted", "never_mind", "whether", "filler"),
    *("anymore", "those", "as_well", "lack"),
)


def mood_of(clause: Clause, draft: Draft) -> Clause:
    """The clause itself, or the one whose verb it shares: in "bring soap and towels", the first."""
    if clause.has(*MOODS, "please", "more", "but") or not clause.has(*THINGS) or clause.unknown > 1:
        return clause
    kin = BREAKABLE if clause.has("fixture") else (*SUPPLIES, "cleaning")
    for other in draft.reading.neighbours(clause, following_first=draft.verb_last):
        if other.sentence == clause.sentence and other.has(*kin) and other.has(*MOODS):
            return other
    return clause


def retraction_of(clause: Clause, draft: Draft) -> Clause | None:
    """The later clause that takes this one back: "some towels, please. Oh, never mind"."""
    for other in draft.reading.clauses[draft.reading.clauses.index(clause) + 1 :]:
        if any(getattr(span, "certainty", True) for span in other.times) or other.has(
            "and", "otherwise", "if", *THINGS
        ):
            return None
        bare = all(word.is_a(*IN_A_RETRACTION) for word in other.mentions) and other.unknown <= other.has("cancel")
        turned_down = clause.is_question and other.has("no") and not other.is_question and draft.reading.has("thanks")
        if bare and (other.has(*WITHDRAWING) or turned_down):
            return other
        if other.has(*GUEST.subjects):
            return None
    return None
