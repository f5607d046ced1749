"""The ways in which a service says no. The API, the console and the commands each show these as they are."""

from typing import Any


class Refusal(Exception):
    """The request cannot be carried out, and nothing has changed. The message is written for the user."""

    status = 400
    code = "refused"

    def __init__(self, message: str, *, code: str = "", details: Any = None) -> None:
        super().__init__(message)
        self.message = message
        self.code = code or self.code
        self.details = details


class Forbidden(Refusal):
    status = 403
    code = "forbidden"


class Missing(Refusal):
    status = 404
    code = "not_found"


class Conflict(Refusal):
    status = 409
    code = "conflict"


class Busy(Conflict):
    """Others held the records for too long. The same request may work in a moment."""

    code = "busy"
