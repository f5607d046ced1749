"""The seam between the bank in PostgreSQL and whatever answers questions about it."""

from typing import Protocol

from memory.builtin import BuiltIn
from memory.hindsight import service
from memory.hindsight.answers import Hindsight
from memory.models import Memory
from memory.records import Question, Reflection


class Backend(Protocol):
    name: str

    def recall(self, question: Question) -> list[Memory]: ...

    def reflect(self, question: Question) -> Reflection: ...

    def follow(self) -> None:
        """Hear, inside the writing transaction, that some memories changed."""


def current() -> Backend:
    return Hindsight() if service.address() else BuiltIn()
