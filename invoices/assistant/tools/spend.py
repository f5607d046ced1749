"""Spend: totals, comparisons, shares and rankings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from itertools import groupby
from typing import Any, Literal

from pydantic import Field

from conversations.agent import Found, Part, Say
from invoices.assistant import books
from invoices.assistant.books import Money, Selection, Subtotal
from invoices.assistant.period import Period
from invoices.assistant.tools.scope import Desk, Scoped, Turn, counted, each_vendor, figures
from invoices.rules.money import ZERO, rounded, written

MOST_MONTHS = 36


class Spend(Scoped):
    """Spend (approved invoices, with tax) with each vendor, compared if several; with none, in all."""

    also: Literal["share", "average", "count"] | None = None
    versus_start: date | None = Field(None, description="With versus_end: an earlier period to compare with.")
    versus_end: date | None = None


class RankSpend(Scoped):
    """Spend ranked by vendor or by category, or listed by month."""

    by: Literal["vendor", "category", "month"] = "vendor"
    lowest_first: bool = False
    limit: int = Field(10, ge=1, le=50)


def spend(turn: Turn, asked: Spend) -> Found:
    desk = Desk(turn)
    selection = desk.select(asked)
    rows = books.spend(selection)
    parts: list[Part] = []
    facts, sums = [], []
    for one in each_vendor(selection):
        own = [row for row in rows if not one.vendors or row.key == one.vendors[0].code]
        said = [_total(desk, one, own), *_credits(desk, own), *_extra(desk, asked, one, own)]
        facts.append(
            {"with": desk.word(desk.whom(one)), "spend": figures(books.money(own)), "invoices": books.count(own)}
        )
        facts[-1]["notes"] = [desk.word(part) for part in said[1:]]
        parts += said[::-1] if asked.also == "average" else said
        sums.append(books.money(own))
    if len(selection.vendors) > 1:
        parts += _comparison(desk, selection, sums)
    members = (vendor for vendor in desk.briefing.vendors.values() if vendor.category in selection.categories)
    about = desk.about(selection.vendors or members)
    return Found({"spend": facts}, [*parts, *desk.links(about)], about)


def _total(desk: Desk, selection: Selection, rows: Sequence[Subtotal]) -> Say:
    values = {"whom": desk.whom(selection), "when": desk.when(selection.period)}
    values["amount"] = desk.money(books.money(rows), next(iter(selection.vendors), None))
    return Say("spend.total" if rows else "spend.none", values | {"invoices": counted("approved", books.count(rows))})


def _credits(desk: Desk, rows: Sequence[Subtotal]) -> list[Say]:
    credited = books.money([replace(row, amount=row.credited) for row in rows if row.credited])
    return [Say("spend.credits", {"amount": desk.money(credited)})] if credited else []


def _extra(desk: Desk, asked: Spend, selection: Selection, rows: Sequence[Subtotal]) -> Iterator[Say]:
    amounts = books.money(rows)
    if asked.also == "count":
        everything = selection.invoices.count()
        yield Say("spend.count", {"invoices": counted("invoice", everything)})
    for currency, amount in amounts.items():
        own = [row for row in rows if row.currency == currency]
        if asked.also == "average" and books.count(own):
            billed = amount + sum(row.credited for row in own)
            yield Say("spend.average", {"amount": written(rounded(billed / books.count(own), currency), currency)})
        if asked.also == "share":
            whole = books.money(books.spend(Selection(period=selection.period)))[currency]
            yield Say("spend.share", {"percent": _percent(amount, whole), "whole": written(whole, currency)})
    if asked.versus_start or asked.versus_end:
        before = replace(selection, period=Period(asked.versus_start, asked.versus_end))
        yield from _change(
            desk, before, amounts, apart=bool(asked.versus_end and asked.start and asked.versus_end < asked.start)
        )


def _change(desk: Desk, before: Selection, amounts: Money, *, apart: bool) -> Iterator[Say]:
    """Periods that lie `apart` are added up too."""
    earlier = books.money(books.spend(before))
    for currency in sorted({*amounts, *earlier}):
        was = earlier.get(currency, ZERO)
        gap = amounts.get(currency, ZERO) - was
        values = {"gap": written(abs(gap), currency), "was": written(was, currency), "when": desk.when(before.period)}
        values["percent"] = Say("spend.by_percent", {"percent": _percent(abs(gap), was)}) if was > 0 else ""
        yield Say(f"spend.change.{'up' if gap > 0 else 'down' if gap < 0 else 'none'}", values)
        if apart:
            yield Say("spend.together", {"amount": written(amounts.get(currency, ZERO) + was, currency)})


def _comparison(desk: Desk, selection: Selection, sums: Sequence[Money]) -> list[Part]:
    vendors = selection.vendors
    currencies = {currency for amounts in sums for currency in amounts}
    rows = [[vendor.name, desk.money(amounts, vendor)] for vendor, amounts in zip(vendors, sums, strict=True)]
    links = [entity.url for entity in desk.about(vendors)]
    if len(currencies) != 1:
        return [*[Say("spend.currencies")] * bool(currencies), *desk.table("vendor spend", rows, links=links)]
    (currency,) = currencies
    amounts = [each.get(currency, ZERO) for each in sums]
    highest, second = sorted(amounts, reverse=True)[:2]
    values = {"vendor": vendors[amounts.index(highest)].name, "gap": written(highest - second, currency)}
    return [
        Say("spend.leads" if highest > second else "spend.level", values),
        Say("spend.together", {"amount": written(sum(amounts, ZERO), currency)}),
        *desk.table("vendor spend", rows, links=links, bars=[float(amount) for amount in amounts]),
    ]


def rank_spend(turn: Turn, asked: RankSpend) -> Found:
    desk = Desk(turn)
    selection = desk.select(asked)
    parts: list[Part] = []
    facts: list[dict[str, Any]] = []
    about = desk.about(selection.vendors)
    for one in each_vendor(selection) if asked.by == "month" else [selection]:
        rows = books.spend(one, asked.by)
        parts += [] if rows else [_total(desk, one, rows)]
        by_currency = [list(group) for _, group in groupby(rows, lambda row: row.currency)]
        for place, group in enumerate(sorted(by_currency, key=lambda group: -books.count(group))):
            whole = books.money(group)[group[0].currency]
            shown = sorted(group, key=lambda row: row.key)[-MOST_MONTHS:] if asked.by == "month" else None
            shown = shown or group[:: -1 if asked.lowest_first else 1][: asked.limit]
            cells = [
                [_name(desk, row, asked.by), written(row.amount, row.currency), _percent(row.amount, whole)]
                for row in shown
            ]
            entities = [desk.briefing.entities.get(row.key) if asked.by == "vendor" else None for row in shown]
            phrase = asked.by if asked.by == "month" else f"{asked.by}_{'lowest' if asked.lowest_first else 'highest'}"
            items = [Say("rank.item", dict(zip(("name", "amount", "percent"), row, strict=True))) for row in cells]
            values = {"whom": desk.whom(one), "when": desk.when(one.period), "currency": group[0].currency}
            parts.append(
                Say(f"rank.{phrase}", values | {"items": desk.listed(items), "peak": _name(desk, group[0], asked.by)})
            )
            links = [entity.url if entity else "" for entity in entities]
            parts += desk.table(
                f"{asked.by} spend share", cells, links=links, bars=[float(row.amount) for row in shown]
            )
            facts.append({"currency": group[0].currency, "rows": cells})
            if place == 0 and asked.by == "vendor":
                about = [entity for entity in entities if entity]
    return Found({"rankings": facts}, [*parts, *desk.links(about[:1] if len(about) == 1 else [])], about)


def _name(desk: Desk, row: Subtotal, by: str) -> str:
    if not row.key:
        return desk.word(Say(f"rank.no_{by}"))
    return (
        desk.day(row.key, "month")
        if by == "month"
        else desk.briefing.vendors[row.key].name
        if by == "vendor"
        else row.key
    )


def _percent(part: Decimal, whole: Decimal) -> str:
    return f"{part / whole:.1%}" if whole else "–"
