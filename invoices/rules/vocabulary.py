"""The words of a review."""

from django.db.models import TextChoices


class FindingKind(TextChoices):
    FREIGHT = "freight", "Freight"
    EXTRA_CHARGE = "extra_charge", "Extra charge"
    PRICE = "price", "Higher price"
    QUANTITY = "quantity", "Excess quantity"
    TAX = "tax", "Tax difference"
    TERMS = "terms", "Other payment terms"
    ORDER_REFERENCE = "order_reference", "Wrong order number"
    NO_ORDER = "no_order", "No order"
    DUPLICATE = "duplicate", "Duplicate"
    BANK_CHANGE = "bank_change", "New bank account"
    NOT_RECEIVED = "not_received", "Not received"
    CURRENCY = "currency", "Other currency"
    ARITHMETIC = "arithmetic", "Wrong sums"
    UNKNOWN_VENDOR = "unknown_vendor", "Unknown vendor"
    OVER_LIMIT = "over_limit", "Over the automatic limit"
    UNCONFIRMED = "unconfirmed", "Unconfirmed figures"
    DOCUMENT_TYPE = "document_type", "No ordinary bill"
    WRONG_BUYER = "wrong_buyer", "Another buyer"
    SECOND_PERSON = "second_person", "Needs a second person"
    UNUSUAL = "unusual", "Unusually large"


# No term or precedent ever covers these.
HOLDS = frozenset(
    {
        FindingKind.DUPLICATE,
        FindingKind.BANK_CHANGE,
        FindingKind.NOT_RECEIVED,
        FindingKind.CURRENCY,
        FindingKind.ARITHMETIC,
        FindingKind.UNKNOWN_VENDOR,
        FindingKind.OVER_LIMIT,
        FindingKind.UNCONFIRMED,
        FindingKind.DOCUMENT_TYPE,
        FindingKind.WRONG_BUYER,
        FindingKind.SECOND_PERSON,
        FindingKind.UNUSUAL,
    }
)
# These are told apart by their detail: the charge's name, or the payment terms.
DETAILED = frozenset({FindingKind.EXTRA_CHARGE, FindingKind.TERMS})
# No money is at stake in these.
AMOUNTLESS = frozenset({FindingKind.TERMS, FindingKind.ORDER_REFERENCE})


class Outcome(TextChoices):
    """What a person decides, and what a review recommends."""

    APPROVE = "approve", "Approve"
    REJECT = "reject", "Reject"
    ESCALATE = "escalate", "Escalate"


class Effect(TextChoices):
    ALLOW = "allow", "Allow"
    FORBID = "forbid", "Forbid"


class Cover(TextChoices):
    """Where a finding stands with the guard."""

    TERM = "term", "Allowed by a term"
    PRECEDENT = "precedent", "Covered by precedent"
    FORBIDDEN = "forbidden", "Forbidden by a term"
    HOLD = "hold", "Held for a person"
    NONE = "none", "Not covered"


COVERED = frozenset({Cover.TERM, Cover.PRECEDENT})


class EvidenceKind(TextChoices):
    TERM = "term", "Contract term"
    PRICE_LIST = "price_list", "Price list"
    PRECEDENT = "precedent", "Precedent"
    OBJECTION = "objection", "Rejection or escalation"
    SUPERSEDED = "superseded", "Earlier approval that no longer counts"
    COMPLIANT = "compliant", "Compliant invoice"
    DUPLICATE = "duplicate", "Earlier document"
    TRUST = "trust", "Trusted PDF"
    MEMORY = "memory", "Recalled memory"
    REFLECTION = "reflection", "Reading of the history"
