"""The tool calls that answer a whole question."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from conversations.agent import Call
from invoices.assistant.period import Period
from invoices.assistant.planner.asks import Ask, Topic
from invoices.assistant.planner.frame import Frame

MOST_CALLS = 6


def calls_for(frame: Frame, *, also_all_time: bool) -> list[Call]:
    periods = [*frame.periods, *[Period()] * (also_all_time or not frame.periods)]
    calls = [call for ask in frame.asks for call in _calls(ask, frame, periods)]
    return [call for at, call in enumerate(calls) if call not in calls[:at]][:MOST_CALLS]


def _calls(ask: Ask, frame: Frame, periods: list[Period]) -> Iterator[Call]:
    if ask.topic == Topic.EXPLAIN and (frame.numbers or frame.invoices):
        yield from (_call("explain_invoice", number=number, vendors=frame.vendors) for number in frame.numbers)
        yield from (_call("explain_invoice", id=key) for key in frame.invoices)
    elif ask.topic == Topic.ORDERS:
        yield from (_call("order_balance", order=number, vendors=frame.vendors) for number in frame.numbers or [""])
    elif ask.topic == Topic.SPEND and not ask.view and len(frame.periods) == 2:
        earlier, later = sorted(frame.periods, key=lambda period: str(period.start or ""))
        yield _call("spend", **_scope(frame, later), versus_start=earlier.start, versus_end=earlier.end)
    else:
        yield from (_for_period(ask, frame, period) for period in periods)


def _for_period(ask: Ask, frame: Frame, period: Period) -> Call:
    scope, day = _scope(frame, period), period.end or period.start
    picking = {"status": ask.status, "finding": ask.finding, "order": ask.order}
    bounds = {"min_total": ask.min_total, "max_total": ask.max_total}
    kind = "" if ask.finding == "any" else ask.finding
    match ask.topic:
        case Topic.SPEND if ask.view in ("month", "category"):
            return _call("rank_spend", **scope, by=ask.view)
        case Topic.SPEND:
            return _call("spend", **scope, also=ask.view)
        case Topic.RANKING:
            return _call("rank_spend", **scope, lowest_first=ask.order == "smallest", limit=ask.limit)
        case Topic.INVOICES:
            return _call("find_invoices", **scope, **picking, **bounds, limit=ask.limit)
        case Topic.COUNTS:
            return _call("count_invoices", **scope, **picking, **bounds, limit=ask.limit)
        case Topic.FINDINGS:
            return _call("findings", **scope, finding=kind)
        case Topic.EXPLAIN:
            return _call("explain_invoice", **scope, **picking)
        case Topic.PAYMENT_TERMS:
            return _call("payment_terms", vendors=frame.vendors, on=day)
        case Topic.CONTRACT:
            return _call("contract_terms", vendors=frame.vendors, on=day, finding=kind)
        case Topic.RECALL:
            return _call("recall", vendors=frame.vendors, as_of=period.end, finding=kind)
        case Topic.REFLECT:
            return _call("reflect", vendors=frame.vendors, as_of=period.end, finding=kind)
    return _call("vendor_details", vendors=frame.vendors)


def _scope(frame: Frame, period: Period) -> dict[str, Any]:
    return {"vendors": frame.vendors, "categories": frame.categories, "without": frame.excluded, **vars(period)}


def _call(tool: str, **arguments: Any) -> Call:
    return Call(
        tool,
        {name: value for name, value in arguments.items() if value or isinstance(value, Decimal)},
        "The books hold this.",
    )
