"""What the services answer to a guest's tools. A refusal by the rule is an outcome, not an exception."""

from dataclasses import dataclass
from datetime import date, time
from decimal import Decimal
from enum import StrEnum

from hotel.models import Approval, Kind, Offer, Stay, Task
from hotel.rules.times import FREE, Reason, Ruling


class Result(StrEnum):
    GRANTED = "granted"  # `fee` is what was posted just now
    SHORTENED = "shortened"  # less than was granted, still more than the ordinary time
    RELEASED = "released"  # back to the ordinary time
    UNCHANGED = "unchanged"  # the time in force covers it, or there was nothing to give up
    PENDING = "pending"  # `approval` was opened; `offer` may hold a time meanwhile
    ALREADY_PENDING = "already_pending"
    PRICED = "priced"  # nothing yet: `offer` holds the time and its fee, and waits for a yes
    REFUSED = "refused"  # `reason` says why; `offer` may hold the nearest time
    WITHDRAWN = "withdrawn"  # only a pending request ended
    DECLINED = "declined"
    NO_OFFER = "no_offer"  # the offer has expired, was answered or was overtaken


@dataclass(frozen=True, kw_only=True)
class TimeOutcome:
    result: Result
    stay: Stay
    kind: Kind
    previous: time  # in force before the call
    current: time  # in force now
    requested: time | None = None
    reason: Reason | None = None
    fee: Decimal = FREE
    fee_voided: bool = False
    approval: Approval | None = None  # the one that is pending now
    withdrawn: Approval | None = None  # the one that this call ended
    offer: Offer | None = None  # the one that is open now
    opens_on: date | None = None  # with Reason.NOT_OPEN_YET


@dataclass(frozen=True, kw_only=True)
class Quote:
    """What would happen, with nothing written."""

    stay: Stay
    kind: Kind
    current: time
    requested: time | None
    ruling: Ruling | None  # on the requested time
    automatic: list[time]  # times that would be granted at once, furthest first
    with_manager: list[time]  # times that a manager could grant, furthest first
    reason: Reason | None  # why there are none of either
    fee: Decimal  # for a time beyond `free_limit`; nothing if it has been posted already
    free_limit: time
    opens_on: date
    approval: Approval | None


class TaskResult(StrEnum):
    OPENED = "opened"
    ALREADY_OPEN = "already_open"  # an active task covers it, and was chased instead
    ADDED = "added"
    CHANGED = "changed"  # a quantity, or the time that it is wanted at
    CHASED = "chased"
    FALSE_ALARM = "false_alarm"  # the alarm stays on, and staff see what the guest said
    CANCELLED = "cancelled"
    CLOSED = "closed"  # it is done or cancelled already; nothing changed
    NOT_CANCELLABLE = "not_cancellable"  # only staff stand an emergency down
    TOO_MANY = "too_many"  # over the limit for one item, or for open requests; nothing changed
    STAY_OVER = "stay_over"


@dataclass(frozen=True)
class TaskOutcome:
    result: TaskResult
    task: Task | None = None
