"""The charges that a sentence names, and whether they may be billed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from invoices.contracts.clauses.rule import BY_RATE, CONDITIONAL, UNFAMILIAR, UNLIMITED, Rule, doubted
from invoices.contracts.clauses.sentences import PERCENT, Sentence, Sum
from invoices.contracts.clauses.wording import Language
from invoices.rules.freight import is_freight
from invoices.rules.vocabulary import Effect, FindingKind


class Charge(NamedTuple):
    finding: str
    name: str = ""  # blank for freight, and for "any other charge"
    doubt: str = ""
    is_cost: bool = True  # "freight" is money by itself, and "delivery" is not


def charges_in(sentence: Sentence, words: str, language: Language) -> tuple[list[Charge], str]:
    """Also the words that are left without their names."""
    charges = []
    for found in language.pattern("special").finditer(words):
        name = _quoted(sentence, *found.span())
        # A bill's charge is filed by the same test.
        if is_freight(name):
            charges.append(Charge(FindingKind.FREIGHT, "", f"It is only for “{name}”, but would cover any freight."))
        else:
            charges.append(Charge(FindingKind.EXTRA_CHARGE, name, is_cost=False))
    words = language.without(words, "special")
    if language.has(words, "freight") and not charges:
        charges.append(Charge(FindingKind.FREIGHT))
    rest = language.without(words, "freight")
    for found in language.pattern("charge").finditer(rest):
        named = list(_named(sentence, found, words, language))
        is_vague = charges or language.has(found[0], "any_charge") or language.has(rest, "delivery")
        if not (named[0].doubt and is_vague):
            charges += named
            rest = rest[: found.start()] + " " * len(found[0]) + rest[found.end() :]
    if language.has(rest, "delivery") and not charges:
        charges.append(Charge(FindingKind.FREIGHT, is_cost=False))
    elif language.has(rest, "any_charge"):
        charges.append(Charge(FindingKind.EXTRA_CHARGE))
    return charges, rest


def _named(sentence: Sentence, found: re.Match[str], words: str, language: Language) -> Iterator[Charge]:
    """The charge, and those that share its noun: "fuel, handling or administration fee"."""
    start, end = found.span(found.lastindex or 0)
    name = _quoted(sentence, *found.span())
    if not re.fullmatch(language.any_of("kind"), words[start:end]):
        yield Charge(FindingKind.EXTRA_CHARGE, name, f"Check that bills call it “{name}”.")
        return
    yield Charge(FindingKind.EXTRA_CHARGE, name)
    before, after, kind = _lists(language)
    run = before.search(words, max(start - 120, 0), start) if start == found.start() else after.match(words, end)
    for other in kind.finditer(words, *run.span()) if run else ():
        text = sentence.text
        name = text[found.start() : start] + text[other.start() : other.end()] + text[end : found.end()]
        yield Charge(FindingKind.EXTRA_CHARGE, name[:1].upper() + name[1:])


@cache
def _lists(language: Language) -> tuple[re.Pattern[str], ...]:
    kind, join = language.any_of("kind"), rf"-?(?:,| ?{language.any_of('join')}){{1,3}} ?"
    return re.compile(rf"(?:{kind}{join}){{1,6}}$"), re.compile(rf"(?:{join}{kind}\b){{1,6}}"), re.compile(kind)


def _quoted(sentence: Sentence, start: int, end: int) -> str:
    return sentence.text[start].upper() + sentence.text[start + 1 : end]


def on_charges(charges: list[Charge], sentence: Sentence, words: str, rest: str, language: Language) -> Iterator[Rule]:
    sizes = {found.start(found.lastindex or 0) for found in language.pattern("threshold").finditer(words)}
    if (minimum := language.pattern("minimum").search(rest)) and sentence.sums:
        sizes.add(min(sentence.sums, key=lambda each: abs(each.start - minimum.end())).start)
    sums = [each for each in sentence.sums if each.start not in sizes]
    for charge in charges:
        if not (effect := _effect(charge, sums, words, rest, language)):
            continue
        rule = Rule(finding=charge.finding, detail=charge.name, effect=effect, doubt=charge.doubt)
        rule = doubted(rule, CONDITIONAL) if sizes or language.has(words, "otherwise") else rule
        # "The old fee of 10 is abolished" has a fee and a sum too, and only its other words tell.
        rests_on_little = (
            sums if effect == Effect.ALLOW else not (charge.is_cost or language.has(words, "free", "included"))
        )
        if rests_on_little and language.unknown_words(rest) > charge.is_cost + 0.5:
            rule = doubted(rule, UNFAMILIAR)
        if effect == Effect.FORBID:
            yield doubted(rule, CONDITIONAL) if sums else rule
        elif charge.name or charge.finding == FindingKind.FREIGHT:
            yield _limited(rule, sums, words, language, is_alone=len(charges) == 1)


def _effect(charge: Charge, sums: Sequence[Sum], words: str, rest: str, language: Language) -> str:
    negated = language.has(language.without(rest, "cap", "free", "condition"), "not")
    free = language.has(words, "free")
    included = language.has(rest, "included") and (charge.is_cost or language.has(rest, "price"))
    if free and sums:
        return Effect.ALLOW if language.has(words, "otherwise", "threshold") and not negated else ""
    if free or included:
        return "" if sums and not negated else Effect.ALLOW if negated else Effect.FORBID
    billed = language.has(rest, "billed", "excluded")
    if negated:
        # "No fuel surcharge." needs no verb.
        bare = charge.is_cost and len(rest.split()) <= 3
        is_ban = (billed or bare) and (charge.is_cost or not language.has(rest, "pay", "days"))
        return Effect.FORBID if is_ban and not sums else ""
    if sums:
        return Effect.ALLOW if charge.is_cost or billed or language.has(words, "cap") else ""
    if charge.is_cost and (billed or PERCENT.search(words)):
        return Effect.ALLOW
    return Effect.ALLOW if language.has(words, "excluded") else ""


def _limited(rule: Rule, sums: Sequence[Sum], words: str, language: Language, *, is_alone: bool) -> Rule:
    if not sums:
        return doubted(rule, UNLIMITED)
    is_capped = language.has(words, "cap")
    if len(sums) > 1 or not is_alone:
        rule = doubted(rule, "The sentence has several amounts or charges. Check which belongs to which.")
    elif language.has(words, "rate") or (PERCENT.search(words) and not is_capped):
        rule = doubted(rule, BY_RATE)
    chosen = min(sums, key=lambda each: each.value)
    return replace(rule, limit=chosen.value, currency=chosen.currency)
