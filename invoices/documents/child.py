"""Documents come from strangers, so each is parsed in a child process."""

from collections.abc import Callable
from typing import Any, TypeVar

from core.confined import TooHeavy, confined
from invoices.documents.parsed import UnreadableDocument

T = TypeVar("T")


def in_child(parse: Callable[..., T], content: bytes, *arguments: Any, library: int = 0) -> T:
    """`parse(content, *arguments)`, under the caps on memory and time. Raises UnreadableDocument."""
    try:
        return confined(parse, content, *arguments, library=library)
    except TooHeavy as error:
        raise UnreadableDocument(f"{error} Ask the vendor for a simpler copy, or type the invoice in.") from None
