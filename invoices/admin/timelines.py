"""The review page's two lists in date order: the evidence, and what happened to the invoice."""

from dataclasses import dataclass
from datetime import date, datetime

from core.models import AuditEntry
from invoices.models import Decision, Evidence, EvidenceKind, Invoice, Review, Source

_EVIDENCE_TONES = {
    EvidenceKind.TERM: "info",
    EvidenceKind.PRICE_LIST: "info",
    EvidenceKind.PRECEDENT: "good",
    EvidenceKind.COMPLIANT: "good",
    EvidenceKind.OBJECTION: "bad",
    EvidenceKind.DUPLICATE: "bad",
}
_DONE = {"approve": "Approved", "reject": "Rejected", "escalate": "Escalated"}
_REVISED = {
    "invoice.confirmed": "Confirmed",
    "invoice.edited": "Edited",
    "invoice.discarded": "Discarded",
    "invoice.replaced": "Replaced, through an approval",
}
_FIELD_NAMES = {"accounts": "IBAN", "issue_date": "date", "order_ref": "order", "type_code": "type"}


@dataclass(frozen=True)
class Moment:
    """A stop on the evidence timeline: cited evidence of one kind, or with none the invoice itself."""

    date: date
    evidence: list[Evidence]

    @property
    def tone(self) -> str:
        return _EVIDENCE_TONES.get(EvidenceKind(self.evidence[0].kind), "")


def timeline(invoice: Invoice, evidence: list[Evidence]) -> list[Moment]:
    """Oldest first. A run of approvals that no longer count is one stop, so that the term that ended it stands out."""
    moments: list[Moment] = []
    for cited in sorted(evidence, key=lambda cited: (cited.date, cited.pk)):
        if moments and cited.kind == moments[-1].evidence[0].kind == EvidenceKind.SUPERSEDED:
            moments[-1].evidence.append(cited)
        else:
            moments.append(Moment(cited.date, [cited]))
    return sorted([*moments, Moment(invoice.issue_date, [])], key=lambda moment: moment.date)


@dataclass(frozen=True)
class Event:
    at: datetime
    text: str
    review_id: int | None = None


def events(invoice: Invoice, reviews: list[Review], decisions: list[Decision]) -> list[Event]:
    """Newest first."""
    arrival = "Imported" if invoice.source in (Source.HISTORY, Source.SPREADSHEET) else "Entered"
    found = [Event(invoice.received_at, f"{arrival} by {invoice.entered_by}" if invoice.entered_by else arrival)]
    found += _revisions(invoice)
    found += [Event(one.reviewed_at, f"Reviewed, with the advice to {one.recommendation}", one.pk) for one in reviews]
    for decision in decisions:
        done = f"{_DONE[decision.outcome]} by {decision.decided_by_name or 'staff'}"
        found.append(Event(decision.decided_at, f"{done}: {decision.reason}" if decision.reason else done))
        if decision.withdrawn_at:
            undone = f"Decision withdrawn by {decision.withdrawn_by or 'Backdesk'}: {decision.withdrawal_reason}"
            found.append(Event(decision.withdrawn_at, undone))
    return sorted(found, key=lambda event: event.at)[::-1]


def _revisions(invoice: Invoice) -> list[Event]:
    """Whoever approves should see who changed the figures, and which."""
    entries = AuditEntry.objects.filter(target_type=Invoice._meta.label_lower, target_id=invoice.pk)
    found = []
    for entry in entries.filter(action__in=_REVISED).select_related("actor").order_by("id"):
        text = f"{_REVISED[entry.action]} by {entry.actor or 'the operator'}"
        if entry.action == "invoice.edited":
            names = [_FIELD_NAMES.get(name, name.replace("_", " ")) for name in entry.facts["fields"]]
            text += f": {', '.join(names) or 'vendor'}"
        elif entry.action == "invoice.discarded":
            text += f": {entry.facts['reason']}"
        found.append(Event(entry.at, text))
    return found
