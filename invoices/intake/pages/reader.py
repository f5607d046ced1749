"""Puts together what a paper's pages say."""

import re
from collections.abc import Collection, Iterator, Sequence
from datetime import date

from invoices.documents.codes import CREDIT_NOTE, INVOICE
from invoices.documents.parsed import ParsedInvoice
from invoices.intake.pages import kinds, parties, payment, references, sums
from invoices.intake.pages.bundles import papers_in
from invoices.intake.pages.kinds import Kind
from invoices.intake.pages.lessons import Lessons, taught_value
from invoices.intake.pages.paper import Paper
from invoices.intake.pages.pieces import Piece, Row, rows_of
from invoices.intake.pages.proposal import Doubt, Proposal
from invoices.intake.pages.references import Seen
from invoices.intake.pages.sheets import Sheet
from invoices.intake.pages.sorting import kind_of
from invoices.intake.pages.words import find, language_of

_NET_DAYS = re.compile(r"\bnet ?(\d{1,3})\b(?![.,]\d| ?%)", re.IGNORECASE)
NO_TEXT = "No text could be read. Type the figures from the page."
SURE_WORD = 0.75
_NAMES = {"number": "number", "issue_date": "date", "currency": "currency", "seller_name": "seller"}


def propose_all(sheets: Sequence[Sheet], hotel: Collection[str] = ()) -> list[Proposal]:
    """One for each paper in the file. `hotel` has the buyer's own names and tax IDs, which are never the seller's."""
    papers = list(papers_in([rows_of(sheet) for sheet in sheets]))
    if not papers:
        return [Proposal.blank(NO_TEXT, sheets)]
    starts = [1, *(rows[0][0].page for rows in papers[1:]), sheets[-1].number + 1]
    return [
        _propose(rows, [sheet for sheet in sheets if first <= sheet.number < following], hotel, Lessons(), None)
        for rows, first, following in zip(papers, starts, starts[1:], strict=False)
    ]


def propose(
    sheets: Sequence[Sheet], hotel: Collection[str] = (), lessons: Lessons | None = None, kind: Kind | None = None
) -> Proposal:
    """Read the sheets as one paper, with what its vendor's corrections taught. `kind` is a person's word."""
    rows = [row for paper in papers_in([rows_of(sheet) for sheet in sheets]) for row in paper]
    return _propose(rows, sheets, hotel, lessons or Lessons(), kind) if rows else Proposal.blank(NO_TEXT, sheets)


def _propose(
    rows: Sequence[Row], sheets: Sequence[Sheet], hotel: Collection[str], lessons: Lessons, kind: Kind | None
) -> Proposal:
    paper = Paper(rows, lessons.columns)
    pieces, figures = paper.pieces, sums.read_sums(paper, lessons.amounts)
    kind, kind_doubt = (kind, "") if kind else kind_of(paper, figures, lessons.kinds)
    is_credit = kind is Kind.CREDIT_NOTE
    billed = (
        {piece for entry in figures.table.entries for piece in entry.pieces if entry.product}
        if figures.table
        else set()
    )
    headings = {entry.heading for entry in figures.table.entries if entry.heading} if figures.table else set()
    in_table = billed | {piece for heading in headings for at in heading.rows for piece in rows[at]}
    head = [piece for piece in pieces if piece not in in_table]
    seen = _references(head, lessons, kind)
    currency = lessons.currency or paper.shown_currency or payment.home_currency(pieces)
    seller, accounts = parties.find_seller(pieces, hotel, billed), payment.find_accounts(pieces)
    terms = _NET_DAYS.search(paper.text)
    issued, other_date, due = _dates(paper, seen, currency, lessons, int(terms[1]) if terms else None)
    document = ParsedInvoice(
        syntax="pdf",
        type_code=CREDIT_NOTE if is_credit else INVOICE,
        number=seen["number"].text if "number" in seen else "",
        issue_date=issued,
        due_date=due,
        currency="USD" if currency == "$" else currency,
        seller_name=lessons.seller_name or seller.name,
        seller_tax_ids=seller.tax_ids,
        buyer_names=(buyer,) if (buyer := parties.find_buyer(pieces, hotel)) not in ("", seller.name) else (),
        accounts=tuple(accounts),
        order_ref=seen["order_ref"].text if "order_ref" in seen else "",
        original_invoice=seen["original_invoice"].text if "original_invoice" in seen else "",
        payment_terms=terms[0] if terms else "",
        direct_debit=any(find(piece.text, "debit") for piece in pieces),
        paid_by=_paid_by(figures),
        marked_as="a copy" if any(_says_copy(piece.text) for piece in pieces[: kinds.TITLE_PIECES]) else "",
        unconfirmed=True,
        **sums.stated(figures, is_credit=is_credit),
    )
    places = {name: each.piece.place(each.text) for name, each in seen.items()}
    places |= {"seller_name": seller.piece.place(seller.name)} if seller.piece else {}
    places |= {"accounts": next(iter(accounts.values())).place()} if accounts else {}
    doubts = [Doubt("kind", kind_doubt)] * bool(kind_doubt)
    if kind.is_bill:
        doubts += [*_head_doubts(document, seen, other_date), *sums.doubts(figures)]
        if seller.name and not seller.is_sure and not lessons.seller_name:
            doubts.append(Doubt("seller_name", "The page does not make plain who the seller is."))
    doubts += [Doubt("", f"Page {sheet.number} could not be read.") for sheet in sheets if _is_unread(sheet)]
    return Proposal(
        document,
        kind,
        sheets,
        paper.text,
        doubts,
        places | dict(sums.places(figures, is_credit=is_credit)),
        figures.lines,
        figures.tax_rows,
        [(amount.label, amount.size) for amount in figures.amounts if amount.ends_row],
        bare_dollars=currency == "$",
    )


def _is_unread(sheet: Sheet) -> bool:
    return sheet.is_picture and not sheet.words


def _says_copy(text: str) -> bool:
    return any(label.end - label.start > len(text.strip("* ")) - 2 for label in find(text, "copy"))


def _references(pieces: Sequence[Piece], lessons: Lessons, kind: Kind) -> dict[str, Seen]:
    is_credit = kind is Kind.CREDIT_NOTE
    number = references.find_number(pieces, is_credit=is_credit)
    issued, due = references.find_dates(pieces, number)
    seen = {"number": number, "issue_date": issued, "due_date": due, "order_ref": references.find_order(pieces)}
    seen["original_invoice"] = references.find_credited(pieces, number) if is_credit else None
    for name, spot in lessons.spots.items():
        seen[name] = (taught_value(pieces, name, spot) or seen[name]) if spot else None
    return {name: each for name, each in seen.items() if each}


def _dates(
    paper: Paper, seen: dict[str, Seen], currency: str, lessons: Lessons, days: int | None
) -> tuple[date | None, date | None, date | None]:
    """The date of issue, its other reading if the paper leaves one open, and the due date."""
    orders = references.date_orders(seen.get("issue_date"), paper.pieces)
    is_english = language_of(paper.text) == "en"
    usual = lessons.date_order or ("mdy" if currency in ("USD", "$") and is_english else "dmy")
    readings = [
        tuple(references.date_of(seen.get(name), order) for name in ("issue_date", "due_date"))
        for order in sorted(orders, key=lambda order: order != usual)
    ]
    # The terms may tell: only one reading puts the due date so many days later.
    spans = {(issued, due): (due - issued).days for issued, due in readings if issued and due}
    telling = [dates for dates, span in spans.items() if span == days] or [
        one for one in spans if 0 <= spans[one] <= 92
    ]
    (issued, due), *others = dict.fromkeys(telling or readings or [(None, None)])
    is_settled = lessons.date_order or not is_english or currency in ("GBP", "AUD", "NZD", "INR", "ZAR")
    other = next((day for day, _ in others if day != issued and not is_settled), None)
    return issued, other, due or references.date_of(seen.get("due_date"), usual)


def _paid_by(figures: sums.Sums) -> str:
    """A till receipt is settled as it is printed."""
    payable = figures.totals.payable
    tendered = (amount for amount in figures.amounts if amount.roles.get("tendered", 0) > 2)
    return next((amount.label.lower()[:40] for amount in tendered if payable and amount.size >= payable), "")


def _head_doubts(document: ParsedInvoice, seen: dict[str, Seen], other_date: date | None) -> Iterator[Doubt]:
    for field, name in _NAMES.items():
        if not getattr(document, field):
            yield Doubt(field, f"No {name} was found.")
        elif (each := seen.get(field)) and each.weight < 1.5:
            yield Doubt(field, f"Nothing on the page calls {each.text} the {name}. Check it.")
        elif each and any(word.sure < SURE_WORD or word.also for word in each.piece.words_of(each.text)):
            yield Doubt(field, f"The {name} was hard to read. Check it.")
    if other_date:
        day = f"{other_date.day} {other_date:%B %Y}"
        yield Doubt("issue_date", f"The date {seen['issue_date'].text} could also be {day}.")
