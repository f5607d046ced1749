"""What a contract's pages say. Needs no database, and runs in the child."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from core.tables.dates import possible_orders
from invoices.contracts.clauses import periods
from invoices.contracts.clauses.rule import Rule
from invoices.contracts.clauses.rules import rules_in, with_rivals_doubted
from invoices.contracts.clauses.sentences import sentences_in
from invoices.contracts.clauses.wording import Language, flat, language_of
from invoices.contracts.paragraphs import Clause, clauses_in, without_margins
from invoices.contracts.price_rows import Listed
from invoices.contracts.price_table import holds_tax, read_prices
from invoices.intake.pages.paper import Paper
from invoices.intake.pages.pieces import rows_of
from invoices.intake.pages.references import dates_in
from invoices.intake.pages.sheets import Sheet

MOST_CLAUSES = 600
MOST_TERMS = 100
MOST_PRICES = 2000


@dataclass(frozen=True, kw_only=True)
class Period:
    first: date | None = None
    last: date | None = None
    quotes: Sequence[str] = ()
    doubts: Sequence[str] = ()


@dataclass(frozen=True, kw_only=True)
class ContractText:
    period: Period = Period()
    rules: Sequence[tuple[Clause, Rule]] = ()
    other_clauses: Sequence[Clause] = ()
    prices: Sequence[Listed] = ()
    taxed_columns: frozenset[str] = frozenset()
    columns: Sequence[str] = ()
    currency: str = ""  # a code, a sign that several share, or blank
    doubts: Sequence[str] = ()


def read_contract(_content: bytes, sheets: Sequence[Sheet], column: str = "") -> ContractText:
    """The first argument is the file that `in_child` passes, which the sheets stand in for."""
    paper = Paper([row for sheet in sheets for row in rows_of(sheet)])
    if not paper.rows:
        return ContractText(doubts=["No text could be read. Enter its terms and prices by hand."])
    table = read_prices(paper, column)
    clauses = list(clauses_in(without_margins([row for at, row in enumerate(paper.rows) if at not in table.rows])))
    doubts = [*table.doubts, *["It was read from a picture. Compare each figure with the page."] * paper.is_picture]
    language = language_of(" ".join(clause.text for clause in clauses))
    order, is_open = _date_order(paper, language)
    read = [(clause, rules_in(clause.text, clause.heading, order)) for clause in clauses[:MOST_CLAUSES]]
    found: dict[Rule, Clause] = {}
    notes = []
    for clause, rules in read:
        notes += [(clause, rule) for rule in rules if not rule.effect]
        found |= {rule: clause for rule in rules if rule.effect and rule not in found}
    ruled = [*zip(found.values(), with_rivals_doubted(list(found)), strict=True), *notes]
    if len(clauses) > MOST_CLAUSES or len(ruled) > MOST_TERMS or len(table.prices) > MOST_PRICES:
        doubts.append(
            f"Only the first {MOST_CLAUSES} paragraphs, {MOST_TERMS} terms and {MOST_PRICES:,} prices are shown. "
            "Import the rest from a spreadsheet."
        )
    says_taxed = any(_says_taxed(clause) for clause, _ in read)
    taxed = {name: holds_tax(name) for name in {price.column for price in table.prices}}
    # A charge that starts later says nothing of when the contract does.
    general = [clause for clause, rules in read if not any(rule.effect and rule.finding != "price" for rule in rules)]
    period = _period(general, order, is_open=is_open)
    return ContractText(
        period=period if period.first else _period(clauses[:MOST_CLAUSES], order, is_open=is_open),
        rules=ruled[:MOST_TERMS],
        other_clauses=[clause for clause, rules in read if not rules and (clause.heading or len(clause.text) > 80)],
        prices=table.prices[:MOST_PRICES],
        taxed_columns=frozenset(name for name, holds in taxed.items() if holds or (holds is None and says_taxed)),
        columns=table.columns,
        currency=paper.shown_currency,
        doubts=doubts,
    )


def _date_order(paper: Paper, language: Language) -> tuple[str, bool]:
    """The order of day and month, and whether the paper leaves it open."""
    orders = possible_orders(day[0] for piece in paper.pieces for day in dates_in(piece.text)) or ["dmy", "mdy"]
    is_american = language.code == "en" and paper.shown_currency in ("USD", "$")
    is_settled = language.code != "en" or paper.shown_currency in ("GBP", "AUD", "NZD", "INR", "ZAR")
    usual = "mdy" if is_american else "dmy"
    return usual if usual in orders else orders[0], {"dmy", "mdy"} <= set(orders) and not is_settled


def _says_taxed(clause: Clause) -> bool:
    language, words = language_of(f"{clause.heading} {clause.text}"), flat(clause.text)
    return language.has(words, "price") and language.has(language.without(words, "without_tax"), "with_tax")


def _period(clauses: Sequence[Clause], order: str, *, is_open: bool) -> Period:
    firsts: dict[str, str] = {}  # each date as it is written, with its sentence
    lasts: dict[str, str] = {}
    spans: dict[int, str] = {}
    renews = False
    for clause in clauses:
        language = language_of(f"{clause.heading} {clause.text}")
        sentences = list(sentences_in(clause.text, language))
        bounds = [periods.bounds(sentence, language) for sentence in sentences]
        for sentence, (starts, ends) in zip(sentences, bounds, strict=True):
            firsts |= {text: sentence.text for text in starts if text not in firsts}
            lasts |= {text: sentence.text for text in ends if text not in lasts}
            if language.has(sentence.words, "renews"):
                renews = True
            if starts or (
                any(first for first, _ in bounds) and not language.has(sentence.words, "renews", "aside", "price")
            ):
                spans |= dict.fromkeys(periods.months_in(sentence, language), sentence.text)
    first_days, last_days = (
        list(dict.fromkeys(filter(None, (periods.day_of(text, order) for text in texts)))) for texts in (firsts, lasts)
    )
    first = next(iter(first_days), None)
    last = max(last_days, default=None)
    if first and not last and spans:
        last = periods.last_day(first, next(iter(spans)))
    doubts = ["It names several first or last days. Check them."] * (len(first_days) > 1 or len(last_days) > 1)
    if is_open:
        doubts += [
            f"The date {text} could be read with day and month either way."
            for text in (*firsts, *lasts)
            if not periods.day_of(text)
        ][:2]
    doubts += ["It may renew itself. Clear the last day if it will."] * bool(renews and last)
    quotes = dict.fromkeys(text.strip()[:400] for text in (*firsts.values(), *lasts.values(), *spans.values()))
    return Period(first=first, last=last, quotes=list(quotes)[:4], doubts=doubts)
