"""Why an invoice waits, and whether it is clean. With its review and findings loaded, neither costs a query."""

from dataclasses import dataclass
from decimal import Decimal

from invoices.models import WAITING, Cover, Finding, FindingKind, Invoice, Outcome, Source, Status
from invoices.rules.money import ZERO, rounded
from invoices.rules.vocabulary import COVERED
from invoices.triage.stakes import GRAVE

# A kind that is in neither table goes by its label.
WORDS: dict[str, str] = {
    FindingKind.DUPLICATE: "Possible copy",
    FindingKind.UNCONFIRMED: "Figures to confirm",
    FindingKind.WRONG_BUYER: "Made out to another buyer",
    FindingKind.NOT_RECEIVED: "Goods not received",
    FindingKind.ARITHMETIC: "Does not add up",
}
BEFORE_AMOUNT: dict[str, str] = {
    FindingKind.PRICE: "Price up",
    FindingKind.QUANTITY: "Quantity over by",
    FindingKind.TAX: "Tax off by",
    FindingKind.FREIGHT: "Freight",
    FindingKind.EXTRA_CHARGE: "Extra charge",
}
# Unconfirmed figures come before the rest, which may only follow from a misreading.
_FIRST = (*GRAVE, FindingKind.UNCONFIRMED)
_LAST = (FindingKind.OVER_LIMIT, FindingKind.NO_ORDER)


@dataclass(frozen=True)
class Reason:
    words: str
    is_grave: bool = False


def reasons(invoice: Invoice) -> list[Reason]:
    """The weightiest first. None for an invoice that does not wait for a person."""
    if invoice.status not in WAITING or invoice.source == Source.HISTORY:
        return []
    uncovered = sorted(_uncovered(invoice), key=_weight)
    if is_clean(invoice):
        return [Reason("Only lacks an order" if uncovered else "Automatic approval was off")]
    found = [
        Reason(_words(each, invoice.currency), each.kind in GRAVE or each.cover == Cover.FORBIDDEN)
        for each in uncovered
    ]
    if any(each.kind != FindingKind.NO_ORDER or each.cover != Cover.NONE for each in uncovered):
        return list(dict.fromkeys(found))
    return [Reason(_apart_from_findings(invoice)), *found]


def why(invoice: Invoice) -> str:
    return next((reason.words for reason in reasons(invoice)), "")


def is_clean(invoice: Invoice) -> bool:
    """Whether it may be approved together with others: nothing keeps it from approval but the lack of an order."""
    review = invoice.review
    if review is None or invoice.status != Status.NEEDS_REVIEW or review.recommendation == Outcome.REJECT:
        return False
    if invoice.is_credit or invoice.is_prepayment or invoice.reopened:
        return False
    uncovered = _uncovered(invoice)
    if any((each.kind, each.cover) != (FindingKind.NO_ORDER, Cover.NONE) for each in uncovered):
        return False
    # Each uncovered finding is one obstacle. A further one is something else: a ceiling, or a model's doubt.
    return review.guard_passed or len(review.obstacles) == len(uncovered)


def _uncovered(invoice: Invoice) -> list[Finding]:
    return [finding for finding in invoice.findings.all() if finding.cover not in COVERED]


def _weight(finding: Finding) -> tuple[int, bool, bool, bool, Decimal]:
    place = _FIRST.index(finding.kind) if finding.kind in _FIRST else len(_FIRST)
    is_allowed, is_slight = finding.cover != Cover.FORBIDDEN, finding.kind in _LAST
    return place, is_allowed, is_slight, finding.cover != Cover.HOLD, -(finding.amount or ZERO)


def _words(finding: Finding, currency: str) -> str:
    words = WORDS.get(finding.kind, str(finding))
    if finding.kind == FindingKind.QUANTITY and finding.unmeasured:
        words = "Units to check"
    elif finding.kind in BEFORE_AMOUNT and finding.amount and not finding.unmeasured:
        words = f"{BEFORE_AMOUNT[finding.kind]} {rounded(finding.amount, currency):,f}"
    return f"{words}, against a term" if finding.cover == Cover.FORBIDDEN else words


def _apart_from_findings(invoice: Invoice) -> str:
    causes = (
        (invoice.status == Status.ESCALATED, "Escalated"),
        (invoice.is_credit, "Credit note"),
        (invoice.is_prepayment, "Payment in advance"),
        (invoice.reopened, "Decision undone"),
    )
    return next((words for applies, words in causes if applies), "Needs a closer look")
