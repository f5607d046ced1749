"""An invoice as its document states it. Nothing here is recomputed or corrected; None and "" mean "not stated"."""

from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from typing import Self

from invoices.documents.codes import CREDIT_NOTE, CREDIT_TYPE_CODES, DEBIT_NOTE, INVOICE
from invoices.documents.codes import PREPAYMENT as PREPAYMENT

# Their standards fix the sign. People and other programs often write a credit note's figures with a minus.
_SIGNED_SYNTAXES = ("ubl", "cii", "zugferd1")


class UnreadableDocument(Exception):
    """The file is no invoice that can be read. The message gives the reason in words for the user."""

    def __init__(self, message: str, *, fields: dict[str, str] | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.fields = fields or {}  # for JSON: {"lines[0].quantity": "is not a number"}


class PlainPdf(UnreadableDocument):
    """A sound PDF that carries no invoice data, so its figures can only come from its pages."""


def _negated(amount: Decimal | None) -> Decimal | None:
    return None if amount is None else 0 - amount


@dataclass(frozen=True, kw_only=True)
class Adjustment:
    """A charge or an allowance, before tax. A charge's amount adds to the bill and an allowance's takes away."""

    description: str
    amount: Decimal
    reason_code: str = ""  # UNTDID 7161 for charges ("FC" is freight, and is given to logistics charges), else 5189
    tax_rate: Decimal | None = None  # percent; on a line, the line's rate applies

    def negated(self) -> Self:
        return replace(self, amount=0 - self.amount)


@dataclass(frozen=True, kw_only=True)
class ParsedLine:
    """A billed line. `amount` should be quantity × unit_price ÷ base_quantity + charges − allowances."""

    description: str
    item: str = ""  # the buyer's item number if given, else the seller's, else the global one
    other_items: tuple[str, ...] = ()  # the remaining item numbers
    unit: str = ""  # a UN/ECE code such as "C62", or free text
    quantity: Decimal | None = None
    unit_price: Decimal | None = None  # net of any discount on the price
    base_quantity: Decimal = Decimal(1)  # the price is for this many units; never zero
    amount: Decimal | None = None
    tax_rate: Decimal | None = None  # percent
    order_ref: str = ""  # only where the line names an order itself
    order_line: str = ""
    charges: tuple[Adjustment, ...] = ()
    allowances: tuple[Adjustment, ...] = ()

    @property
    def is_billed(self) -> bool:
        """False for a heading or a comment, which has no quantity, price or amount."""
        return any((self.quantity, self.unit_price, self.amount, self.charges, self.allowances))

    def negated(self) -> Self:
        flip_price = self.unit_price is not None and self.unit_price < 0
        return replace(
            self,
            quantity=self.quantity if flip_price else _negated(self.quantity),
            unit_price=_negated(self.unit_price) if flip_price else self.unit_price,
            amount=_negated(self.amount),
            charges=tuple(charge.negated() for charge in self.charges),
            allowances=tuple(allowance.negated() for allowance in self.allowances),
        )


@dataclass(frozen=True, kw_only=True)
class ParsedInvoice:
    """A whole document. Every reader but the plain-PDF one gives number, issue_date, a seller and total."""

    syntax: str  # "json", "ubl", "cii", "zugferd1", "fapiao", "upd", "fatturapa", "ksef"; "pdf" if read from a page
    type_code: str = INVOICE
    number: str
    issue_date: date | None
    currency: str
    seller_name: str  # the legal name; for JSON, the `vendor` field, which may be a code
    seller_aliases: tuple[str, ...] = ()  # trading names
    seller_tax_ids: tuple[str, ...] = ()  # the VAT number first
    payee_name: str = ""  # only if someone other than the seller is to be paid
    buyer_names: tuple[str, ...] = ()  # the legal name first
    buyer_tax_ids: tuple[str, ...] = ()
    marked_as: str = ""  # what it says of itself that a person must weigh, such as "a copy" or "a test"
    accounts: tuple[str, ...] = ()  # every account that the document asks to be paid into
    order_ref: str = ""
    original_invoice: str = ""  # the invoice that a credit note or correction refers to
    payment_terms: str = ""
    due_date: date | None = None
    direct_debit: bool = False  # collected by direct debit or card: not to be transferred
    paid_by: str = ""  # any other way of settling it that is no transfer, such as "cash"
    note: str = ""
    lines: tuple[ParsedLine, ...] = ()  # billed lines only: no headings, comments or sub-lines
    unbilled_lines: int = 0  # how many top-level lines were headings or comments
    charges: tuple[Adjustment, ...] = ()
    allowances: tuple[Adjustment, ...] = ()
    line_total: Decimal | None = None
    total_without_tax: Decimal | None = None
    tax_total: Decimal | None = None  # in the invoice's own currency
    total: Decimal | None  # with tax, before prepaid and rounding
    prepaid: Decimal | None = None
    rounding: Decimal | None = None
    paid_for_others: Decimal | None = None  # third parties' amounts collected with this invoice, added to payable
    withheld: Decimal | None = None  # tax that the buyer pays to the state instead, taken off payable
    payable: Decimal | None = None
    printed_total: Decimal | None = None  # set only when a hybrid PDF's page shows a total unlike its XML's
    unconfirmed: bool = False  # the figures were read from a page, and a person must confirm them

    @property
    def is_credit(self) -> bool:
        """A credit note, or an invoice whose total is negative. An e-credit note with a negative total is a bill."""
        negative = self.total is not None and self.total < 0
        if self.type_code in CREDIT_TYPE_CODES:
            return not (negative and self.syntax in _SIGNED_SYNTAXES)
        return negative

    @property
    def is_settled_otherwise(self) -> bool:
        return self.direct_debit or bool(self.paid_by)

    @property
    def order_refs(self) -> tuple[str, ...]:
        """Every order named, by the document or by a line, in order of appearance."""
        named = (self.order_ref, *(line.order_ref for line in self.lines))
        return tuple(dict.fromkeys(ref for ref in named if ref))

    def with_positive_total(self) -> Self:
        """The same document, with negative figures turned into those of a plain credit note or debit note."""
        if self.total is None or self.total >= 0:
            return self
        credit_code = self.type_code if self.type_code in CREDIT_TYPE_CODES else CREDIT_NOTE
        return replace(
            self,
            type_code=credit_code if self.is_credit else DEBIT_NOTE,
            lines=tuple(line.negated() for line in self.lines),
            charges=tuple(charge.negated() for charge in self.charges),
            allowances=tuple(allowance.negated() for allowance in self.allowances),
            line_total=_negated(self.line_total),
            total_without_tax=_negated(self.total_without_tax),
            tax_total=_negated(self.tax_total),
            total=_negated(self.total),
            prepaid=_negated(self.prepaid),
            rounding=_negated(self.rounding),
            paid_for_others=_negated(self.paid_for_others),
            withheld=_negated(self.withheld),
            payable=_negated(self.payable),
            printed_total=_negated(self.printed_total),
        )
