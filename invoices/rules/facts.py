"""What the rules are given, and what they give back."""

from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal

from invoices.rules.keys import detail_key
from invoices.rules.money import ZERO
from invoices.rules.vocabulary import COVERED, Cover, EvidenceKind, FindingKind, Outcome

BUILT_IN = "built-in"


@dataclass(frozen=True, kw_only=True)
class OrderLineFacts:
    id: int
    order_id: int
    order: str
    line: str
    item: str = ""
    description: str
    quantity: Decimal
    unit: str = ""
    unit_price: Decimal  # for one unit, whatever base the order quotes it on
    pack_size: Decimal | None = None
    tax_rate: Decimal | None = None
    needs_receipt: bool = False
    closed: bool = False
    billed: Decimal = ZERO  # by other invoices and before Backdesk, less approved credits
    billed_before: Decimal = ZERO  # the part from before Backdesk
    lowest_billed_price: Decimal | None = None
    received: Decimal = ZERO

    @property
    def left(self) -> Decimal:
        """What may still be billed."""
        return ZERO if self.closed else max(self.quantity - self.billed, ZERO)


@dataclass(frozen=True, kw_only=True)
class Widening:
    """The last time that a clerk entered an order, or let more be billed on it."""

    at: datetime
    confirmed: bool


@dataclass(frozen=True, kw_only=True)
class OrderFacts:
    id: int
    number: str
    order_date: date
    currency: str
    terms: str = ""
    lines: tuple[OrderLineFacts, ...]
    vendor_id: int | None = None
    widened: Widening | None = None


@dataclass(frozen=True, kw_only=True)
class VendorFacts:
    id: int
    name: str
    currency: str
    iban: str = ""
    tolerance_percent: Decimal | None = None
    tolerance_amount: Decimal | None = None
    names: tuple[str, ...] = ()  # its name and aliases
    iban_confirmed: bool = True
    other_ibans: tuple[str, ...] = ()
    needs_order: bool = True


@dataclass(frozen=True, kw_only=True)
class BillRef:
    id: int
    number: str


@dataclass(frozen=True, kw_only=True)
class PriceFacts:
    """An entry of a price list, or what an approved bill charged for an item."""

    item: str = ""
    description: str
    unit: str = ""
    unit_price: Decimal  # for one unit, whatever base it is quoted on
    date: date  # the list's first day, or the bill's date
    price_id: int | None = None
    source: str = ""
    bill: BillRef | None = None
    play: Decimal = ZERO  # how much higher it may be, where it comes from rounded amounts
    lump: bool = False  # the line had no quantity
    tax_rate: Decimal | None = None


@dataclass(frozen=True, kw_only=True)
class Agreed:
    """A line's agreed price, from a list or from two approved bills."""

    unit_price: Decimal | None  # for one billed unit; None if it is listed in a unit that does not convert
    play: Decimal = ZERO
    item: str = ""
    price_id: int | None = None
    listed_from: date | None = None
    listed_unit: str = ""
    source: str = ""
    bills: tuple[BillRef, ...] = ()


@dataclass(frozen=True, kw_only=True)
class BuyerFacts:
    """How a bill may name this hotel."""

    names: tuple[str, ...]
    tax_ids: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class DocumentFacts:
    """Another stored invoice or credit note."""

    id: int
    number: str
    issue_date: date
    total: Decimal
    currency: str
    status: str
    order_id: int | None = None
    order_ref: str = ""
    sha256: str = ""
    iban: str = ""
    other_vendor: str = ""  # whose it is, if not this document's vendor's


@dataclass(frozen=True, kw_only=True)
class TermFacts:
    id: int
    own: bool  # this vendor's, as against company-wide
    effective_from: date
    effective_to: date | None = None
    finding: str = ""
    detail_key: str = ""
    effect: str = ""
    limit: Decimal | None = None
    text: str
    detail: str = ""
    currency: str = ""  # of the limit; blank: any


@dataclass(frozen=True, kw_only=True)
class VerdictFacts:
    """A person's standing word on a finding, on another of this vendor's invoices."""

    decision_id: int
    invoice_id: int
    invoice_number: str
    invoice_date: date
    given_at: datetime
    kind: str
    detail: str = ""
    amount: Decimal | None = None
    currency: str
    outcome: str
    once: bool = False
    decided_by: str = ""
    reason: str = ""
    percent: Decimal | None = None


@dataclass(frozen=True, kw_only=True)
class Found:
    """A finding, before memory is consulted."""

    kind: FindingKind
    text: str
    amount: Decimal | None = None
    detail: str = ""
    unmeasured: bool = False  # its true size is unknown, so nothing can cover it
    minor: bool = False  # it counts as a finding only if a term goes against it
    percent: Decimal | None = None  # how far its steepest line is above the order
    goods: bool = False  # an ordinary line, on which only a term that names it rules
    precedents_from: date | None = None  # the start of the price list that it goes against
    above_practice: bool = False  # above a price that approvals set, so those approvals cannot excuse it

    @property
    def detail_key(self) -> str:
        return detail_key(self.kind, self.detail)


@dataclass(frozen=True, kw_only=True)
class Ruling:
    """A finding, and where it stands with the guard."""

    kind: FindingKind
    text: str
    amount: Decimal | None = None
    detail: str = ""
    unmeasured: bool = False
    cover: Cover
    reason: str
    precedents: int = 0
    percent: Decimal | None = None

    @property
    def covered(self) -> bool:
        return self.cover in COVERED


@dataclass(frozen=True, kw_only=True)
class Citation:
    kind: EvidenceKind
    date: date
    text: str
    finding: str = ""
    term_id: int | None = None
    decision_id: int | None = None
    invoice_id: int | None = None


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """A line or charge of the invoice beside the order line that it bills, or its agreed price."""

    description: str
    item: str = ""
    quantity: Decimal | None = None
    unit: str = ""
    unit_price: Decimal | None = None
    base_quantity: Decimal = Decimal(1)
    amount: Decimal
    tax_rate: Decimal | None = None
    ordered: OrderLineFacts | None = None
    differences: tuple[FindingKind, ...] = ()
    agreed: Agreed | None = None


@dataclass(frozen=True, kw_only=True)
class Recommendation:
    outcome: Outcome
    confidence: float
    explanation: str
    adviser: str = BUILT_IN
