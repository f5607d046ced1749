"""Whether a document repeats an earlier one, or corrects it."""

from invoices.rules.dates import add_months
from invoices.rules.facts import DocumentFacts
from invoices.rules.keys import key, number_cores, number_keys


def repeats(new: DocumentFacts, earlier: DocumentFacts) -> str | None:
    """What the two have in common, if that makes the new one a duplicate."""
    same_total = new.total == earlier.total
    if new.sha256 and new.sha256 == earlier.sha256:
        return "the same file"
    if earlier.other_vendor and not same_total:
        return None
    if same_number(new.number, earlier.number):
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


def repeats_orderless(new: DocumentFacts, earlier: DocumentFacts) -> str | None:
    """For a vendor that bills without orders. Two orders still tell two bills apart."""
    same = (new.issue_date, new.total, new.currency) == (earlier.issue_date, earlier.total, earlier.currency)
    on_two_orders = new.order_id and earlier.order_id and new.order_id != earlier.order_id
    return "the same date and total" if same and not on_two_orders and not earlier.other_vendor else None


def differs(new: DocumentFacts, earlier: DocumentFacts) -> bool:
    """Whether it asks for another sum, on another order or into another account, as a corrected bill would."""
    return not (new.sha256 and new.sha256 == earlier.sha256) and (
        (new.total, new.currency, key(new.order_ref), key(new.iban))
        != (earlier.total, earlier.currency, key(earlier.order_ref), key(earlier.iban))
    )


def same_number(one: str, other: str) -> bool:
    return _agree(number_keys(one), number_keys(other))


def _agree(one: tuple[str, str], other: tuple[str, str]) -> bool:
    return any(mine and mine == theirs for mine, theirs in zip(one, other, strict=True))


def _same_order(one: DocumentFacts, other: DocumentFacts) -> bool:
    if one.order_id and other.order_id:
        return one.order_id == other.order_id
    return bool(key(one.order_ref)) and key(one.order_ref) == key(other.order_ref)
