"""The payables console. Importing a module registers its lists and pages."""

from invoices.admin import invoices, orders, review, terms, vendors

__all__ = ["invoices", "orders", "review", "terms", "vendors"]
