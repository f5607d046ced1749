"""Two scores side by side, in plain text. What went wrong comes first."""

from collections.abc import Callable
from decimal import Decimal

from invoices.replay.score import Score
from invoices.rules.money import written


def _share(part: int, whole: int) -> str:
    return f"{part:,} ({part / whole:.1%})" if whole else "0"


def _money(by_currency: dict[str, Decimal]) -> str:
    return ", ".join(written(amount, currency) for currency, amount in sorted(by_currency.items())) or "0"


_ROWS: dict[str, Callable[[Score], str]] = {
    "Wrong automatic approvals": lambda score: f"{len(score.wrong_approvals):,}",
    "  their totals": lambda score: _money(score.wrong_totals),
    "  their findings": lambda score: _money(score.wrong_at_stake),
    "Right recommendations": lambda score: _share(score.right, score.judged),
    "  the right decision itself": lambda score: _share(score.same, score.judged),
    "  escalate, where someone had to ask": lambda score: _share(score.rightly_escalated, score.judged),
    "Needless escalations": lambda score: _share(score.needlessly_escalated, score.judged),
    "Opposite recommendations": lambda score: _share(score.opposite, score.judged),
    "Touchless": lambda score: _share(score.automatic, score.invoices),
    "Exceptions that needed a person": lambda score: f"{score.exceptions_for_a_person:,} of {score.exceptions:,}",
    "Median time of a review": lambda score: f"{score.median_milliseconds:,.0f} ms",
    "All reviews": lambda score: f"{score.seconds:,.1f} s",
}


def report(with_memory: Score, without: Score) -> str:
    table = [("", "With memory", "Without")]
    table += [(title, cell(with_memory), cell(without)) for title, cell in _ROWS.items()]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    lines = [f"{with_memory.invoices:,} invoices; the right decision is known for {with_memory.judged:,}.", ""]
    lines += [f"{title:<{widths[0]}}   {one:>{widths[1]}}   {other:>{widths[2]}}" for title, one, other in table]
    if with_memory.slips:
        lines += ["", f"People slipped {with_memory.slips} times; {with_memory.slips_caught} were recommended rightly."]
    if missed := with_memory.missed_by_label:
        listed = ", ".join(f"{label} {count}" for label, count in missed.items())
        lines += ["", f"Recommendations that were not right, with memory: {listed}."]
    for name, score in (("with", with_memory), ("without", without)):
        if score.wrong_approvals:
            lines += ["", f"Wrong automatic approvals {name} memory:"]
        for wrong in score.wrong_approvals:
            money = f"{written(wrong.total, wrong.currency)}, findings {written(wrong.at_stake, wrong.currency)}"
            lines.append(f"  {wrong.date}  {wrong.vendor}  {wrong.invoice}  {money}  {wrong.label}".rstrip())
            lines.append(f"      {wrong.explanation}")
    return "\n".join(lines)
