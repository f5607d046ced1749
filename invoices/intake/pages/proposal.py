"""What the reader makes of a paper."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from invoices.documents.parsed import ParsedInvoice
from invoices.intake.pages.kinds import Kind
from invoices.intake.pages.lines import PrintedLine
from invoices.intake.pages.sheets import Place, Sheet
from invoices.intake.pages.taxes import TaxRow


@dataclass(frozen=True)
class Doubt:
    """`field` is one of ParsedInvoice's, or "kind", "lines", "lines.3" (counted from 0), or "" for the whole."""

    field: str
    text: str


@dataclass(frozen=True)
class Proposal:
    """A document; if it was read from its pages, with what a person should know before confirming it."""

    document: ParsedInvoice
    kind: Kind = Kind.INVOICE
    sheets: Sequence[Sheet] = ()  # its own pages of the file; none for an e-invoice
    text: str = ""
    doubts: Sequence[Doubt] = ()
    places: Mapping[str, Place] = field(default_factory=dict)  # by field, as in Doubt; also "charges.0", "allowances.0"
    lines: Sequence[PrintedLine] = ()  # as printed. The document's are before tax, whatever the page's are
    taxes: Sequence[TaxRow] = ()
    amounts: Sequence[tuple[str, Decimal]] = ()  # each row's last amount, with the words before it
    bare_dollars: bool = False  # the currency is USD only for want of anything better
    awaits_ocr: bool = False

    @property
    def is_picture(self) -> bool:
        return any(sheet.is_picture for sheet in self.sheets)

    @classmethod
    def stated(cls, document: ParsedInvoice) -> "Proposal":
        """Of an e-invoice."""
        kind = Kind.CREDIT_NOTE if document.is_credit else Kind.INVOICE
        return cls(document, Kind.QUOTE if document.type_code == "325" else kind)

    @classmethod
    def blank(cls, why: str, sheets: Sequence[Sheet] = ()) -> "Proposal":
        document = ParsedInvoice(
            syntax="pdf", number="", issue_date=None, currency="", seller_name="", total=None, unconfirmed=True
        )
        return cls(document, sheets=sheets, doubts=[Doubt("", why)])
