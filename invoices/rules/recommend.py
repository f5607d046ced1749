"""Stage three by the built-in rules. An invoice is as sure as its weakest finding."""

from collections.abc import Sequence

from invoices.rules.facts import Recommendation, Ruling
from invoices.rules.vocabulary import Cover, FindingKind, Outcome

CLEAN = 0.99
BY_RULE = 0.95  # a term allows or forbids it, or it is a duplicate
UNSETTLED = 0.5


def by_precedent(count: int) -> float:
    """0.85 for two precedents, 0.9 for three, 0.95 for four or more."""
    return min(round(0.75 + 0.05 * count, 2), BY_RULE)


def recommend(rulings: Sequence[Ruling], *, complied_since: bool = False) -> Recommendation:
    duplicates = [ruling for ruling in rulings if ruling.kind == FindingKind.DUPLICATE]
    if faults := duplicates or [ruling for ruling in rulings if ruling.cover == Cover.FORBIDDEN]:
        explanation = _explain(faults)
        if complied_since and not duplicates:
            explanation += " The vendor has kept to that term on other invoices since."
        return Recommendation(outcome=Outcome.REJECT, confidence=BY_RULE, explanation=explanation)
    # Size alone says nothing against an invoice. The guard still leaves it to a person.
    if unsettled := [ruling for ruling in rulings if not ruling.covered and ruling.kind != FindingKind.OVER_LIMIT]:
        return Recommendation(outcome=Outcome.ESCALATE, confidence=UNSETTLED, explanation=_explain(unsettled))
    confidence = min((_confidence(ruling) for ruling in rulings if ruling.covered), default=CLEAN)
    explanation = _explain(rulings) or "The checks found nothing wrong."
    return Recommendation(outcome=Outcome.APPROVE, confidence=confidence, explanation=explanation)


def _confidence(ruling: Ruling) -> float:
    return by_precedent(ruling.precedents) if ruling.cover == Cover.PRECEDENT else BY_RULE


def _explain(rulings: Sequence[Ruling]) -> str:
    return " ".join(r.text if r.cover == Cover.HOLD else f"{r.text} {r.reason}" for r in rulings)
