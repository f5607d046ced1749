"""Why an invoice was decided as it was, and what the finance team's memory holds."""

from collections.abc import Iterator
from datetime import date

from django.db.models import Q
from django.urls import reverse
from pydantic import Field

from conversations.agent import Call, Found, Link, Part, Say
from core.access import require
from invoices.assistant.entities import invoice_entity
from invoices.assistant.period import DAY
from invoices.assistant.tools.invoices import Picking, picked
from invoices.assistant.tools.orders import orders_numbered
from invoices.assistant.tools.scope import Desk, OfVendors, Turn, counted, each_or_all, each_vendor
from invoices.models import EvidenceKind, Finding, FindingKind, Invoice, Vendor
from invoices.rules.keys import number_cores
from invoices.rules.money import written
from memory import selectors, tags
from memory.models import Memory
from memory.records import Phase, Question

MOST_EXPLAINED = 3
MOST_RECALLED = 6
MOST_PHASES = 12


class ExplainInvoice(Picking):
    """An invoice's state, findings, decision and reasons. Give its number or id, or say how to pick it."""

    number: str = Field("", max_length=200)
    id: int | None = Field(None, ge=1, lt=2**63)


class Reflect(OfVendors):
    """Whether and when a rule or the team's practice changed, from the timeline of terms and decisions."""

    finding: FindingKind | None = None
    as_of: date | None = None


class Recall(Reflect):
    """Dated memories of contract terms and of past decisions, with their reasons."""

    text: str = Field("", max_length=300, description="Words to look for.")


def explain_invoice(turn: Turn, asked: ExplainInvoice) -> Found:
    desk = Desk(turn)
    require(desk.briefing.user, "invoices.view_decision")
    selection = desk.select(asked)
    if asked.id or asked.number:
        rows = selection.invoices.filter(Q(id=asked.id) if asked.id else _numbered(asked.number))
        invoices = list(rows.select_related("vendor").order_by("-issue_date", "-id")[:MOST_EXPLAINED])
        if not invoices and asked.number and orders_numbered(asked.number).exists():
            return Found(then=Call("order_balance", {"order": asked.number}, "That is the number of an order."))
    else:
        limit = (
            MOST_EXPLAINED if (asked.status == "rejected" or asked.finding or asked.start) and not asked.order else 1
        )
        invoices = [invoice for one in each_vendor(selection) for invoice in picked(one, asked)[:limit]]
    if not invoices:
        values = {"number": asked.number or asked.id, "whom": desk.whom(selection)}
        missing = Say("explain.unknown" if values["number"] else "explain.none", values)
        return Found({"invoices": []}, [missing], desk.about(selection.vendors))
    accounts = [list(_account(desk, invoice)) for invoice in invoices]
    entities = [invoice_entity(invoice) for invoice in invoices]
    about = desk.about(selection.vendors or dict.fromkeys(invoice.vendor for invoice in invoices))
    facts = {"invoices": [[desk.word(part).strip() for part in each] for each in accounts]}
    return Found(facts, [*(part for each in accounts for part in each), *desk.links(entities)], [*about, *entities])


def _numbered(number: str) -> Q:
    """As typed, but for case and punctuation; bare digits also find "MER-2208"."""
    if number.isdecimal():
        return Q(core_joined=number_cores(number)[1])
    loosely = "[^[:alnum:]]*".join(char for char in number if char.isalnum())
    return Q(core_joined=number_cores(number)[1], number__iregex=f"^[^[:alnum:]]*{loosely}$") | Q(number=number)


def _account(desk: Desk, invoice: Invoice) -> Iterator[Say]:
    yield Say(
        "explain.invoice",
        {
            "number": str(invoice),
            "vendor": invoice.vendor.name if invoice.vendor else invoice.vendor_name,
            "date": desk.day(invoice.issue_date),
            "total": written(invoice.total, invoice.currency),
            "state": Say("state.automatic" if invoice.is_automatic else f"state.{invoice.status}"),
        },
    )
    found = [_finding(finding, invoice.currency) for finding in invoice.findings.all()]
    yield Say("explain.findings", {"findings": found}) if found else Say("explain.clean")
    decisions = invoice.decisions.filter(withdrawn_at=None).values_list("decided_by_name", "outcome", "reason")
    for who, outcome, reason in dict.fromkeys(decisions):
        values = {"who": who or Say("explain.someone"), "did": Say(f"decided.{outcome}"), "reason": reason}
        yield Say("explain.because" if reason else "explain.decided", values)
    if review := invoice.review:
        yield Say(
            "explain.review", {"advice": Say(f"advice.{review.recommendation}"), "explanation": review.explanation}
        )
        for evidence in review.evidence.filter(kind=EvidenceKind.TERM):
            if evidence.text not in review.explanation:
                yield Say("terms.clause", {"day": desk.day(evidence.date), "until": "", "text": evidence.text})


def _finding(finding: Finding, currency: str) -> Say:
    name = Say(f"finding.{finding.kind}")
    if not finding.amount:
        return name
    return Say("explain.finding_of", {"finding": name, "amount": written(finding.amount, currency)})


def _question(desk: Desk, vendor: Vendor | None, asked: Reflect, text: str) -> Question:
    return Question(
        vendor=vendor.code if vendor else "",
        findings=[asked.finding] if asked.finding else [],
        as_of=asked.as_of or desk.briefing.today,
        text=text,
        limit=MOST_RECALLED,
    )


def recall(turn: Turn, asked: Recall) -> Found:
    desk = Desk(turn, "memory.view_memory")
    vendors = desk.vendors(asked.vendors)
    parts: list[Part] = []
    facts = []
    for vendor in each_or_all(vendors):
        memories = selectors.recall(_question(desk, vendor, asked, asked.text))
        whom = {"whom": vendor.name if vendor else Say("whom.all")}
        parts.append(Say("memory.recalled" if memories else "memory.nothing", whom))
        parts += [Say("memory.item", {"day": desk.day(m.true_date), "text": m.text}) for m in memories]
        parts += [_link(desk, memory) for memory in memories]
        facts += [str(memory)[:500] for memory in memories]
    return Found({"memories": facts}, parts, desk.about(vendors))


def reflect(turn: Turn, asked: Reflect) -> Found:
    desk = Desk(turn, "memory.view_memory")
    vendors = desk.vendors(asked.vendors)
    parts: list[Part] = []
    facts = []
    for vendor in each_or_all(vendors):
        reflection = selectors.reflect(_question(desk, vendor, asked, turn.text))
        phases = [phase for phase in reflection.phases if vendor or phase.overrides][-MOST_PHASES:]
        on = Say("terms.on", {"finding": Say(f"finding.{asked.finding}")}) if asked.finding else ""
        verdict = "changed" if reflection.changed else "unchanged" if reflection.phases else "nothing"
        parts.append(Say(f"memory.{verdict}", {"whom": vendor.name if vendor else Say("whom.all"), "on": on}))
        parts += [_phase(desk, phase, name_vendor=vendor is None) for phase in phases]
        parts += [Say("memory.reading", {"text": reflection.reading})] if reflection.reading else []
        parts += [_link(desk, phase.memories[-1]) for phase in phases]
        facts.append({"changed": reflection.changed, "account": reflection.text[-1500:]})
    return Found({"reflections": facts}, parts, desk.about(vendors))


def _phase(desk: Desk, phase: Phase, *, name_vendor: bool) -> Say:
    first, last = desk.day(phase.first_date), desk.day(phase.last_date)
    owners = [
        desk.briefing.vendors[code].name
        for code in tags.values([phase.scope], "vendor")
        if code in desk.briefing.vendors
    ]
    values = {
        "day": desk.day(phase.first_date - DAY) if phase.what == "term_ended" else first,
        "span": first if first == last else Say("memory.span", {"start": first, "end": last}),
        "text": phase.memories[0].text,
        "finding": Say(f"finding.{phase.finding or 'any'}"),
        "owner": Say("memory.owner", {"names": owners}) if name_vendor and owners else "",
        "invoices": counted("invoice", len(phase.memories)),
    }
    if phase.what in ("term", "term_ended", "clean"):
        return Say(f"memory.{phase.what}", values)
    return Say("memory.decided", values | {"did": Say(f"decided.{phase.what}")})


def _link(desk: Desk, memory: Memory) -> Link:
    return Link(
        Say("memory.link", {"day": desk.day(memory.true_date)}), reverse("admin:memory_memory_change", args=[memory.pk])
    )
