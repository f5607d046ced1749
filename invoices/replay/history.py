"""What a replay is given."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date, datetime

from invoices.documents import ParsedInvoice
from invoices.models import Outcome
from invoices.services.vendors import save_vendor


@dataclass(frozen=True)
class Record:
    """Something that enters the books on a day: vendors, orders, receipts, a term, a new bank account."""

    day: date
    enter: Callable[[datetime], object]
    is_memory: bool = False  # terms and earlier decisions, which the run without memory never sees


@dataclass(frozen=True)
class PastDecision:
    day: date
    outcome: str
    reason: str = ""
    once: bool = False


@dataclass(kw_only=True)
class Case:
    """An invoice, and what people made of it."""

    document: ParsedInvoice
    received_date: date
    vendor_id: int | None = None  # where a person said whose it is
    decisions: list[PastDecision] = field(default_factory=list)
    correction: str = ""  # the right decision, where hindsight knows it
    asked: bool = False  # it could not be settled without asking someone
    label: str = ""

    @property
    def decided(self) -> str:
        """People's last word, or "" if they never approved or rejected it."""
        final = [one.outcome for one in self.decisions if one.outcome != Outcome.ESCALATE]
        return final[-1] if final else ""

    @property
    def correct(self) -> str:
        return self.correction or self.decided

    @property
    def needed_asking(self) -> bool:
        return self.asked or any(one.outcome == Outcome.ESCALATE for one in self.decisions)


@dataclass
class History:
    records: list[Record]
    cases: list[Case]
    notes: list[str] = field(default_factory=list)


def change_account(vendor_id: int, iban: str, now: datetime) -> None:
    """In the scratch books there is no second person, so the change holds at once."""
    save_vendor(vendor_id=vendor_id, values={"iban": iban}, actor=None, now=now)
