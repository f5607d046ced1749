"""Hindsight as the back end: a mirror of the bank, which serves recall and reflect. PostgreSQL stays the truth."""
