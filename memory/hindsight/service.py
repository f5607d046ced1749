"""The one place that calls Hindsight, through its client. Never call it inside a transaction or under a lock."""

import asyncio
import os
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from core.deadlines import within
from memory.models import Memory
from memory.records import MISSION

if TYPE_CHECKING:
    from hindsight_client import Hindsight

Result = TypeVar("Result")
TagGroups = list[dict[str, Any]]
CLOSING_SECONDS = 1
RECALL_TOKENS = 8000
PLACEHOLDER = "mock response"  # what a server without a language model reflects
LONGEST_QUERY = 400  # the server refuses more than 500 tokens
# What was retained. A server also makes observations, which name no document and so cannot be checked against a row.
STATED = ["world", "experience"]


class HindsightUnavailable(Exception):
    """The message is a clause for staff, and never holds the address, which may hold a password."""

    def __init__(self, reason: str, status: int | None = None) -> None:
        super().__init__(reason)
        self.status = status


class Reading(NamedTuple):
    text: str
    sources: Sequence[str | None]  # of each fact that it rests on


def address() -> str:
    return os.environ.get("HINDSIGHT_URL", "").strip().rstrip("/")


def day_tag(day: date) -> str:
    """Hindsight cannot filter by time, but it can leave out a tag."""
    return f"day:{day}"


def version(*, seconds: float) -> str:
    return _call(lambda client: client.aget_version(), seconds).api_version


def create_bank(bank: str, *, seconds: float) -> None:
    _call(lambda client: client.acreate_bank(bank, reflect_mission=MISSION, retain_mission=MISSION), seconds)


def delete_bank(bank: str, *, seconds: float) -> None:
    _call(lambda client: _unless_missing(client.adelete_bank(bank)), seconds)


def count_documents(bank: str, *, seconds: float) -> int:
    listed = _call(lambda client: _unless_missing(client.documents.list_documents(bank, limit=1)), seconds)
    return listed.total if listed else 0


def replace(bank: str, memories: Sequence[Memory], *, seconds: float) -> None:
    """Make the bank hold these memories as they are now, and not hold the withdrawn ones."""
    items = [_item(memory) for memory in memories if not memory.withdrawn_at]

    async def send(client: "Hindsight") -> None:
        # Retaining a document again would keep its old timestamp wherever the text is the same.
        for memory in memories:
            await _unless_missing(client.documents.delete_document(bank, memory.source))
        if items:
            await client.aretain_batch(bank, items)

    _call(send, seconds)


def recall(bank: str, query: str, *, scope: TagGroups, as_of: date | None, seconds: float) -> list[str]:
    """The sources of the best matches, best first."""
    found = _call(
        lambda client: client.arecall(
            bank,
            query[:LONGEST_QUERY],
            types=STATED,
            max_tokens=RECALL_TOKENS,
            tag_groups=scope or None,
            query_timestamp=_moment(as_of).isoformat() if as_of else None,
        ),
        seconds,
    )
    return list(dict.fromkeys(hit.document_id for hit in found.results if hit.document_id))


def reflect(bank: str, query: str, *, scope: TagGroups, seconds: float) -> Reading:
    answer = _call(
        lambda client: client.areflect(
            bank,
            query[:LONGEST_QUERY],
            budget="mid",
            tag_groups=scope or None,
            include_facts=True,
            fact_types=STATED,
            exclude_mental_models=True,
        ),
        seconds,
    )
    facts = (answer.based_on and answer.based_on.memories) or ()
    text = answer.text.replace("\x00", "").strip()
    return Reading("" if text == PLACEHOLDER else text, [fact.document_id for fact in facts])


def _item(memory: Memory) -> dict[str, Any]:
    until = f" until {memory.until_date}" if memory.until_date else ""
    return {
        "document_id": memory.source,
        "content": memory.text,
        "context": f"{memory.get_kind_display()}, true from {memory.true_date}{until}",
        "timestamp": _moment(memory.true_date),
        "tags": [*memory.tags, day_tag(memory.true_date)],
    }


def _moment(day: date) -> datetime:
    return datetime.combine(day, time(12), UTC)


async def _unless_missing(request: Awaitable[Result]) -> Result | None:
    from hindsight_client_api.exceptions import NotFoundException

    with suppress(NotFoundException):
        return await request
    return None


def _call(work: Callable[["Hindsight"], Awaitable[Result]], seconds: float) -> Result:
    from hindsight_client import Hindsight  # slow to import, and most installs have no server

    async def with_own_client() -> Result:
        # A client belongs to one event loop, so it survives neither another thread nor a fork.
        client = Hindsight(address(), os.environ.get("HINDSIGHT_API_KEY", "").strip() or None, seconds, max_attempts=1)
        try:
            return await asyncio.wait_for(work(client), seconds)
        finally:
            await client.aclose()

    try:
        # asyncio.run would outwait its own timeout for a name look-up that hangs.
        return within(seconds + CLOSING_SECONDS, lambda: asyncio.run(with_own_client()), hang_up=lambda: None)
    except TimeoutError as error:
        raise HindsightUnavailable(f"it did not answer within {seconds:g} seconds") from error
    except OSError as error:
        raise HindsightUnavailable("it could not be reached") from error
    except Exception as error:  # the client, aiohttp and pydantic each raise their own kinds
        status = getattr(error, "status", None)
        if status in (401, 403):
            raise HindsightUnavailable("it refused the API key", status) from error
        reason = f"it answered {status}" if status else f"the call failed ({type(error).__name__})"
        raise HindsightUnavailable(reason, status) from error
