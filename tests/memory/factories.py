from datetime import UTC, date, datetime, timedelta

from memory import tags
from memory.models import Kind
from memory.records import Note, Question
from memory.selectors import recall

NOW = datetime(2026, 10, 1, 9, tzinfo=UTC)
LATER = NOW + timedelta(days=1)
FREIGHT = Question(vendor="MER", findings=["freight"])


def sources(question):
    return [memory.source for memory in recall(question)]


def daily(count, **details):
    return [decided(str(date(2025, 1, 1) + timedelta(days=day)), **details) for day in range(count)]


def decided(day, verdict="approve", finding="freight", vendor="MER", text="", more=()):
    about = tags.exception(finding) if finding else tags.CLEAN
    return Note(
        source=f"decision:{vendor}:{finding}:{day}",
        kind=Kind.DECISION,
        text=text or f"Decided to {verdict} {finding or 'a clean invoice'} for {vendor}.",
        tags=[tags.vendor(vendor), about, tags.decision(verdict), *more],
        true_date=date.fromisoformat(day),
    )


def term(day, effect="forbid", finding="freight", vendor="MER", text="Freight is included in the price.", until=None):
    about = [tags.exception(finding), tags.effect(effect)] if finding else []
    return Note(
        source=f"term:{vendor}:{finding}:{day}",
        kind=Kind.TERM,
        text=text,
        tags=[*about, *([tags.vendor(vendor)] if vendor else [])],
        true_date=date.fromisoformat(day),
        until_date=until and date.fromisoformat(until),
    )


def meridian():
    approvals = [decided(f"2026-0{month}-12") for month in range(3, 8)]
    return [*approvals, term("2026-08-01"), decided("2026-08-12", finding=""), decided("2026-08-28", finding="")]
