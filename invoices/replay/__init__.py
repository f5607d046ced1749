"""Walks a history of invoices in date order, and compares the reviews with what people decided."""
