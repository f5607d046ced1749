"""One invented invoice, and what the story says about it."""

from dataclasses import dataclass, field
from datetime import date
from decimal import ROUND_HALF_UP, Decimal

TAX_RATE = 8
Line = tuple[str, str, int, Decimal]  # item, description, quantity, unit price


def cents(amount: Decimal) -> Decimal:
    return amount.quantize(Decimal("0.01"), ROUND_HALF_UP)


@dataclass(kw_only=True)
class Bill:
    vendor: str
    number: str
    order: str
    quoted_order: str
    order_date: date
    issue_date: date
    received_date: date
    iban: str
    lines: list[Line]
    charges: list[tuple[str, Decimal]] = field(default_factory=list)
    payment_terms: str = "Net 30"
    tax_rate: int = TAX_RATE
    tax_slip: Decimal = Decimal(0)
    total_slip: Decimal = Decimal(0)
    credits: str = ""

    correct: str = "approve"
    label: str = "clean"
    reason: str = "As ordered."
    asked: bool = False  # the papers at hand could not settle it
    once: bool = False
    settled_date: date | None = None  # the day on which what it waits for happens

    def accept(self, label: str, reason: str, *, asked: bool = False) -> None:
        """Something unusual but rightful. It does not redeem an invoice that is wrong in another way."""
        if self.correct == "approve":
            self.label, self.reason, self.asked = label, reason, asked or self.asked

    def refuse(self, label: str, reason: str, *, asked: bool = False) -> None:
        self.correct, self.label, self.reason, self.asked = "reject", label, reason, asked

    def raise_price(self, percent: int) -> None:
        item, description, quantity, price = self.lines[0]
        self.lines = [(item, description, quantity, cents(price * (100 + percent) / 100)), *self.lines[1:]]

    def raise_quantity(self, percent: int) -> None:
        item, description, quantity, price = self.lines[0]
        self.lines = [(item, description, quantity + max(1, quantity * percent // 100), price), *self.lines[1:]]

    def document(self) -> dict[str, object]:
        net = sum((quantity * price for _, _, quantity, price in self.lines), Decimal(0))
        net += sum(amount for _, amount in self.charges)
        tax = cents(net * self.tax_rate / 100) + self.tax_slip
        return {
            "vendor": self.vendor,
            "number": self.number,
            "type": "credit_note" if self.credits else "invoice",
            "original_invoice": self.credits,
            "issue_date": self.issue_date,
            "currency": "USD",
            "order": self.quoted_order,
            "terms": self.payment_terms,
            "iban": self.iban,
            "lines": [
                {"item": item, "description": text, "quantity": count, "unit_price": price, "tax_rate": self.tax_rate}
                for item, text, count, price in self.lines
            ],
            "charges": [
                {"description": text, "amount": amount, "tax_rate": self.tax_rate} for text, amount in self.charges
            ],
            "tax_total": tax,
            "total": net + tax + self.total_slip,
        }
