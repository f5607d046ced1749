"""Stage four: what may be approved with no person. It sees database facts only, never a model's words."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Decimal

from invoices.rules.dates import add_months
from invoices.rules.facts import Found, Recommendation, Ruling, TermFacts, VerdictFacts
from invoices.rules.freight import is_freight
from invoices.rules.keys import detail_key, key
from invoices.rules.money import ZERO, figure, total, written
from invoices.rules.names import may_mean, same_charge, spells_out
from invoices.rules.vocabulary import DETAILED, HOLDS, Cover, Effect, FindingKind, Outcome

LEAST_PRECEDENTS = 2
LEAST_CONFIDENCE = 0.8
DAY = timedelta(days=1)


@dataclass(frozen=True, kw_only=True)
class History:
    """What memory holds for one vendor, seen from one invoice."""

    governing_date: date
    currency: str
    terms: Sequence[TermFacts] = ()
    verdicts: Sequence[VerdictFacts] = ()
    orderless_this_month: bool = False  # another invoice with no order, dated in this one's month, is approved


@dataclass(frozen=True, kw_only=True)
class Judgement:
    """A ruling with its grounds."""

    ruling: Ruling
    terms: Sequence[TermFacts] = ()  # the one that ruled, or those that cut precedents off
    precedents: Sequence[VerdictFacts] = ()
    objections: Sequence[VerdictFacts] = ()
    superseded: Sequence[VerdictFacts] = ()


def in_force(term: TermFacts, day: date) -> bool:
    return term.effective_from <= day and (term.effective_to is None or day <= term.effective_to)


def winning_term(found: Found, terms: Iterable[TermFacts], day: date) -> TermFacts | None:
    """Of the terms in force that rule on the finding, the vendor's own outranks the company's, then the newest wins."""
    ruling = [term for term in terms if in_force(term, day) and _rules_on(term, found)]

    def rank(term: TermFacts) -> tuple[bool, date, bool, bool, int]:
        # Between terms of one day, the one that names the charge wins, then the stricter.
        named = found.kind in DETAILED and bool(term.detail_key)
        return term.own, term.effective_from, named, term.effect == Effect.FORBID, term.id

    return max(ruling, key=rank, default=None)


def doubtful_term(found: Found, terms: Sequence[TermFacts], day: date) -> TermFacts | None:
    """A ban or a cap in force that may name this charge in other words, unless one that names it outranks that."""
    winner = winning_term(found, terms, day)
    if winner and breach(found, winner) is not None:
        return None
    rivals = [
        term
        for term in terms
        if term.effect and in_force(term, day) and breach(found, term) is not None and _may_rule_on(term, found)
        if winner is None or (term.own, term.effective_from) > (winner.own, winner.effective_from)
    ]
    return max(rivals, key=lambda term: (term.own, term.effective_from, term.id), default=None)


def terms_for(found: Found, terms: Sequence[TermFacts]) -> Sequence[TermFacts]:
    """A ban on all extra charges, or on one with a word in common, says nothing of the goods themselves."""
    if not found.goods:
        return terms
    return [term for term in terms if same_charge(term.detail, found.detail) or spells_out(term.detail, found.detail)]


def breach(found: Found, term: TermFacts) -> Decimal | None:
    """The money by which a finding goes against the term that rules on it; None if the term allows it."""
    amount = found.amount or ZERO
    if term.effect == Effect.FORBID:
        return amount
    return amount - term.limit if term.limit is not None and amount > term.limit else None


def year_start(day: date) -> date:
    """The first day of the twelve months up to this one."""
    return add_months(day, -12) + DAY


def cutting_terms(found: Found, terms: Iterable[TermFacts], day: date) -> list[TermFacts]:
    """The terms that could bear on the finding and that started or ended within the twelve months."""
    return [
        term
        for term in terms
        if _bears_on(term, found) and term.effective_from <= day and _last_change(term, day) > year_start(day)
    ]


def objections_to(found: Found, verdicts: Iterable[VerdictFacts]) -> list[VerdictFacts]:
    """Rejections and escalations of the finding. One that names no charge counts against every charge."""
    return [
        verdict
        for verdict in verdicts
        if verdict.outcome != Outcome.APPROVE
        and verdict.kind == found.kind
        and names_finding(verdict.detail, detail_key(verdict.kind, verdict.detail), found)
    ]


def names_finding(detail: str, its_key: str, found: Found) -> bool:
    """Whether a term's or an objection's detail takes in a finding of its kind. A blank one takes in all."""
    if found.kind not in DETAILED or its_key in ("", found.detail_key):
        return True
    return found.kind == FindingKind.EXTRA_CHARGE and same_charge(detail, found.detail)


def first_precedent_date(found: Found, history: History) -> date:
    """No invoice dated earlier can be a precedent."""
    day = history.governing_date
    changes = [_last_change(term, day) for term in cutting_terms(found, history.terms, day)]
    changes += filter(None, [found.precedents_from])
    return max([year_start(day), *changes, *(each.invoice_date for each in objections_to(found, history.verdicts))])


def judge(found: Found, history: History) -> Judgement | None:
    """Where one finding stands by itself. None for a minor one that no term goes against."""
    if found.kind in HOLDS:
        return Judgement(ruling=_ruling(found, Cover.HOLD, "Only a person can clear this."))
    history = replace(history, terms=terms_for(found, history.terms))
    if rival := doubtful_term(found, history.terms, history.governing_date):
        reason = f"The {_named(rival)} rules on “{rival.detail}”, which may mean this."
        return Judgement(ruling=_ruling(found, Cover.NONE, reason), terms=[rival])
    term = winning_term(found, history.terms, history.governing_date)
    if found.minor and (term is None or breach(found, term) is None):
        return None
    if term is None and found.above_practice:
        reason = "A higher price is agreed once people have approved it on two bills, or a list gives it."
        return Judgement(ruling=_ruling(found, Cover.NONE, reason))
    approvals = _approvals_of(found, history)
    if term is None:
        return _by_precedent(found, history, approvals)
    cover, reason = _by_term(found, term, history.currency)
    earlier = [] if cover == Cover.TERM else [each for each in approvals if each.invoice_date < term.effective_from]
    return Judgement(ruling=_ruling(found, cover, reason), terms=[term], superseded=earlier)


def obstacles(
    rulings: Sequence[Ruling], recommendation: Recommendation, *, credit: bool, ceiling_left: Decimal | None = None
) -> list[str]:
    """Why a person must decide. Only an invoice with no obstacle may be approved automatically."""
    found = ["A credit note always goes to a person."] if credit else []
    found += [f"{ruling.kind.label}: {ruling.reason}" for ruling in rulings if not ruling.covered]
    by_precedent = [ruling.amount or ZERO for ruling in rulings if ruling.cover == Cover.PRECEDENT]
    if by_precedent and ceiling_left is not None and total(by_precedent) > ceiling_left:
        found.append("It would pass the monthly ceiling on what precedent may approve for this vendor.")
    if not found and recommendation.outcome != Outcome.APPROVE:
        found.append(f"The recommendation is to {recommendation.outcome.value}.")
    elif not found and not recommendation.confidence >= LEAST_CONFIDENCE:
        found.append(f"The recommendation's confidence is below {LEAST_CONFIDENCE}.")
    return found


def _bears_on(term: TermFacts, found: Found) -> bool:
    if not term.finding:
        return term.own
    return term.finding == found.kind and names_finding(term.detail, term.detail_key, found)


def _may_rule_on(term: TermFacts, found: Found) -> bool:
    if not term.detail or _bears_on(term, found):
        return False
    if term.finding == found.kind == FindingKind.TERMS:
        return re.findall(r"\d+", term.detail) == re.findall(r"\d+", found.detail)
    if term.finding == found.kind:
        return may_mean(term.detail, found.detail)
    # A charge may be filed as freight on one side, and as an extra charge on the other.
    if (term.finding, found.kind) == (FindingKind.EXTRA_CHARGE, FindingKind.FREIGHT):
        return is_freight(term.detail)
    crossed = (term.finding, found.kind) == (FindingKind.FREIGHT, FindingKind.EXTRA_CHARGE)
    return crossed and may_mean(term.detail, found.detail)


def _rules_on(term: TermFacts, found: Found) -> bool:
    if not term.finding or not term.effect or not _bears_on(term, found):
        return False
    # A ban may take in every charge, but an allowance covers only the charge that it names.
    return term.effect == Effect.FORBID or found.kind not in DETAILED or bool(term.detail_key)


def _last_change(term: TermFacts, day: date) -> date:
    """The first day of the state that the term is in on this day."""
    if term.effective_to is not None and term.effective_to < day:
        return term.effective_to + DAY
    return term.effective_from


def _named(term: TermFacts) -> str:
    return f"{'vendor’s' if term.own else 'company-wide'} term of {term.effective_from}"


def _by_term(found: Found, term: TermFacts, currency: str) -> tuple[Cover, str]:
    name = _named(term)
    if term.effect == Effect.FORBID:
        return Cover.FORBIDDEN, f"The {name} forbids it."
    if found.unmeasured:
        return Cover.NONE, f"Its size is unknown, so the {name} cannot cover it."
    limit = "" if term.limit is None else f" up to {written(term.limit, term.currency or currency)}"
    if breach(found, term) is not None or (limit and term.currency not in ("", currency)):
        return Cover.NONE, f"The {name} allows it only{limit}."
    return Cover.TERM, f"The {name} allows it{limit}."


def _approvals_of(found: Found, history: History) -> list[VerdictFacts]:
    """People's approvals of this finding in the twelve months: one for each invoice number, newest first."""
    if found.kind in DETAILED and not found.detail_key:
        return []
    first, last = year_start(history.governing_date), history.governing_date
    approvals = [
        verdict
        for verdict in sorted(history.verdicts, key=lambda verdict: verdict.given_at)
        if (verdict.outcome, verdict.once, verdict.currency) == (Outcome.APPROVE, False, history.currency)
        and (verdict.kind, detail_key(verdict.kind, verdict.detail)) == (found.kind, found.detail_key)
        and first <= verdict.invoice_date <= last
    ]
    by_invoice = {key(verdict.invoice_number) or verdict.invoice_id: verdict for verdict in approvals}
    return sorted(by_invoice.values(), key=lambda verdict: (verdict.invoice_date, verdict.invoice_id), reverse=True)


def _by_precedent(found: Found, history: History, approvals: Sequence[VerdictFacts]) -> Judgement:
    objections, first = objections_to(found, history.verdicts), first_precedent_date(found, history)
    precedents = [
        approval
        for approval in approvals
        if approval.invoice_date >= first and all(approval.given_at > each.given_at for each in objections)
    ]
    superseded = [approval for approval in approvals if approval not in precedents]
    largest = max((precedent.amount or ZERO for precedent in precedents), default=ZERO)
    steepest = max((each.percent for each in precedents if each.percent is not None), default=None)
    cover = Cover.NONE
    if found.unmeasured:
        reason = "Its size is unknown, so no precedent can cover it."
    elif len(precedents) < LEAST_PRECEDENTS:
        count = "there is only one precedent" if precedents else "there is no precedent"
        reason = f"No term allows it, and {count}{_cut_off_by(superseded, objections, first)}."
    elif found.amount is not None and found.amount > largest:
        reason = f"The largest amount that a person approved is {written(largest, history.currency)}."
    elif steepest is not None and (found.percent is None or found.percent > steepest):
        basis = "agreed price" if found.precedents_from else "order"
        reason = f"The most that a person approved is {figure(steepest)}% above the {basis}."
    elif found.kind == FindingKind.NO_ORDER and history.orderless_this_month:
        reason = "Another bill with no order is already approved for this month."
    else:
        cover = Cover.PRECEDENT
        size = "" if found.amount is None else f", up to {written(largest, history.currency)}"
        reason = f"People approved it on earlier invoices{size}."
    return Judgement(
        ruling=_ruling(found, cover, reason, precedents=len(precedents)),
        terms=cutting_terms(found, history.terms, history.governing_date),
        precedents=precedents,
        objections=[
            each for each in objections if each.invoice_date >= year_start(history.governing_date) or superseded
        ],
        superseded=superseded,
    )


def _cut_off_by(superseded: Sequence[VerdictFacts], objections: Sequence[VerdictFacts], first: date) -> str:
    if not superseded:
        return ""
    if objections and (superseded[0].invoice_date >= first or any(each.invoice_date == first for each in objections)):
        return " since it was last rejected or escalated"
    return f" since the terms changed on {first}"


def _ruling(found: Found, cover: Cover, reason: str, precedents: int = 0) -> Ruling:
    return Ruling(
        kind=found.kind,
        text=found.text,
        amount=found.amount,
        detail=found.detail,
        unmeasured=found.unmeasured,
        cover=cover,
        reason=reason,
        precedents=precedents,
        percent=found.percent,
    )
