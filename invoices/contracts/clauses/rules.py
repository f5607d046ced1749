"""What a contract clause rules on invoices, without a model. Whatever a term cannot hold is a stated doubt."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from core.tables.numbers import number_readings
from invoices.contracts.clauses.charges import Charge, charges_in, on_charges
from invoices.contracts.clauses.periods import period_of
from invoices.contracts.clauses.rule import CONDITIONAL, RIVALS, UNCLEAR, UNLIMITED, Rule, doubted
from invoices.contracts.clauses.sentences import NUMBER, PERCENT, Sentence, sentences_in
from invoices.contracts.clauses.wording import Language, language_of
from invoices.rules.vocabulary import Effect, FindingKind

_PAYMENT = re.compile(r"\b\d+/\d+,? net \d+\b")
_BUT = re.compile(r",? (?:but|whereas|while|aber|jedoch|mais|pero|ma|mas|ancak|но|а) |,但")


def rules_in(text: str, heading: str = "", date_order: str = "") -> list[Rule]:
    """None for a clause that has nothing to do with bills."""
    language = language_of(f"{heading} {text}")
    rules: list[Rule] = []
    last: list[Rule] = []
    of_prices = False
    for sentence in sentences_in(text, language):
        of_prices = language.has(sentence.words, "price") or (of_prices and len(sentence.words) < 60)
        first, until = period_of([sentence], language, date_order or ("" if language.code == "en" else "dmy"))
        found = [rule for part in _parts(sentence) for rule in _rules(part, language, last, of_prices=of_prices)]
        qualifies = language.has(sentence.words, "condition", "otherwise") and not language.has(
            sentence.words, "discount"
        )
        if qualifies and not any(rule.effect for rule in found):
            # "This does not apply outside the city."
            rules = [doubted(rule, CONDITIONAL) if rule in last else rule for rule in rules]
        last = [replace(rule, effective_from=first, effective_to=until) for rule in found]
        rules += last
    ruling = [rule for rule in dict.fromkeys(rules) if rule.effect]
    # Free above some order and so much below it: the charge is the rule.
    allowed = {rule.subject for rule in ruling if rule.limit is not None}
    kept = [rule for rule in ruling if not (rule.effect == Effect.FORBID and rule.doubt and rule.subject in allowed)]
    kept = [
        doubted(rule, CONDITIONAL) if any(one.subject == rule.subject and one not in kept for one in ruling) else rule
        for rule in kept
    ]
    return with_rivals_doubted(kept) or rules[:1]


def with_rivals_doubted(rules: Sequence[Rule]) -> list[Rule]:
    says: dict[tuple[object, ...], set[tuple[str, Decimal | None]]] = {}
    for rule in rules:
        says.setdefault((*rule.subject, rule.effective_from), set()).add((rule.effect, rule.limit))
    return [doubted(rule, RIVALS) if len(says[*rule.subject, rule.effective_from]) > 1 else rule for rule in rules]


def amounts_in(text: str) -> set[Decimal]:
    """Every sum that the text could be stating. A percentage is none."""
    numbers = re.finditer(rf"{NUMBER}(?![\d.,]*\s?(?:%|per ?cent))", text)
    return {value for found in numbers for value in number_readings(found[0]).values()}


def _parts(sentence: Sentence) -> Iterator[Sentence]:
    cuts = [found.start() for found in _BUT.finditer(sentence.words)]
    for start, end in zip([0, *cuts], [*cuts, len(sentence.words)], strict=True):
        sums = [replace(each, start=each.start - start) for each in sentence.sums if start <= each.start < end]
        yield Sentence(sentence.text[start:end], sentence.words[start:end], sums, {})


def _rules(sentence: Sentence, language: Language, last: Sequence[Rule], *, of_prices: bool) -> Iterator[Rule]:
    words = language.without(sentence.words, "without_tax", "with_tax")
    charges, rest = charges_in(sentence, words, language)
    names_a_cost = any(charge.is_cost and not charge.doubt for charge in charges)
    if language.has(words, "aside"):
        yield from [Rule(doubt=UNCLEAR)] * bool(sentence.sums or names_a_cost)
        return
    if language.has(words, "otherwise") and sentence.sums and all(charge.doubt for charge in charges):
        charges = [
            Charge(rule.finding, rule.detail, CONDITIONAL) for rule in last if rule.finding == "freight"
        ] or charges
    conditional = language.has(language.without(words, "cap", "special", "charge"), "condition")
    rules = [*on_charges(charges, sentence, words, rest, language), *_on_payment(words, language)]
    if of_prices and not any(rule.finding == FindingKind.EXTRA_CHARGE or rule.limit for rule in rules):
        rules += _on_prices(words, language)
    for name, finding in (("no_order", FindingKind.NO_ORDER), ("over_delivery", FindingKind.QUANTITY)):
        if language.has(words, name):
            banned = language.has(language.without(words, name), "not")
            rules = [Rule(finding=finding, effect=Effect.FORBID) if banned else _allowed(finding)]
    yield from (doubted(rule, CONDITIONAL) if conditional else rule for rule in rules)
    if not rules and language.has(words, "minimum"):
        yield Rule(doubt="A term cannot check a minimum order.")
    elif not rules and (sentence.sums or names_a_cost):
        yield Rule(doubt=UNCLEAR)


def _allowed(finding: str) -> Rule:
    return Rule(finding=finding, effect=Effect.ALLOW, doubt=UNLIMITED)


def _on_prices(words: str, language: Language) -> Iterator[Rule]:
    is_loose, words = language.has(words, "not_fixed"), language.without(words, "not_fixed")
    fixed, rises = language.has(words, "fixed"), is_loose or language.has(language.without(words, "fixed"), "rise")
    negated = language.has(language.without(words, "cap", "fixed", "condition"), "not")
    capped = language.has(words, "cap") and PERCENT.search(words)
    if (fixed and not negated and not rises) or (rises and negated and not capped):
        rule = Rule(finding=FindingKind.PRICE, effect=Effect.FORBID)
        for_a_while = language.has(words, "lasts", "days") or PERCENT.search(words)
        yield doubted(rule, "It may hold for only part of the time. Check its last day.") if for_a_while else rule
    elif rises and PERCENT.search(words):
        yield replace(
            _allowed(FindingKind.PRICE), doubt="A term cannot hold a percentage. With no limit, any rise passes."
        )
    elif rises:
        yield Rule(doubt="It says how prices may change. Enter new prices when they come.")


def _on_payment(words: str, language: Language) -> Iterator[Rule]:
    periods = list(language.pattern("days").finditer(words))
    days = set(map(language.number, periods)) - {0}
    if stated := _PAYMENT.search(words):
        yield Rule(finding=FindingKind.TERMS, detail=stated[0].title(), effect=Effect.ALLOW)
    elif days and (language.has(words[: periods[-1].end() + 25], "pay") or re.search(r"\bnet \d", words)):
        early = language.has(words, "discount") and PERCENT.search(words)
        if language.has(words, "not", "price") and not re.search(r"\b(?:later|sans|ohne|позднее|net)\b", words):
            return
        if len(days) == 1 + bool(early):
            yield Rule(finding=FindingKind.TERMS, detail=f"Net {max(days)}", effect=Effect.ALLOW)
        elif not early:
            yield Rule(doubt="It names several periods for payment.")
