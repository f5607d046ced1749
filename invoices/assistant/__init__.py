"""The staff assistant: questions about the books, in English or Chinese."""

from invoices.assistant.session import MemoryAgent

__all__ = ["MemoryAgent"]
