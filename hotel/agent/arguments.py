"""The guest agent's tools as a planner sees them. None takes a guest, a stay or a room."""

from datetime import date, datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from conversations.agent import Arguments
from hotel.rules.errands import ERRANDS


def _real(stamp: str) -> str:
    datetime.fromisoformat(stamp)
    return stamp


Clock = Annotated[
    str, Field(pattern=r"^([01][0-9]|2[0-3]):[0-5][0-9]$", description="The hotel's time, as 24-hour HH:MM")
]
TimeKind = Literal["checkout", "checkin"]
EmergencyKind = Literal["fire", "gas", "medical", "threat", "other"]
RequestKey = Annotated[
    str,
    Field(
        pattern=r"^(checkout|checkin|(task|approval):[0-9]{1,18})$",
        description="The key of one of the guest's requests",
    ),
]
Stamp = Annotated[
    str,
    Field(pattern=r"^20\d\d-\d\d-\d\d \d\d:\d\d$", description="YYYY-MM-DD HH:MM, only if the guest named a time"),
    AfterValidator(_real),
]
Code = Annotated[str, Field(pattern=r"^[a-z_]{1,40}$")]
TaskKey = Annotated[str, Field(pattern=r"^task:[0-9]{1,18}$")]
GuestText = Annotated[str, Field(max_length=2000, pattern=r"^[^\x00]*$")]


class ShowStay(Arguments):
    """Show the guest their room, dates, and check-in and checkout times."""


class ShowRequests(Arguments):
    """Show the state of one of the guest's requests, or of all of them."""

    request: RequestKey | None = None


class ExplainTimes(Arguments):
    """Say which late checkout or early check-in times are possible and what they cost, changing nothing.

    For what-ifs, questions about price, and requests that name no time.
    """

    kind: TimeKind
    time: Clock | None = None


class SearchHandbook(Arguments):
    """Answer a question about the hotel from its handbook, the only source for such answers."""

    question: GuestText
    topic: Annotated[GuestText, Field(description="One of handbook_topics")] | None = None


class PassOnQuestion(Arguments):
    """List for the staff a question about the hotel that the handbook does not answer."""

    question: GuestText


class RequestCheckout(Arguments):
    """Ask for the checkout time that the guest named. The hotel's rule grants it, asks a manager or refuses."""

    time: Clock


class RequestCheckin(Arguments):
    """Ask for the check-in time that the guest named. The hotel's rule grants it, asks a manager or refuses."""

    time: Clock


class AnswerOffer(Arguments):
    """Pass on the guest's plain yes or no to an offer that was open before their message."""

    offer: Annotated[int, Field(gt=0, lt=2**63)]
    accept: bool


class CancelRequest(Arguments):
    """Cancel a request. "checkout" and "checkin" return to the standard time and withdraw what a manager still has."""

    request: RequestKey


class ChaseRequest(Arguments):
    """Remind the staff of a request that the guest is still waiting for."""

    request: RequestKey


class Item(Arguments):
    item: Annotated[Code, Field(description='An item code, "cleaning", or "other"')]
    quantity: Annotated[int, Field(ge=1, le=999)] = 1


class RequestHousekeeping(Arguments):
    """Ask housekeeping to bring items or to clean the room. Put everything from one message in one call."""

    items: Annotated[list[Item], Field(min_length=1, max_length=12)]
    note: GuestText = ""
    add_to: Annotated[TaskKey, Field(description='The request that "more" refers to')] | None = None
    at: Stamp | None = None


class ChangeQuantity(Arguments):
    """Set how many of an item an open request is for. 0 takes it off."""

    request: TaskKey
    item: Code
    quantity: Annotated[int, Field(ge=0, le=999)]


class DeclineCleaning(Arguments):
    """Mark that the guest wants no cleaning on a day."""

    day: date


class ReportFault(Arguments):
    """Report something in the room that is broken, so that maintenance comes."""

    description: GuestText
    thing: Annotated[Code, Field(description='The code of what is broken, or "other"')] = "other"
    also: Annotated[list[Code], Field(max_length=11, description="Other broken things")] | None = None


class AskDesk(Arguments):
    """Pass a request or news to the front desk. The same errand with a new time changes its time."""

    errand: Literal[tuple(ERRANDS)]  # type: ignore[valid-type]
    at: Stamp | None = None
    note: GuestText = ""


class CallStaff(Arguments):
    """Ask a person at the front desk to join the chat."""

    reason: GuestText = ""


class RaiseAlarm(Arguments):
    """Sound the alarm at the desk for fire, gas, illness or a threat, and tell the guest what to do."""

    kind: EmergencyKind


class FlagWorry(Arguments):
    """For what may be an emergency: call staff to the chat, and ask the guest."""


class AllIsWell(Arguments):
    """Tell staff that the guest calls their alarm or worry a false one."""
