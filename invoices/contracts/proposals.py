"""A contract's proposed terms and prices, each beside what it would change. Nothing is stored."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from core.tables.currencies import currencies_meant
from invoices.contracts.clauses.rule import Rule
from invoices.contracts.paragraphs import Clause
from invoices.contracts.price_rows import Listed
from invoices.contracts.reading import ContractText, read_contract
from invoices.contracts.selectors import billed_prices, listed_prices, state_of
from invoices.documents import UnreadableDocument
from invoices.documents.child import in_child
from invoices.intake.pages.proposal import Proposal
from invoices.models import Pages, Paper, Term
from invoices.rules.items import KnownPrices, units_per
from invoices.rules.keys import key
from invoices.rules.money import figure
from invoices.rules.stored import from_json
from invoices.selectors.terms import standing_terms
from invoices.selectors.vendors import currency_of

PRICE_STEP = Decimal("0.0001")


@dataclass(frozen=True, kw_only=True)
class ProposedTerm:
    page: int
    heading: str
    text: str
    finding: str
    detail: str
    effect: str
    limit: Decimal | None
    effective_from: date | None  # None: the contract's
    effective_to: date | None
    doubt: str
    ticked: bool
    replaces: Term | None


@dataclass(frozen=True, kw_only=True)
class OldPrice:
    unit_price: Decimal  # for the new price's unit and base
    date: date
    is_listed: bool  # or else billed
    percent: Decimal | None


@dataclass(frozen=True, kw_only=True)
class ProposedPrice:
    page: int
    quote: str
    item: str
    description: str
    unit: str
    unit_price: Decimal
    price_base: Decimal
    currency: str
    doubt: str
    ticked: bool
    old: OldPrice | None


@dataclass(frozen=True, kw_only=True)
class Proposals:
    seen: str
    effective_from: date | None
    effective_to: date | None
    period_quotes: Sequence[str]
    doubts: Sequence[str]
    columns: Sequence[str]
    has_tax: bool
    terms: Sequence[ProposedTerm]
    prices: Sequence[ProposedPrice]
    other_clauses: Sequence[Clause]


def propose(paper: Paper, *, column: str = "", tax_rate: Decimal | None = None) -> Proposals:
    """`column` chooses among several of prices, and `tax_rate` is taken off those with tax. Call it under no lock."""
    seen, text = state_of(paper), _read(paper, column)
    first = text.period.first or paper.paper_date
    day = first or paper.received_at.date()
    doubts = [*text.doubts, *text.period.doubts]
    if not text.period.first:
        doubts.append("It names no first day." + " The paper's own date is proposed." * bool(first))
    prices = list(_prices(paper, text, day, tax_rate))
    unsettled = list(_price_doubts(paper, text, prices, column, tax_rate))
    if prices and paper.vendor and paper.vendor.needs_order:
        doubts.append(f"{paper.vendor} needs orders, so its bills are checked against those and not against this list.")
    on_file = list(standing_terms(paper.vendor).order_by("effective_from", "id"))
    return Proposals(
        seen=seen,
        effective_from=first,
        effective_to=text.period.last,
        period_quotes=text.period.quotes,
        doubts=[*unsettled, *doubts],
        columns=text.columns,
        has_tax=bool(text.taxed_columns),
        terms=[_term(paper, clause, rule, day, on_file) for clause, rule in text.rules],
        prices=[replace(price, ticked=False) for price in prices] if unsettled else prices,
        other_clauses=text.other_clauses,
    )


def _read(paper: Paper, column: str) -> ContractText:
    pages = Pages.objects.filter(paper=paper).first()
    try:
        return in_child(read_contract, b"", from_json(Proposal, pages.proposal).sheets if pages else (), column)
    except UnreadableDocument:
        return ContractText(doubts=["It is too long or too intricate to read. Enter its terms and prices by hand."])


def _term(paper: Paper, clause: Clause, rule: Rule, day: date, on_file: Sequence[Term]) -> ProposedTerm:
    # Two notes of one day are told apart by their detail.
    detail = (rule.detail if rule.effect else clause.text[:60])[:200]
    start, doubt, home = rule.effective_from or day, rule.doubt, currency_of(paper.vendor)
    same = [
        term
        for term in on_file
        if (term.finding, term.detail_key) == (rule.finding, key(detail)) or term.finding == rule.finding == "terms"
        if term.effective_from <= start <= (term.effective_to or date.max)
    ]
    if any(term.vendor_id and (term.effective_from, term.detail_key) == (start, key(detail)) for term in same):
        doubt = "A term for this already starts on that day. Change that one, if it differs."
    elif rule.currency and home not in currencies_meant(rule.currency):
        doubt = f"The limit is in {rule.currency}, and this vendor's terms are in {home}. {doubt}".strip()
    return ProposedTerm(
        page=clause.page,
        heading=clause.heading,
        text=clause.text,
        finding=rule.finding,
        detail=detail,
        effect=rule.effect,
        limit=rule.limit,
        effective_from=rule.effective_from if start != day else None,
        effective_to=rule.effective_to,
        doubt=doubt,
        ticked=bool(rule.effect) and not doubt,
        replaces=max(reversed(same), key=lambda term: term.vendor_id is not None, default=None),
    )


def _prices(paper: Paper, text: ContractText, day: date, tax_rate: Decimal | None) -> Iterator[ProposedPrice]:
    home = currency_of(paper.vendor)
    books: dict[str, list[KnownPrices]] = {}
    named = [(key(each.item) or key(each.description), key(each.unit)) for each in text.prices]
    counts = Counter(named)
    for listed, name in zip(text.prices, named, strict=True):
        meant = currencies_meant(listed.currency or text.currency or home)
        currency = home if home in meant else "USD" if "USD" in meant else min(meant)
        if tax_rate is not None and listed.column in text.taxed_columns:
            listed = replace(listed, unit_price=(listed.unit_price / (1 + tax_rate / 100)).quantize(PRICE_STEP))
        if paper.vendor and currency not in books:
            books[currency] = [listed_prices(paper.vendor, currency, day), billed_prices(paper.vendor, currency)]
        doubt = listed.doubt or "The list has this item more than once. Keep one." * (counts[name] > 1)
        yield ProposedPrice(
            page=listed.page,
            quote=listed.quote,
            item=listed.item,
            description=listed.description,
            unit=listed.unit,
            unit_price=listed.unit_price,
            price_base=listed.price_base,
            currency=currency,
            doubt=doubt,
            ticked=not doubt,
            old=next(filter(None, (_old_price(listed, known) for known in books.get(currency, ()))), None),
        )


def _old_price(listed: Listed, known: KnownPrices) -> OldPrice | None:
    items = known.items({key(listed.item)} - {""}, listed.description)
    for old in sorted(items[0] if len(items) == 1 else (), key=lambda old: old.date, reverse=True):
        if factor := units_per(unit=listed.unit, description=listed.description, known=old):
            price = old.unit_price * factor * listed.price_base
            percent = round((listed.unit_price / price - 1) * 100, 1) if price else None
            return OldPrice(
                unit_price=Decimal(figure(price)), date=old.date, is_listed=bool(old.price_id), percent=percent
            )
    return None


def _price_doubts(
    paper: Paper, text: ContractText, prices: Sequence[ProposedPrice], column: str, tax_rate: Decimal | None
) -> Iterator[str]:
    """Each leaves every price unticked."""
    if prices and text.columns and column not in text.columns:
        yield f"It has several columns of prices, and “{text.prices[0].column}” is shown. Choose the one that holds."
    if text.taxed_columns and tax_rate is None:
        yield "Its prices include tax, and bills are checked before tax. Give the rate to take off."
    home = currency_of(paper.vendor)
    if others := sorted({price.currency for price in prices} - {home}):
        yield f"Its prices are in {' and '.join(others)}, not the vendor's {home}. They would hold only for such bills."
