"""Bills that wait to be confirmed, stored with a reading that the test may alter."""

from dataclasses import replace

from invoices.intake.pages.proposal import Proposal
from invoices.intake.reading import read_any
from invoices.models import Pages
from invoices.rules.stored import to_json
from invoices.services.intake import File
from tests.invoices.factories import store
from tests.invoices.intake.drawing import draw


def sketch(order="", *, rows=(("Linen sets", 100, 20),), number="P-1", seller="MER Supplies", hidden=0):
    """A bill at 8% tax, of 50 rows a page. Its net is `hidden` more than its rows."""
    heading = f"{'Description':<30}{'Quantity':<12}{'Unit price':<14}Amount"
    table = [f"{name:<30}{count:<12}{price:<14.2f}{count * price:.2f}" for name, count, price in rows]
    pages = ["\n".join([heading, *table[at : at + 50]]) for at in range(0, len(table), 50)]
    net = sum(count * price for _, count, price in rows) + hidden
    totals = (("Subtotal", net), ("Tax 8%", net * 0.08), ("Total USD", net * 1.08))
    head = f"Invoice no: {number}      Date: 2026-09-15      {f'Order: {order}' if order else ''}"
    foot = (f"{'':<42}{label:<14}{amount:.2f}" for label, amount in totals)
    return "\n".join([f"!{seller}", "!Invoice", head, "\n~\n".join(pages), "", *foot])


def paper(order="", **options):
    return draw(sketch(order, **options))


def waiting(content, read=None, *, by=None, **changes):
    """`changes` are to the document that was read."""
    read = read or read_any("a.pdf", content)[0]
    read = replace(read, document=replace(read.document, **changes))
    invoice = store(read.document, by, file=File("a.pdf", content))
    Pages.objects.create(invoice=invoice, proposal=to_json(Proposal, read))
    return invoice


def awaiting_ocr(content):
    return waiting(content, replace(Proposal.blank("The picture is being read."), awaits_ocr=True))


def finish_ocr(invoice, content):
    """As the worker leaves it."""
    read = to_json(Proposal, read_any("a.pdf", content)[0])
    Pages.objects.filter(invoice=invoice).update(proposal=read)
    type(invoice).objects.filter(pk=invoice.pk).update(document=read["document"])
