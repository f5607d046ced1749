"""Proposes an invoice's figures from the text on its pages. Needs no database, and no model."""
