"""Hands approved invoices to the payment system in batches, each invoice once."""
