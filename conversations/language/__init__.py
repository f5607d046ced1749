"""Reads short messages in any language that has a folder in `core/languages`. Knows nothing of hotels."""
