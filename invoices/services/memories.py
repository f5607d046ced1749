"""Stage five: what payables retains in the finance team's memory."""

from collections.abc import Sequence

from invoices.models import Decision, Finding, Invoice, Outcome, Term, Verdict
from invoices.rules.money import written
from invoices.rules.sentences import decided, finding_phrase
from memory import tags
from memory.models import Kind
from memory.records import Note


def term_source(term: Term) -> str:
    return f"term:{term.id}"


def automatic_source(invoice: Invoice) -> str:
    return f"invoice:{invoice.id}"


def decision_sources(decision: Decision) -> list[str]:
    return [f"decision:{decision.id}", *(f"verdict:{verdict.id}" for verdict in decision.verdicts.all())]


def term_note(term: Term) -> Note:
    marks = [tags.vendor(term.vendor.code)] if term.vendor else []
    marks += [tags.exception(term.finding)] if term.finding else []
    marks += [tags.effect(term.effect)] if term.effect else []
    return Note(
        source=term_source(term),
        kind=Kind.TERM,
        text=f"{term.vendor.name if term.vendor else 'All vendors'}: {term.text}",
        tags=marks,
        true_date=term.effective_from,
        until_date=term.effective_to,
    )


def decision_notes(decision: Decision, verdicts: Sequence[Verdict], *, clean: bool) -> list[Note]:
    """One for each verdict, or one for the whole if there is none. Of an unknown vendor there is nothing to learn."""
    invoice = decision.invoice
    if invoice.vendor is None:
        return []

    def note(source: str, what: str, marks: list[str], once: bool) -> Note:
        text = decided(decision.decided_by_name, decision.outcome, what, decision.reason, once=once)
        return _about(invoice, source, text, [tags.decision(decision.outcome), *marks, *[tags.ONCE] * once])

    if not verdicts:
        whole = f"{_named(invoice)} for {written(invoice.total, invoice.currency)}{', which had no finding' * clean}"
        return [note(f"decision:{decision.id}", whole, [tags.CLEAN] * clean, False)]
    return [
        note(
            f"verdict:{verdict.id}",
            f"{finding_phrase(verdict.kind, verdict.detail, verdict.amount, verdict.currency)} on {_named(invoice)}",
            [tags.exception(verdict.kind)],
            verdict.once,
        )
        for verdict in verdicts
    ]


def automatic_note(invoice: Invoice, findings: Sequence[Finding]) -> Note:
    phrases = [finding_phrase(each.kind, each.detail, each.amount, invoice.currency) for each in findings]
    text = (
        f"{_named(invoice)} for {written(invoice.total, invoice.currency)} was approved automatically, "
        f"with {' and '.join(phrases) or 'no finding'}."
    )
    marks = [tags.exception(finding.kind) for finding in findings] or [tags.CLEAN]
    return _about(invoice, automatic_source(invoice), text, [tags.decision(Outcome.APPROVE), tags.AUTOMATIC, *marks])


def _named(invoice: Invoice) -> str:
    return f"{invoice.vendor} {invoice.get_type_display().lower()} {invoice.number}".strip()


def _about(invoice: Invoice, source: str, text: str, marks: list[str]) -> Note:
    assert invoice.vendor is not None
    marks = [tags.vendor(invoice.vendor.code), *marks]
    return Note(source=source, kind=Kind.DECISION, text=text, tags=marks, true_date=invoice.issue_date)
