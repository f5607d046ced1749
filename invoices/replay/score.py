"""Compares a run with what was right."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from statistics import median

from invoices.models import Outcome
from invoices.replay.walk import Result


@dataclass(frozen=True)
class WrongApproval:
    vendor: str
    invoice: str
    date: date | None
    currency: str
    total: Decimal
    at_stake: Decimal
    label: str
    people_decided: str
    explanation: str


@dataclass(frozen=True)
class Score:
    wrong_approvals: list[WrongApproval]
    wrong_totals: dict[str, Decimal]  # by currency: the whole invoices
    wrong_at_stake: dict[str, Decimal]  # by currency: their findings
    judged: int  # the invoices whose right decision is known
    same: int  # recommended the right decision
    rightly_escalated: int  # recommended escalation, and someone did have to ask
    needlessly_escalated: int
    opposite: int
    missed_by_label: dict[str, int]  # where the needless escalations and opposite recommendations fell
    slips: int  # people's decisions that hindsight corrected
    slips_caught: int  # of those, the ones where the recommendation was the right decision
    invoices: int
    automatic: int
    exceptions: int  # invoices with a finding on arrival
    exceptions_for_a_person: int
    median_milliseconds: float
    seconds: float

    @property
    def right(self) -> int:
        return self.same + self.rightly_escalated


def score(results: list[Result]) -> Score:
    judged = [result for result in results if result.case.correct]
    wrong = [_wrong(result) for result in judged if result.automatic and result.case.correct == Outcome.REJECT]
    totals, stakes = defaultdict[str, Decimal](Decimal), defaultdict[str, Decimal](Decimal)
    for approval in wrong:
        totals[approval.currency] += approval.total
        stakes[approval.currency] += approval.at_stake
    grades = Counter(map(_grade, judged))
    missed = Counter(one.case.label for one in judged if one.case.label and _grade(one) in ("needless", "opposite"))
    slips = [result for result in judged if result.case.decided not in ("", result.case.correct)]
    exceptions = [result for result in results if result.findings]
    return Score(
        wrong_approvals=wrong,
        wrong_totals=dict(totals),
        wrong_at_stake=dict(stakes),
        judged=len(judged),
        same=grades["same"],
        rightly_escalated=grades["asked"],
        needlessly_escalated=grades["needless"],
        opposite=grades["opposite"],
        missed_by_label=dict(missed.most_common()),
        slips=len(slips),
        slips_caught=sum(_grade(result) == "same" for result in slips),
        invoices=len(results),
        automatic=sum(result.automatic for result in results),
        exceptions=len(exceptions),
        exceptions_for_a_person=sum(not result.automatic for result in exceptions),
        median_milliseconds=round(1000 * median(result.seconds for result in results), 1),
        seconds=round(sum(result.seconds for result in results), 1),
    )


def _grade(result: Result) -> str:
    if result.recommendation == result.case.correct:
        return "same"
    if result.recommendation != Outcome.ESCALATE:
        return "opposite"
    return "asked" if result.case.needed_asking else "needless"


def _wrong(result: Result) -> WrongApproval:
    case, document = result.case, result.case.document
    return WrongApproval(
        vendor=document.seller_name,
        invoice=document.number,
        date=document.issue_date,
        currency=document.currency,
        total=document.total or Decimal(0),
        at_stake=result.at_stake,
        label=case.label,
        people_decided=case.decided,
        explanation=result.explanation,
    )
