"""A second opinion on an assessment. It can stop an approval, and can never cause one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.llm.client import ModelUnavailable
from core.llm.environment import is_on
from invoices.advice.opinion import opinion_on
from invoices.models import EvidenceKind
from invoices.rules.facts import Citation, Recommendation
from invoices.selectors.assessment import Assessment
from memory import backend
from memory.builtin import BuiltIn
from memory.models import Memory
from memory.records import Question
from memory.selectors import recall, reflect

MOST_RECALLED = 12
MOST_SHOWN = 5


@dataclass(frozen=True, kw_only=True)
class Advice:
    recommendation: Recommendation | None = None  # None leaves the built-in one standing
    citations: Sequence[Citation] = ()  # added to the assessment's own
    objections: Sequence[str] = ()  # each blocks automatic approval


def needs_worker(assessment: Assessment) -> bool:
    """Whether `consult` would use the network. It is then called on the worker, outside any lock or transaction."""
    if backend.current().name != BuiltIn.name:
        return _is_open(assessment) or bool(assessment.conflicts)
    return _is_open(assessment) and is_on()


def consult(assessment: Assessment) -> Advice:
    """Reflect where terms and precedents conflict; and where a service is set, recall and ask the model."""
    if assessment.vendor is None:
        return Advice()
    day = assessment.match.governing_date
    question = Question(vendor=assessment.vendor.code, as_of=day, limit=MOST_RECALLED, patient=True)
    reflection = reflect(replace(question, findings=assessment.conflicts)) if assessment.conflicts else None
    reading = reflection.text if reflection and reflection.memories else ""
    citations = [Citation(kind=EvidenceKind.REFLECTION, date=day, text=reading)] if reading else []
    if not (_is_open(assessment) and needs_worker(assessment)):
        return Advice(citations=citations)
    recalled = recall(replace(question, findings=[ruling.kind.value for ruling in assessment.rulings]))
    advice = Advice(citations=[*citations, *_not_yet_cited(recalled, assessment)[:MOST_SHOWN]])
    if not is_on():
        return advice
    try:
        opinion = opinion_on(assessment, recalled, reading)
    except ModelUnavailable as failure:
        built_in = assessment.recommendation
        return replace(advice, recommendation=replace(built_in, explanation=f"{built_in.explanation} {failure}"))
    citations = list(dict.fromkeys([*advice.citations, *_not_yet_cited(opinion.cited, assessment)]))
    return Advice(recommendation=opinion.recommendation, citations=citations, objections=opinion.objections)


def _is_open(assessment: Assessment) -> bool:
    """A clean invoice and one with a hold leave nothing to judge."""
    return bool(assessment.vendor and assessment.rulings) and not assessment.held


def _not_yet_cited(memories: Sequence[Memory], assessment: Assessment) -> list[Citation]:
    """The guard has already quoted its own terms, and the decisions of the days that it names."""
    terms = {f"term:{cited.term_id}" for cited in assessment.citations}
    days = {cited.date for cited in assessment.citations if cited.decision_id}
    return [
        Citation(kind=EvidenceKind.MEMORY, date=memory.true_date, text=memory.text)
        for memory in memories
        if memory.source not in terms and not (memory.source.startswith("verdict:") and memory.true_date in days)
    ]
