"""The payables console. Importing a module registers its lists and pages."""

from invoices.admin import controls, export, insight, invoices, orders, originals, queue, review, terms, vendors
from invoices.advice import pages as clauses
from invoices.assistant import pages as assistant
from invoices.intake import admin as intake
from invoices.papers import admin as papers

__all__ = [
    "assistant",
    "clauses",
    "controls",
    "export",
    "insight",
    "intake",
    "invoices",
    "orders",
    "originals",
    "papers",
    "queue",
    "review",
    "terms",
    "vendors",
]
