"""Writes. Each locks the vendor, checks again, changes, audits and enqueues in one transaction."""
