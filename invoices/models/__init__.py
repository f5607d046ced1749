from invoices.contracts.models import Adoption
from invoices.export.models import ExportLine
from invoices.mailbox.models import Mail, MailAttachment, Mailbox, MailSighting
from invoices.models.controls import Controls, CurrencyLimit, Sample
from invoices.models.decisions import Decision, Verdict
from invoices.models.invoices import WAITING, Allocation, ExportBatch, Invoice, InvoiceType, Original, Source, Status
from invoices.models.orders import Order, OrderLine, Receipt
from invoices.models.papers import Companion, Layout, Ocr, Pages, Paper, PaperKind, Trust
from invoices.models.prices import BilledPrice, Price
from invoices.models.reviews import Evidence, Finding, Review
from invoices.models.vendors import BankChange, Term, Vendor
from invoices.rules.vocabulary import HOLDS, Cover, Effect, EvidenceKind, FindingKind, Outcome

__all__ = [
    "HOLDS",
    "WAITING",
    "Adoption",
    "Allocation",
    "BankChange",
    "BilledPrice",
    "Companion",
    "Controls",
    "Cover",
    "CurrencyLimit",
    "Decision",
    "Effect",
    "Evidence",
    "EvidenceKind",
    "ExportBatch",
    "ExportLine",
    "Finding",
    "FindingKind",
    "Invoice",
    "InvoiceType",
    "Layout",
    "Mail",
    "MailAttachment",
    "MailSighting",
    "Mailbox",
    "Ocr",
    "Order",
    "OrderLine",
    "Original",
    "Outcome",
    "Pages",
    "Paper",
    "PaperKind",
    "Price",
    "Receipt",
    "Review",
    "Sample",
    "Source",
    "Status",
    "Term",
    "Trust",
    "Vendor",
    "Verdict",
]
