"""A letter to the vendor. It gives facts and their own contract, never staff's reasons or the account on file."""

from dataclasses import dataclass
from datetime import date

from core.errors import Conflict
from core.profile import profile
from invoices.models import EvidenceKind, Finding, FindingKind, Invoice, Outcome, Status
from invoices.models.invoices import UNDECIDED
from invoices.rules.money import written
from invoices.rules.vocabulary import COVERED

# These are about our own records and limits, so the vendor has nothing to answer.
_OUR_AFFAIR = (FindingKind.OVER_LIMIT, FindingKind.UNCONFIRMED, FindingKind.UNKNOWN_VENDOR, FindingKind.SECOND_PERSON)
_SAID_INSTEAD: dict[str, str] = {
    FindingKind.BANK_CHANGE: "It names a bank account that we do not hold for you. We change an account only after "
    "confirming it with our usual contact.",
    FindingKind.NO_ORDER: "We cannot match it to an order. Please tell us who ordered it, or the order's number.",
    FindingKind.DOCUMENT_TYPE: "We cannot tell that it is an ordinary invoice that is ours to pay. Please say how it "
    "stands to your earlier ones.",
    FindingKind.UNUSUAL: "It is much larger than your usual bills. Please tell us what it is for, and who ordered it.",
    FindingKind.DUPLICATE: "It appears to repeat a document that we already have from you.",
}


@dataclass(frozen=True)
class DisputeNote:
    subject: str
    body: str


def disputed(invoice: Invoice, findings: list[Finding]) -> list[Finding]:
    """The findings to take up with the vendor: those that a person rejected, or else all that nothing covers."""
    if invoice.review_id is None or invoice.status not in (*UNDECIDED, Status.REJECTED):
        return []
    theirs = [finding for finding in findings if finding.kind not in _OUR_AFFAIR]
    rejected = [finding for finding in theirs if finding.verdict == Outcome.REJECT]
    duplicate = [finding for finding in theirs if finding.kind == FindingKind.DUPLICATE]
    return rejected or duplicate or [finding for finding in theirs if finding.cover not in COVERED]


def dispute_note(invoice: Invoice) -> DisputeNote:
    findings = disputed(invoice, list(invoice.findings.all()))
    if not findings or invoice.review is None:
        raise Conflict(f"Nothing on {invoice} is in dispute with the vendor.", code="nothing_disputed")
    evidence = list(invoice.review.evidence.select_related("term", "invoice"))
    points = []
    for finding in findings:
        sentences = [_SAID_INSTEAD.get(finding.kind, finding.text)]
        for cited in (cited for cited in evidence if cited.finding == finding.kind):
            term = cited.term
            if cited.kind == EvidenceKind.TERM and term and term.vendor_id and not term.withdrawn_at:
                if term.effective_from <= invoice.governing_date <= (term.effective_to or date.max):
                    sentences.append(f"Our agreement from {_day(term.effective_from)} says: “{term.text}”")
            elif cited.kind == EvidenceKind.DUPLICATE and cited.invoice:
                sentences.append(f"See {cited.invoice.number} of {_day(cited.invoice.issue_date)}.")
        points.append("- " + " ".join(sentences))
    what = f"{invoice.get_type_display().lower()} {invoice.number}"
    order = f", for order {invoice.order}" if invoice.order else ""
    stance = "cannot accept" if invoice.status == Status.REJECTED else "have put on hold"
    paragraphs = [
        f"Dear {invoice.vendor or invoice.vendor_name or 'Sir or Madam'},",
        f"We {stance} your {what} of {_day(invoice.issue_date)} ({written(invoice.total, invoice.currency)}{order}):",
        "\n".join(points),
        _request(findings),
        "\n".join(filter(None, ["Kind regards,", "Accounts payable", profile().name])),
    ]
    return DisputeNote(f"Your {what} of {_day(invoice.issue_date)}", "\n\n".join(paragraphs))


def _request(findings: list[Finding]) -> str:
    kinds = {finding.kind for finding in findings}
    if FindingKind.DUPLICATE in kinds:
        return "Please confirm that it is a copy, or tell us what else it is for."
    if kinds <= {FindingKind.BANK_CHANGE, FindingKind.NO_ORDER, FindingKind.UNUSUAL}:
        return "We will take it up again once this is settled."
    if kinds == {FindingKind.NOT_RECEIVED}:
        return "Please send proof of delivery, or a corrected invoice."
    return "Please send a corrected invoice, or tell us what we have overlooked."


def _day(day: date) -> str:
    return f"{day.day} {day:%B %Y}"
