"""Invoices by size, date and state, and what was found on them."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from django.db.models import Count, Exists, OuterRef, QuerySet
from pydantic import Field

from conversations.agent import Found, Part, Say
from invoices.assistant import books
from invoices.assistant.books import Selection, Subtotal
from invoices.assistant.entities import invoice_entity
from invoices.assistant.tools.scope import Desk, Order, Scoped, State, Turn, counted, each_vendor, figures
from invoices.models import Finding, FindingKind, Invoice, InvoiceType, Status
from invoices.rules.money import written

USUAL_ROWS = 10
_SORTED = {
    "largest": ("-total", "-issue_date"),
    "smallest": ("total", "-issue_date"),
    "latest": ("-issue_date", "-id"),
    "earliest": ("issue_date", "id"),
}


class Picking(Scoped):
    status: State | None = None
    finding: str = Field("", pattern=f"^(|any|{'|'.join(FindingKind.values)})$")
    order: Order | None = None
    min_total: Decimal | None = Field(None, ge=0)
    max_total: Decimal | None = Field(None, ge=0)


class FindInvoices(Picking):
    """Each vendor's largest, smallest, latest or earliest invoices; with no order, a list with its total."""

    limit: int = Field(USUAL_ROWS, ge=1, le=50)


class CountInvoices(FindInvoices):
    """Vendors ranked by their number of invoices; with the order "smallest", fewest first."""


class Findings(Scoped):
    """Money billed apart from the order, such as freight, and how much of it was approved, rejected or is open."""

    finding: FindingKind | None = None


def picked(selection: Selection, asked: Picking) -> QuerySet[Invoice]:
    rows = selection.invoices.select_related("vendor").defer("document").order_by(*_SORTED[asked.order or "latest"])
    if asked.status:
        rows = rows.filter(status__in=books.STATUSES[asked.status])
    if asked.finding:
        kinds = FindingKind.values if asked.finding == "any" else [asked.finding]
        rows = rows.filter(Exists(Finding.objects.filter(invoice=OuterRef("pk"), kind__in=kinds)))
    bounds = {"total__gte": asked.min_total, "total__lte": asked.max_total}
    return rows.filter(**{name: bound for name, bound in bounds.items() if bound is not None})


def _picking(desk: Desk, selection: Selection, asked: Picking) -> dict[str, Any]:
    """The words that say which invoices were taken."""
    bounds = {"min": asked.min_total, "max": asked.max_total}
    given = {name: f"{bound:,.2f}" for name, bound in bounds.items() if bound is not None}
    return {
        "whom": desk.whom(selection),
        "when": desk.when(selection.period),
        "status": Say(f"invoices.of_status.{asked.status}") if asked.status else "",
        "finding": Say("invoices.with", {"finding": Say(f"finding.{asked.finding}")}) if asked.finding else "",
        "size": Say(f"invoices.size.{'_'.join(given)}", given) if given else "",
    }


def count_invoices(turn: Turn, asked: CountInvoices) -> Found:
    desk = Desk(turn)
    selection = desk.select(asked)
    rows = picked(selection, asked).filter(type=InvoiceType.INVOICE, vendor__in=desk.briefing.vendors.values())
    counts = {vendor.code: 0 for vendor in selection.vendors}
    counts.update(rows.order_by().values_list("vendor__code").annotate(Count("id")))
    values, sign = _picking(desk, selection, asked), 1 if asked.order == "smallest" else -1
    if not counts:
        return Found({"counts": []}, [Say("invoices.none", values)])
    codes = sorted(counts, key=lambda code: (sign * counts[code], code))[: asked.limit]
    about = [desk.briefing.entities[code] for code in codes]
    cells = [[entity.label, str(counts[entity.key])] for entity in about]
    items = desk.listed([Say("invoices.counted", {"name": name, "count": count}) for name, count in cells])
    table = desk.table("vendor invoices", cells, links=[e.url for e in about], bars=[counts[code] for code in codes])
    return Found({"counts": cells}, [Say("invoices.counts", values | {"items": items}), *table], about)


def find_invoices(turn: Turn, asked: FindInvoices) -> Found:
    desk = Desk(turn)
    selection = desk.select(asked)
    parts: list[Part] = []
    shown: list[Invoice] = []
    for one in each_vendor(selection):
        said, invoices = _listing(desk, one, asked)
        parts += said
        shown += invoices
    entities = [invoice_entity(invoice) for invoice in shown]
    cells = [_cells(desk, invoice) for invoice in shown]
    table = desk.table(
        "invoice total vendor date status", [[*row.values()] for row in cells], links=[e.url for e in entities]
    )
    found = [invoice.vendor for invoice in shown[:1] if len(shown) == 1 or asked.limit == 1]
    facts: dict[str, Any] = {"invoices": [{name: desk.word(cell) for name, cell in row.items()} for row in cells]}
    facts["sums"] = [part.values["amount"] for part in parts if isinstance(part, Say) and "amount" in part.values]
    return Found(
        facts, [*parts, *(table or desk.links(entities))], [*desk.about(selection.vendors or found), *entities]
    )


def _listing(desk: Desk, selection: Selection, asked: FindInvoices) -> tuple[list[Part], list[Invoice]]:
    rows = picked(selection, asked).filter(type=InvoiceType.INVOICE)
    totals = books.invoice_totals(rows)
    values = _picking(desk, selection, asked)
    if not totals:
        return [Say("invoices.none", values)], []

    def items(invoices: Sequence[Invoice]) -> dict[str, Any]:
        phrase = "invoices.item" if selection.vendors else "invoices.item_of"
        said = [Say(phrase, _cells(desk, invoice)) for invoice in invoices]
        return values | {"item": said[0], "items": desk.listed(said)}

    if not asked.order:
        shown = list(rows[: asked.limit])
        count = books.count(totals)
        sums = {"invoices": counted("invoice", count), "amount": desk.money(books.money(totals))}
        return [Say("invoices.sum" if count == len(shown) else "invoices.newest_sum", items(shown) | sums)], shown
    values["order"] = Say(f"invoices.order.{asked.order}")
    by_size = asked.order in ("largest", "smallest")
    # Totals in different currencies cannot be ranked against each other.
    by_use = sorted(totals, key=lambda total: -total.count)
    pools = [rows.filter(currency=total.currency) for total in by_use] if by_size else [rows]
    said: list[Part] = []
    shown = []
    for pool in pools:
        best = list(pool[: asked.limit])
        phrase = "invoices.best" if len(best) == 1 else "invoices.best_few"
        said.append(
            Say(phrase if pool is pools[0] else "invoices.best_in", items(best) | {"currency": best[0].currency})
        )
        shown += best
        unpaid = len(best) == 1 and best[0].status != Status.APPROVED and not asked.status
        if unpaid and (approved := pool.filter(status=Status.APPROVED).first()):
            said.append(Say("invoices.best_approved", items([approved])))
    return said, shown


def _cells(desk: Desk, invoice: Invoice) -> dict[str, Any]:
    return {
        "number": str(invoice),
        "total": written(invoice.total, invoice.currency),  # second, so that a phone shows it without scrolling
        "vendor": invoice.vendor.name if invoice.vendor else invoice.vendor_name,
        "date": desk.day(invoice.issue_date),
        "state": Say(f"state.{invoice.status}"),
    }


def findings(turn: Turn, asked: Findings) -> Found:
    desk = Desk(turn)
    selection = desk.select(asked)
    rows = books.findings(selection, asked.finding or "")
    parts: list[Part] = []
    facts = []
    for one in each_vendor(selection):
        own = [row for row in rows if not one.vendors or row.key[0] == one.vendors[0].code]
        values = {"whom": desk.whom(one), "when": desk.when(one.period)}
        if not own:
            nothing = desk.money({}, next(iter(one.vendors), None))
            parts.append(
                Say("findings.none", values | {"finding": Say(f"finding.{asked.finding or 'any'}"), "amount": nothing})
            )
        for kind in dict.fromkeys(row.key[1] for row in own):
            by_state = {state: [row for row in own if row.key[1:] == (kind, state)] for state in books.STATUSES}
            states = [_state(desk, state, sums) for state, sums in by_state.items() if sums or state == "approved"]
            parts.append(Say("findings.found", values | {"finding": Say(f"finding.{kind}"), "states": states}))
            amounts = {state: figures(books.money(sums)) for state, sums in by_state.items() if sums}
            facts.append({"with": desk.word(values["whom"]), "finding": kind} | amounts)
    about = desk.about(selection.vendors)
    if not selection.vendors and asked.finding:
        parts += _by_vendor(desk, [row for row in rows if row.key[2] == "approved" and row.key[0] and row.amount])
    return Found({"findings": facts}, [*parts, *desk.links(about)], about)


def _state(desk: Desk, state: str, sums: Sequence[Subtotal]) -> Say:
    values = {"amount": desk.money(books.money(sums)), "invoices": counted("invoice", books.count(sums))}
    values["state"] = Say(f"state.{state}")
    return Say(
        "findings.amount" if any(row.amount for row in sums) else "findings.count" if sums else "findings.nil", values
    )


def _by_vendor(desk: Desk, rows: Sequence[Subtotal]) -> list[Part]:
    ranked = sorted(rows, key=lambda row: (row.currency, -row.amount))[:USUAL_ROWS]
    entities = [desk.briefing.entities[row.key[0]] for row in ranked]
    cells = [[entity.label, written(row.amount, row.currency)] for entity, row in zip(entities, ranked, strict=True)]
    listed = [Say("findings.by_vendor", {"items": desk.listed([" ".join(row) for row in cells])})] if cells else []
    return [*listed, *desk.table("vendor approved", cells, links=[entity.url for entity in entities])]
