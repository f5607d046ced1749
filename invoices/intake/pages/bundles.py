"""Parts a file's pages into papers: suppliers send several bills in one PDF, and staff scan a pile at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rapidfuzz.fuzz import ratio

from core.tables.text import fold
from invoices.intake.pages import kinds, references
from invoices.intake.pages.paper import Paper
from invoices.intake.pages.pieces import Row, text_of
from invoices.intake.pages.sums import read_sums

SAME_PAGE = 96  # percent of the text


@dataclass(frozen=True)
class _Page:
    rows: Sequence[Row]
    title: kinds.Title | None
    number: str
    text: str


def papers_in(pages: Sequence[Sequence[Row]]) -> Iterator[list[Row]]:
    """Each paper's rows. The copies that follow an original are left out."""
    paper: list[_Page] = []
    for page in (_page(rows) for rows in pages if rows):
        repeats = any(page.number == earlier.number and ratio(page.text, earlier.text) > SAME_PAGE for earlier in paper)
        if repeats and _is_whole(paper):
            continue
        if paper and _begins_another(page, paper):
            yield _rows(paper)
            paper = []
        paper.append(page)
    if paper:
        yield _rows(paper)


def _page(rows: Sequence[Row]) -> _Page:
    paper = Paper(rows)
    title = next((title for title in kinds.find_titles(paper.pieces) if title.weight >= 1.3), None)
    number = references.find_number(paper.pieces, is_credit=bool(title and title.kind is kinds.Kind.CREDIT_NOTE))
    return _Page(rows, title, fold(number.text) if number and number.weight >= 2 else "", paper.text)


def _rows(paper: Sequence[_Page]) -> list[Row]:
    return [row for page in paper for row in page.rows]


def _begins_another(page: _Page, paper: Sequence[_Page]) -> bool:
    """A bill's later pages may repeat its title, or hold its terms of business. Neither begins a paper."""
    first, title, known = paper[0], page.title, {each.number for each in paper} - {""}
    if references.is_later_page(page.text):
        return False
    if first.title and not first.title.kind.is_bill:
        return bool(title and title.kind.is_bill and title.weight >= kinds.PLAIN_TITLE and page.number)
    if page.number in known:
        return False
    if title and not title.kind.is_bill:
        apart = title.kind in (kinds.Kind.DELIVERY_NOTE, kinds.Kind.STATEMENT, kinds.Kind.REMINDER)
        return apart and title.weight > kinds.PLAIN_TITLE + 0.5 and _is_whole(paper)
    same_letterhead = ratio(_top(page), _top(first)) > 85
    if page.number and known:
        return bool(title or same_letterhead) and _has_total(paper)
    return same_letterhead and _is_whole(paper)  # a number may stand on a bill's last page only


def _top(page: _Page) -> str:
    return " ".join(map(text_of, page.rows[:5]))


def _has_total(paper: Sequence[_Page]) -> bool:
    sums = read_sums(Paper(_rows(paper)), {})
    lines = {entry.row for entry in sums.table.entries} if sums.table else set()
    totals = (amount for amount in sums.amounts if "total" in amount.roles and amount.row not in lines)
    is_named = any(amount.size == sums.totals.payable for amount in totals)
    return is_named or bool(sums.totals.add_up and sums.totals.tax)


def _is_whole(paper: Sequence[_Page]) -> bool:
    totals = read_sums(Paper(_rows(paper)), {}).totals
    return totals.add_up and totals.table is not None and _has_total(paper)
