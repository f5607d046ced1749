"""Settles a paper's kind. Its title counts most; with none that is plain, what it holds decides."""

from collections.abc import Mapping

from invoices.intake.pages import kinds
from invoices.intake.pages.kinds import Kind
from invoices.intake.pages.paper import Paper
from invoices.intake.pages.pieces import text_of
from invoices.intake.pages.references import dates_in
from invoices.intake.pages.sums import Sums
from invoices.intake.pages.words import find

PLAIN_SIGNS = 2


def kind_of(paper: Paper, sums: Sums, taught: Mapping[str, str]) -> tuple[Kind, str]:
    """The kind, and any doubt about it. What may be a bill is taken for one, since a person sees those."""
    over_columns = {piece for heading in paper.headings for at in heading.rows for piece in paper.rows[at]}
    titles = [
        title
        for title in kinds.find_titles(paper.pieces, taught)
        if title.piece not in over_columns or title.weight > 3.5
    ]
    best = titles[0] if titles else None
    if best and best.weight >= kinds.TAUGHT:
        return best.kind, ""
    bill = Kind.CREDIT_NOTE if sums.sign < 0 or (best and best.kind is Kind.CREDIT_NOTE) else Kind.INVOICE
    is_plain = bool(best and best.weight >= kinds.PLAIN_TITLE)
    bills_tax = bool(sums.totals.add_up and sums.totals.tax and sums.totals.table)
    multiplies = bool(sums.totals.table) and any(line.holds for line in sums.lines)
    if best and not best.kind.is_bill:
        is_weak = best.weight < kinds.PLAIN_TITLE - 1 and any(title.kind.is_bill for title in titles)
        if (bills_tax or multiplies) and (best.kind is Kind.STATEMENT or is_weak):
            return bill, f"It says “{best.piece.text}”, but has the lines and sums of a bill."
    elif not (is_plain and (bills_tax or multiplies)):
        signs = _signs(paper, sums, bills_tax or multiplies)
        other = max(signs, key=signs.__getitem__)
        if signs[other] >= PLAIN_SIGNS + 2 * is_plain:
            return other, f"It has no plain title, and reads like a {other.replace('_', ' ')}. Check what it is."
    if best is None:
        return bill, "It has no title that says what it is. It was taken for a bill."
    kind = bill if best.kind.is_bill else best.kind
    rivals = (
        title for title in titles if title.kind not in (kind, best.kind) and title.weight > max(best.weight - 0.4, 1.3)
    )
    if not kind.is_bill and not is_plain:
        return kind, f"Only “{best.piece.text}” says what it is."
    if rival := next(rivals, None):
        return kind, f"It says both “{best.piece.text}” and “{rival.piece.text}”. Check what it is."
    return kind, ""


def _signs(paper: Paper, sums: Sums, is_like_a_bill: bool) -> dict[Kind, float]:
    text = " ".join(piece.text for piece in paper.pieces)[:6000]

    def cues(kind: Kind) -> int:
        return len({text[cue.start : cue.end].casefold() for cue in find(text, f"{kind}_cue")})

    if is_like_a_bill:
        return {Kind.QUOTE: 2 * cues(Kind.QUOTE)}
    priced = [at for at, row in enumerate(paper.figures) if any(one.is_money and not one.in_prose for one in row)]
    dated = sum(any(dates_in(text_of(paper.rows[at]))) for at in priced)
    has_total = any(amount.roles.get("total", 0) >= 2 for amount in sums.amounts)
    counts = any(heading.has("quantity") for heading in paper.headings)
    prices = any(heading.has("description") and not heading.has("quantity") for heading in paper.headings)
    return {
        Kind.REMINDER: 1.1 * cues(Kind.REMINDER),
        Kind.STATEMENT: min(cues(Kind.STATEMENT), 2) + 1.5 if dated >= 3 and cues(Kind.STATEMENT) else 0,
        Kind.CONTRACT: (cues(Kind.CONTRACT) + 2 * (prices and len(priced) >= 5)) * (not has_total),
        Kind.DELIVERY_NOTE: 2.5
        * (counts and not (has_total or any(one.has("price") or one.has("amount") for one in paper.headings))),
    }
