"""A correction beside the bill that it corrects."""

from dataclasses import dataclass

from invoices.models import Invoice, Outcome
from invoices.rules.billed import billed_things
from invoices.rules.keys import key
from invoices.rules.money import figure, written


@dataclass(frozen=True)
class Row:
    label: str
    first: str
    second: str

    @property
    def changed(self) -> bool:
        return self.first != self.second


@dataclass(frozen=True)
class Beside:
    rows: list[Row]
    objection: str  # why a person last rejected or escalated the first


def beside(original: Invoice, correction: Invoice) -> Beside:
    first, second = _cells(original), _cells(correction)
    labels = {name: label for name, (label, _) in (first | second).items()}
    rows = [
        Row(labels[name], first.get(name, ("", ""))[1], second.get(name, ("", ""))[1])
        for name in sorted(labels, key=lambda name: name[0])
    ]
    objection = original.decisions.filter(withdrawn_at=None).exclude(outcome=Outcome.APPROVE).last()
    return Beside([row for row in rows if row.first or row.second], objection.reason if objection else "")


def _cells(invoice: Invoice) -> dict[tuple[int, str], tuple[str, str]]:
    """Label and text, by part (head, lines, sums) and name. Imported history has no lines."""
    head = {
        "Number": invoice.number,
        "Date": str(invoice.issue_date),
        "Order": invoice.order_ref,
        "Account": invoice.iban,
    }
    cells = {(0, label): (label, text) for label, text in head.items()}
    for billed in billed_things(invoice.stated) if invoice.document else ():
        text, line = written(billed.amount, invoice.currency), billed.line
        if line and line.quantity is not None and line.unit_price is not None:
            text = f"{figure(line.quantity)} × {written(line.unit_price, '')} = {text}"
        _, before = cells.get((1, key(billed.name)), ("", ""))
        cells[1, key(billed.name)] = (billed.name, f"{before}; {text}" if before else text)
    for label, amount in (("Tax", invoice.tax_total), ("Total", invoice.total)):
        cells[2, label] = (label, "" if amount is None else written(amount, invoice.currency))
    return cells
