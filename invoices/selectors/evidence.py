"""The dated sentences that a review cites."""

from collections.abc import Iterator, Sequence
from datetime import date

from invoices.models import Cover, EvidenceKind, FindingKind, Status, Vendor
from invoices.rules.facts import Citation, DocumentFacts, VerdictFacts
from invoices.rules.guard import Judgement
from invoices.rules.money import written
from invoices.rules.sentences import decided, finding_phrase
from invoices.selectors.history import MOST_CITED, compliant_invoices


def cite_duplicates(repeated: Sequence[tuple[DocumentFacts, str]]) -> Iterator[Citation]:
    for earlier, likeness in repeated[:MOST_CITED]:
        state = f"{written(earlier.total, earlier.currency)}, {Status(earlier.status).label.lower()}"
        yield Citation(
            kind=EvidenceKind.DUPLICATE,
            finding=FindingKind.DUPLICATE,
            date=earlier.issue_date,
            text=f"{earlier.number or 'An earlier document'} ({state}) has {likeness}.",
            invoice_id=earlier.id,
        )


def cite_grounds(judgement: Judgement, vendor: Vendor, day: date, own_id: int | None) -> Iterator[Citation]:
    """Terms first, so that no run of old approvals buries one."""
    kind = judgement.ruling.kind
    for term in judgement.terms:
        yield Citation(kind=EvidenceKind.TERM, finding=kind, date=term.effective_from, text=term.text, term_id=term.id)
    if judgement.ruling.cover == Cover.FORBIDDEN:
        for invoice in compliant_invoices(vendor, kind, judgement.terms[0].effective_from, day, own_id):
            yield Citation(
                kind=EvidenceKind.COMPLIANT,
                finding=kind,
                date=invoice.issue_date,
                text=f"Invoice {invoice.number} ({written(invoice.total, invoice.currency)}) kept to the term: "
                f"it came without {finding_phrase(kind, '', None, '')}.",
                invoice_id=invoice.id,
            )
    yield from (_verdict(EvidenceKind.OBJECTION, verdict) for verdict in judgement.objections)
    yield from (_verdict(EvidenceKind.PRECEDENT, verdict) for verdict in judgement.precedents)
    if not judgement.ruling.covered:
        yield from (_verdict(EvidenceKind.SUPERSEDED, verdict) for verdict in judgement.superseded[:MOST_CITED])


def _verdict(kind: EvidenceKind, verdict: VerdictFacts) -> Citation:
    what = finding_phrase(verdict.kind, verdict.detail, verdict.amount, verdict.currency)
    return Citation(
        kind=kind,
        finding=verdict.kind,
        date=verdict.invoice_date,
        text=decided(verdict.decided_by, verdict.outcome, f"{what} on {verdict.invoice_number}", verdict.reason),
        decision_id=verdict.decision_id,
        invoice_id=verdict.invoice_id,
    )
