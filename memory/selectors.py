"""Reads from the bank. With Hindsight set they wait on the network, so never call them under a lock."""

from memory import backend
from memory.models import Memory
from memory.records import Question, Reflection


def recall(question: Question) -> list[Memory]:
    """Up to `limit` memories. Terms come before decisions, so that old approvals never bury a contract."""
    return backend.current().recall(question)


def reflect(question: Question) -> Reflection:
    """What the timeline of the question's vendor and findings says, and what changed when."""
    return backend.current().reflect(question)
