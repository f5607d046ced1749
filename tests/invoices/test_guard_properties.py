"""Searches for a history in which the guard approves what it must not."""

from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal

from django.db import transaction
from hypothesis import find, given, settings
from hypothesis import strategies as st

from invoices.rules import guard
from invoices.rules.facts import Found, Recommendation, TermFacts, VerdictFacts
from invoices.rules.vocabulary import FindingKind, Outcome
from tests.invoices.factories import assess, load

TODAY = date(2026, 9, 15)
EAGER = Recommendation(
    outcome=Outcome.APPROVE, confidence=1.0, explanation="", adviser="a model that approves anything"
)
HELD = [
    "duplicate",
    "bank_change",
    "not_received",
    "currency",
    "arithmetic",
    "unknown_vendor",
    "over_limit",
    "unconfirmed",
]

days = st.sampled_from([-500, -366, -365, -364, -200, -199, -100, -60, -30, -2, -1, 0, 1, 30]).map(
    lambda offset: TODAY + timedelta(offset)
)
amounts = st.integers(1, 5).map(Decimal)


def terms(kinds, least=0):
    @st.composite
    def one(draw):
        start, finding = draw(days), draw(st.sampled_from(["", *kinds]))
        return TermFacts(
            id=draw(st.integers(1, 99)),
            own=draw(st.booleans()),
            effective_from=start,
            effective_to=draw(st.none() | days.map(lambda end: max(end, start))),
            finding=finding,
            effect=draw(st.sampled_from(["allow", "forbid", ""])) if finding else "",
            limit=draw(st.none() | amounts),
            text="A clause.",
        )

    return st.lists(
        one(), min_size=least, max_size=least + 3, unique_by=lambda term: (term.own, term.effective_from, term.finding)
    )


def verdicts(kinds, most):
    @st.composite
    def one(draw):
        day, number = draw(days), draw(st.integers(1, 30))
        return VerdictFacts(
            decision_id=number,
            invoice_id=number,
            invoice_number=f"H-{number}",
            invoice_date=day,
            given_at=datetime.combine(day + timedelta(draw(st.sampled_from([0, 0, 40, 300]))), time.min, UTC),
            kind=draw(st.sampled_from(kinds)),
            amount=draw(amounts),
            currency="USD",
            outcome=draw(st.sampled_from(["approve"] * 10 + ["reject", "escalate"])),
            once=draw(st.sampled_from([False] * 5 + [True])),
        )

    return st.lists(one(), min_size=2, max_size=most, unique_by=lambda verdict: verdict.invoice_id)


@st.composite
def cases(draw):
    kinds = draw(st.lists(st.sampled_from(["freight", "price", "tax"] * 8 + HELD), min_size=1, max_size=2, unique=True))
    findings = [Found(kind=FindingKind(kind), amount=draw(amounts), text="") for kind in kinds]
    past = {"terms": draw(terms(kinds)), "verdicts": draw(verdicts(kinds, 8))}
    return findings, guard.History(governing_date=TODAY, currency="USD", **past)


def approves(findings, history):
    rulings = [guard.judge(found, history).ruling for found in findings]
    return not guard.obstacles(rulings, EAGER, credit=False)


def permitted(found, history):
    """The rule written out a second time, slowly and with none of the guard's code."""
    if found.kind in HELD:
        return False
    about = [term for term in history.terms if term.finding == found.kind]
    current = [t for t in about if t.effect and t.effective_from <= TODAY <= (t.effective_to or TODAY)]
    if current:
        winner = sorted([t for t in current if t.own] or current, key=lambda term: term.effective_from)[-1]
        return winner.effect == "allow" and found.amount <= (winner.limit or found.amount)
    bearing = about + [term for term in history.terms if term.own and not term.finding]
    changes = [t.effective_from for t in bearing] + [t.effective_to + timedelta(1) for t in bearing if t.effective_to]
    mine = [verdict for verdict in history.verdicts if verdict.kind == found.kind]
    against = [verdict for verdict in mine if verdict.outcome != "approve"]
    precedents = [
        each
        for each in mine
        if each.outcome == "approve" and not each.once and date(2025, 9, 15) < each.invoice_date <= TODAY
        if all(each.invoice_date >= change for change in changes if change <= TODAY)
        if all(each.invoice_date >= no.invoice_date and each.given_at > no.given_at for no in against)
    ]
    return len(precedents) >= 2 and any(found.amount <= each.amount for each in precedents)


@settings(max_examples=250)
@given(cases())
def test_the_guard_approves_exactly_what_a_term_or_people_permitted(case):
    findings, history = case
    assert approves(findings, history) == all(permitted(found, history) for found in findings)


def agrees_at_every_amount(**past):
    history = guard.History(governing_date=TODAY, currency="USD", **past)
    findings = [Found(kind=FindingKind.FREIGHT, amount=Decimal(amount), text="") for amount in range(1, 7)]
    return all(approves([found], history) == permitted(found, history) for found in findings)


@settings(max_examples=300)
@given(verdicts(["freight"], 6))
def test_never_more_than_people_approved_since_they_last_objected(verdicts):
    assert agrees_at_every_amount(verdicts=verdicts)


@settings(max_examples=300)
@given(terms(["freight"] * 6, least=2))
def test_never_against_the_winning_term(terms):
    assert agrees_at_every_amount(terms=terms)


def test_the_search_reaches_approvals_by_precedent():
    findings, _ = find(
        cases(), lambda case: not case[1].terms and approves(*case), settings=settings(phases=["generate"])
    )
    assert findings


@given(st.sampled_from(Outcome), st.floats(), st.booleans())
def test_a_recommendation_can_only_stop_an_approval(outcome, confidence, credit):
    recommendation = Recommendation(outcome=outcome, confidence=confidence, explanation="")
    passes = not guard.obstacles([], recommendation, credit=credit)
    assert passes == (outcome == "approve" and confidence >= 0.8 and not credit)


@settings(max_examples=20)
@given(terms=terms(["freight"]), verdicts=verdicts(["freight"], 14), amount=amounts)
def test_the_few_rows_read_from_the_database_rule_as_all_would(mer, terms, verdicts, amount):
    with transaction.atomic():
        for term in terms:
            cells = {
                name: getattr(term, name) for name in ("effective_from", "effective_to", "finding", "effect", "limit")
            }
            load("terms", cells | {"vendor": mer.code if term.own else "", "text": term.text})
        rows = [
            {"vendor": mer.code, "invoice": each.invoice_number, "date": each.invoice_date, "total": "9.00"}
            | {"finding": "freight", "amount": each.amount, "decision": each.outcome, "once": each.once}
            | {"decided_on": each.given_at.date()}
            for each in verdicts
        ]
        load("history", *rows)
        automatic = assess(mer.document(freight=str(amount))).automatic
        transaction.set_rollback(True)
    whole = guard.History(governing_date=TODAY, currency="USD", terms=terms, verdicts=verdicts)
    assert automatic == permitted(Found(kind=FindingKind.FREIGHT, amount=amount, text=""), whole)
