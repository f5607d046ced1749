"""Tells a yes from a no, and both from everything that merely contains one."""

from collections.abc import Sequence
from enum import Enum

from conversations.language.clauses import Clause, any_has

RESERVATIONS = ("hesitate", "price", "whatif", "but")
REFUSALS = ("no", "decline", "cancel", "keep")


class Stance(Enum):
    """`OKAY` ("ok", "great") accepts what was just asked, but may also be mere acknowledgement."""

    YES = "yes"
    OKAY = "okay"
    NO = "no"
    UNSURE = "unsure"


def stance(clauses: Sequence[Clause]) -> Stance | None:
    """What these clauses answer to a yes-or-no question; None if they do not answer it."""
    turns = [at for at, clause in enumerate(clauses) if clause.has("but")]
    conceded = bool(turns) and any_has(clauses[turns[-1] :], "yes", "okay") and not any_has(clauses, "no")
    if conceded:
        clauses = clauses[turns[-1] :]
    agreeing = [clause for clause in clauses if clause.has("yes", "okay")]
    if any_has(clauses, *REFUSALS):
        return Stance.UNSURE if any_has(clauses, "yes") else Stance.NO
    if not agreeing:
        return None
    if any(clause.negates(word, within=2) for clause in agreeing for word in clause.find("yes", "okay")):
        return Stance.NO
    if any_has(clauses, *(kind for kind in RESERVATIONS if kind != "but" or not conceded)):
        return Stance.UNSURE
    if any(clause.has("change") and clause.unknown >= 1 for clause in clauses):
        return Stance.UNSURE
    if any(clause.has("if") and clause.has("not") for clause in agreeing):
        return Stance.UNSURE  # "that would do if I didn't have to..."
    plain = [clause for clause in agreeing if clause.has("yes") and clause.unknown <= 2 and not clause.is_question]
    if plain and not any_has(clauses[clauses.index(plain[-1]) + 1 :], "noted"):
        return Stance.YES
    doubtful = any_has(clauses, "not", "question", "noted") or any(clause.is_question for clause in clauses)
    if doubtful or min(clause.unknown for clause in agreeing) > 1 or sum(clause.unknown for clause in clauses) >= 2:
        return Stance.UNSURE
    return Stance.OKAY
