"""A second opinion on an assessment. It can stop an approval, and can never cause one."""

from collections.abc import Sequence
from dataclasses import dataclass

from invoices.models import EvidenceKind
from invoices.rules.facts import Citation, Recommendation
from invoices.selectors.assessment import Assessment
from memory import backend
from memory.builtin import BuiltIn
from memory.records import Question
from memory.selectors import reflect


@dataclass(frozen=True, kw_only=True)
class Advice:
    recommendation: Recommendation | None = None  # None leaves the built-in one standing
    citations: Sequence[Citation] = ()  # added to the assessment's own
    objections: Sequence[str] = ()  # each blocks automatic approval


def needs_worker(assessment: Assessment) -> bool:
    """Whether `consult` would use the network. It is then called on the worker, outside any lock or transaction."""
    return bool(assessment.conflicts) and backend.current().name != BuiltIn.name


def consult(assessment: Assessment) -> Advice:
    """Reflect where terms and precedents conflict."""
    if not (assessment.vendor and assessment.conflicts):
        return Advice()
    day = assessment.match.governing_date
    reflection = reflect(Question(vendor=assessment.vendor.code, findings=assessment.conflicts, as_of=day))
    if not reflection.memories:
        return Advice()
    return Advice(citations=[Citation(kind=EvidenceKind.REFLECTION, date=day, text=reflection.text)])
