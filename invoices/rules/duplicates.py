"""Whether a document repeats an earlier one of the same vendor and type."""

from invoices.rules.dates import add_months
from invoices.rules.facts import DocumentFacts
from invoices.rules.keys import key, number_cores, number_keys


def repeats(new: DocumentFacts, earlier: DocumentFacts) -> str | None:
    """What the two have in common, if that makes the new one a duplicate."""
    same_total = new.total == earlier.total
    if new.sha256 and new.sha256 == earlier.sha256:
        return "the same file"
    if _agree(number_keys(new.number), number_keys(earlier.number)):
        if same_total:
            return "the same number and total"
        first, second = sorted((new.issue_date, earlier.issue_date))
        if second <= add_months(first, 6):
            return "the same number, within six months"
    if same_total and _agree(number_cores(new.number), number_cores(earlier.number)):
        return "the same total, and the same number but for letters"
    if same_total and new.issue_date == earlier.issue_date and _same_order(new, earlier):
        return "the same order, date and total"
    return None


def _agree(one: tuple[str, str], other: tuple[str, str]) -> bool:
    return any(mine and mine == theirs for mine, theirs in zip(one, other, strict=True))


def _same_order(one: DocumentFacts, other: DocumentFacts) -> bool:
    if one.order_id and other.order_id:
        return one.order_id == other.order_id
    return bool(key(one.order_ref)) and key(one.order_ref) == key(other.order_ref)
