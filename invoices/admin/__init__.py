"""The payables console. Importing a module registers its lists and pages."""

from invoices.admin import controls, export, insight, invoices, orders, originals, queue, review, terms, vendors

__all__ = ["controls", "export", "insight", "invoices", "orders", "originals", "queue", "review", "terms", "vendors"]
