"""The seam between the bank in PostgreSQL and whatever answers questions about it."""

from collections.abc import Sequence
from typing import Protocol

from memory.builtin import BuiltIn
from memory.models import Memory
from memory.records import Question, Reflection


class Backend(Protocol):
    name: str

    def recall(self, question: Question) -> list[Memory]: ...

    def reflect(self, question: Question) -> Reflection: ...

    def follow(self, sources: Sequence[str]) -> None:
        """Hear, inside the writing transaction, that these sources' memories changed."""


def current() -> Backend:
    return BuiltIn()
