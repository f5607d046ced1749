"""Which findings a rejection or an escalation is about, where the person did not say."""

from collections.abc import Sequence

from invoices.rules.vocabulary import COVERED, Cover, FindingKind

# These send an invoice to a person without saying that anything is wrong with it.
_FORMALITIES = (FindingKind.OVER_LIMIT, FindingKind.UNCONFIRMED, FindingKind.SECOND_PERSON)


def blamed(findings: Sequence[tuple[str, str]]) -> list[bool]:
    """For each (kind, cover). Findings that are not blamed keep their precedents."""
    duplicate = [kind == FindingKind.DUPLICATE for kind, _ in findings]
    unsettled = [Cover(cover) not in COVERED and kind not in _FORMALITIES for kind, cover in findings]
    return next((marks for marks in (duplicate, unsettled) if any(marks)), [True] * len(findings))
