"""What a clause may become, and the reasons to doubt it."""

from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from invoices.rules.keys import key

CONDITIONAL = "It holds only in some cases, which a term cannot check. The term would hold for every bill."
UNLIMITED = "No limit in money was recognised. Left blank, any amount is allowed."
BY_RATE = "The amount is a rate, and a term's limit is for a whole bill."
RIVALS = "Other wording rules on the same thing. Keep one."
UNFAMILIAR = "Some of its wording is not known to the rules. Check that it means this."
UNCLEAR = "No rule was recognised."


@dataclass(frozen=True, kw_only=True)
class Rule:
    """With no effect, it is a note. One with a doubt is no more than a suggestion."""

    finding: str = ""
    detail: str = ""
    effect: str = ""
    limit: Decimal | None = None
    currency: str = ""  # of the limit, as in `Sum`
    effective_from: date | None = None
    effective_to: date | None = None
    doubt: str = ""

    @property
    def subject(self) -> tuple[str, str]:
        return self.finding, key(self.detail)


def doubted(rule: Rule, doubt: str) -> Rule:
    return replace(rule, doubt=rule.doubt or doubt)
