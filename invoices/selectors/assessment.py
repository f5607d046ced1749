"""Match, recall, recommend and guard for one document, without writing anything."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

from invoices.documents import ParsedInvoice
from invoices.models import Controls, Cover, EvidenceKind, Invoice, Status, Vendor
from invoices.rules import guard
from invoices.rules.facts import Citation, Recommendation, Ruling
from invoices.rules.match import Match, is_prepayment, match
from invoices.rules.practice import Practice
from invoices.rules.recommend import recommend
from invoices.selectors.books import books_for
from invoices.selectors.controls import buyer_facts, controls
from invoices.selectors.evidence import cite_duplicates, cite_grounds
from invoices.selectors.history import ceiling_left, history_for
from invoices.selectors.practice import cite_practice
from invoices.selectors.trust import cite_trust
from invoices.selectors.vendors import currency_of


@dataclass(frozen=True, kw_only=True)
class Assessment:
    document: ParsedInvoice
    vendor: Vendor | None
    controls: Controls
    match: Match
    credited_id: int | None
    rulings: Sequence[Ruling]
    citations: Sequence[Citation]
    recommendation: Recommendation  # by the built-in rules
    guard_obstacles: Sequence[str]

    @property
    def obstacles(self) -> list[str]:
        """Why it would wait for a person."""
        if self.guard_obstacles:
            return list(self.guard_obstacles)
        if not self.controls.autopilot:
            return ["Automatic approval is switched off."]
        return ["Shadow mode is on: this would have been approved automatically."] if self.controls.shadow_mode else []

    @property
    def automatic(self) -> bool:
        return not self.obstacles

    @property
    def held(self) -> bool:
        return any(ruling.cover == Cover.HOLD for ruling in self.rulings)

    @property
    def conflicts(self) -> list[str]:
        """The kinds of finding on which a term goes against what people used to approve."""
        cited = {(citation.finding, citation.kind) for citation in self.citations}
        kinds = dict.fromkeys(ruling.kind.value for ruling in self.rulings)
        return [kind for kind in kinds if {(kind, EvidenceKind.TERM), (kind, EvidenceKind.SUPERSEDED)} <= cited]

    @cached_property
    def fingerprint(self) -> str:
        """Equal for two assessments that rest on the same facts."""
        shares = [(share.ordered.id, share.quantity) for share in self.match.allocations]
        orders = [order.id for order in self.match.orders]
        facts = (self.document, self.match.governing_date, orders, shares, self.rulings, self.citations, self.obstacles)
        agreed = "".join(repr(line.agreed) for line in self.match.comparisons if line.agreed)
        return hashlib.sha256(f"{facts!r}{agreed}".encode()).hexdigest()


def assess_invoice(invoice: Invoice, *, use_memory: bool = True) -> Assessment:
    """Against the books as they are now. Without memory means with no terms, prices or precedents."""
    stated, issue_date, vendor = invoice.stated, invoice.issue_date, invoice.vendor
    document = replace(stated, issue_date=issue_date, currency=stated.currency or currency_of(vendor))
    own_id, settings = invoice.id, controls()
    books = replace(books_for(document, invoice, settings.automatic_limit), hotel=buyer_facts(settings))
    if books.practice and not use_memory:
        books = replace(books, practice=Practice())
    matched = match(document, books)
    history = guard.History(governing_date=matched.governing_date, currency=document.currency)
    if vendor and use_memory:
        history = history_for(matched.found, document, vendor, matched.governing_date, own_id)
    judgements = [judgement for found in matched.found if (judgement := guard.judge(found, history))]
    rulings = [judgement.ruling for judgement in judgements]
    citations = list(cite_duplicates(matched.repeated))
    if matched.practice:
        citations += cite_practice(matched.practice, matched.comparisons, document.currency)
    ceiling: Decimal | None = None
    if vendor:
        citations += [c for each in judgements for c in cite_grounds(each, vendor, matched.governing_date, own_id)]
        ceiling = ceiling_left(vendor, issue_date, own_id)
        if ceiling and document.currency != currency_of(vendor):
            ceiling = Decimal(0)  # it is in the vendor's currency
    citations += cite_trust(invoice)
    recommendation = recommend(rulings, complied_since=any(c.kind == EvidenceKind.COMPLIANT for c in citations))
    obstacles = guard.obstacles(rulings, recommendation, credit=document.is_credit, ceiling_left=ceiling)
    return Assessment(
        document=document,
        vendor=vendor,
        controls=settings,
        match=matched,
        credited_id=books.credited.id if books.credited else None,
        rulings=rulings,
        citations=citations,
        recommendation=recommendation,
        guard_obstacles=[*obstacles, *_reserved(stated, invoice)],
    )


def _reserved(stated: ParsedInvoice, invoice: Invoice) -> list[str]:
    """Reasons apart from the findings to leave it to a person."""
    reasons = (
        (is_prepayment(stated), "A payment in advance always goes to a person."),
        (stated.paid_by, f"It is paid by {stated.paid_by}, so no transfer would be made."),
        (not stated.currency and not stated.unconfirmed, "The document states no currency."),
        (invoice.status == Status.ESCALATED, "A person escalated it."),
        (invoice.reopened, "An earlier decision on it was undone."),
    )
    return [sentence for applies, sentence in reasons if applies]
