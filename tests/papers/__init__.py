"""Invented suppliers' papers, with the facts that each one prints."""
