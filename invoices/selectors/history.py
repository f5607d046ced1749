"""Stage two: terms by date and precedents by index. It reads a few rows for each finding, however long the history."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import Any

from django.db.models import Q, QuerySet, Sum

from invoices.documents import ParsedInvoice
from invoices.models import HOLDS, Cover, Finding, FindingKind, Invoice, InvoiceType, Vendor, Verdict
from invoices.models.decisions import OBJECTION, PRECEDENT
from invoices.rules import guard
from invoices.rules.dates import month_of
from invoices.rules.facts import Found, VerdictFacts
from invoices.rules.guard import History
from invoices.rules.money import ZERO
from invoices.selectors.terms import standing_terms, term_facts

MOST_CITED = 5
# With more findings than this, one query first finds those that have any precedent.
MANY_FINDINGS = 10
_COLUMNS = {
    "decision_id": "decision_id",
    "invoice_id": "decision__invoice_id",
    "invoice_number": "decision__invoice__number",
    "decided_by": "decision__decided_by_name",
    "reason": "decision__reason",
    **{name: name for name in ("invoice_date", "given_at", "kind", "detail", "amount", "currency", "outcome", "once")},
    "percent": "percent",
}


def history_for(
    findings: Sequence[Found], document: ParsedInvoice, vendor: Vendor, governing_date: date, own_id: int | None
) -> History:
    """Enough of the vendor's history that the guard rules as it would on all of it."""
    assert document.issue_date is not None
    history = History(governing_date=governing_date, currency=document.currency)
    coverable = [found for found in findings if found.kind not in HOLDS]
    if not coverable:
        return history
    terms = standing_terms(vendor).filter(effective_from__lte=governing_date).order_by("effective_from", "id")
    history = replace(history, terms=[term_facts(term) for term in terms.select_related("vendor")])
    theirs = Verdict.objects.filter(vendor=vendor).exclude(decision__invoice_id=own_id or 0)
    sought = [found for found in coverable if not found.minor and not found.above_practice]
    if len(sought) > MANY_FINDINGS:
        like = theirs.filter(PRECEDENT, detail_key__in={found.detail_key for found in sought})
        known = set(like.values_list("kind", "detail_key").distinct())
        sought = [found for found in sought if (found.kind, found.detail_key) in known]
    disputed = []
    if any(found.kind == FindingKind.EXTRA_CHARGE for found in sought):
        charges = theirs.filter(OBJECTION, kind=FindingKind.EXTRA_CHARGE)
        disputed = list(charges.values_list("detail", "detail_key").distinct())
    verdicts = [verdict for found in sought for verdict in _verdicts(found, theirs, history, disputed)]
    orderless = any(found.kind == FindingKind.NO_ORDER for found in sought) and (
        _approved_in_month(vendor, document.issue_date, own_id).filter(kind=FindingKind.NO_ORDER).exists()
    )
    return replace(history, verdicts=list(dict.fromkeys(verdicts)), orderless_this_month=orderless)


def ceiling_left(vendor: Vendor, issue_date: date, own_id: int | None) -> Decimal | None:
    """What precedent may still approve for the month of this date."""
    if vendor.precedent_ceiling is None:
        return None
    used = _approved_in_month(vendor, issue_date, own_id).filter(invoice__automatic=True, cover=Cover.PRECEDENT)
    return vendor.precedent_ceiling - (used.aggregate(sum=Sum("amount"))["sum"] or ZERO)


def compliant_invoices(vendor: Vendor, kind: str, first: date, last: date, own_id: int | None) -> list[Invoice]:
    """Of the latest approved invoices between the dates, a few that lack the finding, oldest first."""
    rows = Invoice.objects.approved().filter(vendor=vendor, type=InvoiceType.INVOICE, issue_date__range=(first, last))
    rows = rows.exclude(id=own_id or 0).only("number", "issue_date", "total", "currency")
    latest = list(rows.order_by("-issue_date", "-total")[: 5 * MOST_CITED])
    # Asked apart, since a join would let PostgreSQL read every finding of this kind.
    offending = set(Finding.objects.filter(invoice__in=latest, kind=kind).values_list("invoice_id", flat=True))
    return [invoice for invoice in latest if invoice.id not in offending][:MOST_CITED][::-1]


def _approved_in_month(vendor: Vendor, day: date, own_id: int | None) -> QuerySet[Finding]:
    invoices = Invoice.objects.approved().filter(vendor=vendor, issue_date__range=month_of(day))
    return Finding.objects.filter(invoice__in=invoices.exclude(id=own_id or 0))


def _verdicts(
    found: Found, theirs: QuerySet[Verdict], history: History, disputed: Sequence[tuple[str, str]]
) -> list[VerdictFacts]:
    """The last objections, the newest, largest and steepest precedents, and a few approvals that no longer count.

    `disputed` holds the name and key of every extra charge that was objected to, since a plural counts too.
    """
    spellings = {its_key for detail, its_key in disputed if guard.names_finding(detail, its_key, found)}
    against = theirs.filter(OBJECTION, kind=found.kind, detail_key__in={"", found.detail_key, *spellings})
    objections = _read((against, "-invoice_date", 1), (against, "-given_at", 1))
    first = guard.first_precedent_date(found, replace(history, verdicts=objections))
    approvals = theirs.filter(
        PRECEDENT,
        kind=found.kind,
        detail_key=found.detail_key,
        currency=history.currency,
        invoice_date__range=(guard.year_start(history.governing_date), history.governing_date),
    )
    current = approvals.filter(*(Q(given_at__gt=each.given_at) for each in objections), invoice_date__gte=first)
    return objections + _read(
        (current, "-invoice_date -id", MOST_CITED),
        (current.filter(amount__isnull=False), "-amount", 1),
        (current.filter(percent__isnull=False), "-percent", 1),
        (approvals.filter(invoice_date__lt=first), "-invoice_date -id", MOST_CITED),
    )


def _read(*branches: tuple[QuerySet[Verdict], str, int]) -> list[VerdictFacts]:
    """The first few of each (rows, ordering, count), in one query."""
    parts: list[Any] = [
        rows.order_by(*ordering.split()).values_list(*_COLUMNS.values())[:count] for rows, ordering, count in branches
    ]
    facts = [VerdictFacts(**dict(zip(_COLUMNS, row, strict=True))) for row in parts[0].union(*parts[1:])]
    return sorted(facts, key=lambda verdict: (verdict.invoice_date, verdict.decision_id))
