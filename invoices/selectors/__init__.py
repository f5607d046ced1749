"""Reads. Nothing here writes or locks."""
