"""What a person is offered to confirm: the page's own reading, with its doubts and what was checked."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from invoices.advice.lines import read_lines
from invoices.documents import ParsedInvoice, UnreadableDocument
from invoices.intake.pages.proposal import Doubt, Proposal
from invoices.intake.pages.sheets import Place
from invoices.intake.reading import read_any
from invoices.intake.recognition import hotel_marks
from invoices.models import Invoice, Original, Pages
from invoices.papers.pictures import request_reading
from invoices.rules import sums
from invoices.rules.billed import billed_things
from invoices.rules.keys import key
from invoices.rules.money import ZERO, total, written
from invoices.rules.standing import with_stated_payment
from invoices.rules.stored import from_json

BY_MODEL = "The model read these lines from the page. Check each one."
_ROWS = ("lines", "charges", "allowances")


def as_read(invoice: Invoice) -> Proposal:
    """The invoice's document with its pages and places; and with doubts, while it is still to be confirmed."""
    document = replace(invoice.stated, currency=invoice.currency)
    if pages := Pages.objects.filter(invoice=invoice).first():
        read = from_json(Proposal, pages.proposal)
    elif document.unconfirmed and invoice.original:
        read = _afresh(invoice.original, document)
        if read.awaits_ocr:
            request_reading(invoice_id=invoice.pk, waiting=read)
        document = document if document.lines else _brought_up_to_date(document, read)
    else:
        return Proposal(document)
    if not document.unconfirmed:
        return Proposal(document, sheets=read.sheets, places=_still_placed(read, document))
    doubts = read.doubts or [Doubt("lines", text) for text in _faults(document)]
    return replace(read, document=document, doubts=doubts)


def checked(document: ParsedInvoice) -> list[str]:
    """The sums that hold, in words. None, unless all of them do."""
    if not document.lines or document.total is None or any(_faults(document)):
        return []
    count, currency = len(document.lines), document.currency
    lines = f"The {count} lines" if count > 1 else "The one line"
    beside = [name for name, rows in (("charges", document.charges), ("discounts", document.allowances)) if rows]
    verb = "give" if count > 1 or beside else "gives"
    tax = (
        f"Net and tax of {written(document.tax_total, currency)} give" if document.tax_total else "With no tax, that is"
    )
    found = [
        f"{' and '.join([lines, *beside])} {verb} the net, {written(_net(document), currency)}.",
        f"{tax} the total, {written(document.total, currency)}.",
    ]
    to_pay = sums.payable(document)
    return found + [f"That leaves {written(to_pay, currency)} to pay."] * (to_pay != document.total)


def unexplained(document: ParsedInvoice) -> Decimal | None:
    """What the total holds beyond the lines, the charges and the tax."""
    if document.total is None:
        return None
    return document.total - (document.tax_total or ZERO) - _net(document)


def with_model(read: Proposal) -> Proposal | None:
    """The same reading with the model's lines, which have no places. None if the model is off, or fails."""
    if (rows := read_lines(read.text, read.document) if read.text else None) is None:
        return None
    return replace(
        read,
        document=replace(read.document, lines=rows[0], charges=rows[1], allowances=()),
        doubts=[*(doubt for doubt in read.doubts if not doubt.field.startswith(_ROWS)), Doubt("lines", BY_MODEL)],
        places={name: place for name, place in read.places.items() if not name.startswith(_ROWS)},
    )


def _faults(document: ParsedInvoice) -> Iterator[str]:
    if not document.lines:
        yield "No lines were found. Type them from the page."
    elif document.tax_total is None and (gap := unexplained(document)):
        yield f"No tax was found, and the lines are {written(abs(gap), document.currency)} away from the total."
    yield from (text for _, text in sums.gaps(document, billed_things(document)))


def _afresh(original: Original, stored: ParsedInvoice) -> Proposal:
    """Release 1.0 kept no reading, and took each file for one invoice."""
    try:
        papers = read_any(original.name, bytes(original.content), hotel_marks())
    except UnreadableDocument as error:
        return Proposal.blank(error.message)
    read = max(papers, key=lambda each: (key(each.document.number) == key(stored.number), each.kind.is_bill))
    if read.awaits_ocr:
        return read
    doubts = []
    if not read.kind.is_bill:
        doubts.append(Doubt("kind", f"It reads as a {read.kind.replace('_', ' ')}, which is no bill."))
    if len(papers) > 1:
        doubts.append(Doubt("", f"The file holds {len(papers)} papers. Discard this and add the file again for all."))
    return replace(read, doubts=[*doubts, *read.doubts])


def _brought_up_to_date(stored: ParsedInvoice, read: Proposal) -> ParsedInvoice:
    """The new reading, with the order and the currency that the books had settled."""
    fresh = with_stated_payment(read.document).with_positive_total()
    if fresh.total is None or not fresh.unconfirmed:
        return stored
    is_same_bill = not stored.number or key(stored.number) == key(fresh.number)
    return replace(
        fresh,
        order_ref=(stored.order_ref if is_same_bill else "") or fresh.order_ref,
        currency=stored.currency if read.bare_dollars or not fresh.currency else fresh.currency,
    )


def _still_placed(read: Proposal, document: ParsedInvoice) -> dict[str, Place]:
    """A row's place goes by its index, so it is dropped where another row may have moved there."""
    moved = {
        f"{name}.{at}"
        for name in _ROWS
        for at, (was, now) in enumerate(zip(getattr(read.document, name), getattr(document, name), strict=False))
        if was.amount != now.amount and was.description != now.description
    }
    return {name: place for name, place in read.places.items() if name not in moved}


def _net(document: ParsedInvoice) -> Decimal:
    return total(billed.amount for billed in billed_things(document))
