"""A vendor's findings and terms on one time axis, a lane for each kind of finding."""

from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal

from invoices.models import Effect, Finding, FindingKind, Invoice, Outcome, Status, Term, Vendor
from invoices.rules.keys import detail_key
from invoices.selectors.terms import standing_terms

MOST_INVOICES = 400
LONGEST_SPAN = timedelta(days=730)


@dataclass(frozen=True)
class Mark:
    invoice: Invoice
    amount: Decimal | None
    outcome: str  # automatic, approved, rejected or waiting


@dataclass
class Lane:
    kind: str  # a finding, or "" for the invoices that had none
    marks: list[Mark] = field(default_factory=list)
    terms: list[Term] = field(default_factory=list)


@dataclass(frozen=True)
class Turn:
    """A term that forbade what people used to approve, and how the vendor has billed since."""

    term: Term
    approved_before: int
    kept_since: int
    broken_since: int


@dataclass(frozen=True)
class Timeline:
    first_date: date
    last_date: date
    lanes: list[Lane]
    notes: list[Term]  # the vendor's terms that have only text: they bear on every lane
    turns: list[Turn]
    invoices: list[Invoice]  # newest first


def vendor_timeline(vendor: Vendor, *, today: date) -> Timeline:
    newest = (
        Invoice.objects.current()
        .filter(vendor=vendor)
        .order_by("-issue_date", "-id")
        .prefetch_related("findings")
        .defer("document")
    )
    invoices = list(newest[:MOST_INVOICES])
    last = invoices[0].issue_date if invoices else today
    invoices = [invoice for invoice in invoices if last - invoice.issue_date <= LONGEST_SPAN]
    first = invoices[-1].issue_date if invoices else today
    lanes = {kind: Lane(kind) for kind in (*FindingKind.values, "")}
    for invoice in reversed(invoices):
        findings = list(invoice.findings.all())
        for finding in findings:
            lanes[finding.kind].marks.append(Mark(invoice, finding.amount, _outcome(invoice, finding)))
        if not findings:
            lanes[""].marks.append(Mark(invoice, None, _outcome(invoice, None)))
    notes = []
    for term in standing_terms(vendor).exclude(effective_to__lt=first).order_by("effective_from", "id"):
        if term.finding and (term.vendor_id or lanes[term.finding].marks):
            lanes[term.finding].terms.append(term)
        elif term.vendor_id:
            notes.append(term)
        if term.vendor_id and term.effective_from <= today:
            last = max(last, term.effective_from)
    turns = [turn for lane in lanes.values() for term in lane.terms if (turn := _turn(term, invoices))]
    return Timeline(first, last, [lane for lane in lanes.values() if lane.marks or lane.terms], notes, turns, invoices)


def _outcome(invoice: Invoice, finding: Finding | None) -> str:
    if invoice.automatic:
        return "automatic"
    if invoice.status == Status.APPROVED or (finding and finding.verdict == Outcome.APPROVE):
        return "approved"
    return "rejected" if invoice.status == Status.REJECTED else "waiting"


def _turn(term: Term, invoices: list[Invoice]) -> Turn | None:
    if term.effect != Effect.FORBID:
        return None
    billed = {
        invoice
        for invoice in invoices
        for found in invoice.findings.all()
        if found.kind == term.finding and term.detail_key in ("", detail_key(found.kind, found.detail))
    }
    before = [one for one in billed if one.governing_date < term.effective_from and one.status == Status.APPROVED]
    since = [
        one
        for one in invoices
        if term.effective_from <= one.governing_date <= (term.effective_to or date.max) and not one.is_credit
    ]
    broken = len(billed.intersection(since))
    return Turn(term, len(before), len(since) - broken, broken) if before else None
