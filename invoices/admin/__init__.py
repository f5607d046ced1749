"""The payables console. Importing a module registers its lists and pages."""

from invoices.admin import (
    controls,
    export,
    insight,
    invoices,
    orders,
    originals,
    prices,
    queue,
    review,
    senders,
    terms,
    vendors,
)
from invoices.advice import pages as clauses
from invoices.assistant import pages as assistant
from invoices.contracts import pages as contracts
from invoices.intake import admin as intake
from invoices.mailbox import pages as mailbox
from invoices.papers import admin as papers
from invoices.triage import pages as triage

__all__ = [
    "assistant",
    "clauses",
    "contracts",
    "controls",
    "export",
    "insight",
    "intake",
    "invoices",
    "mailbox",
    "orders",
    "originals",
    "papers",
    "prices",
    "queue",
    "review",
    "senders",
    "terms",
    "triage",
    "vendors",
]
