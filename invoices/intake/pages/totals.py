"""The totals. Labels suggest them, and arithmetic decides: net and tax must come to the total."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from core.tables.currencies import is_currency
from core.tables.numbers import number_readings
from invoices.intake.pages.pieces import Piece
from invoices.intake.pages.references import dates_in
from invoices.intake.pages.words import amount_words

_NUMBER = re.compile(
    r"(?P<open>-(?!\s)|\()?(?P<sign>[A-Z]{3} ?|[^\w\s.,:()%/-] ?)?(?P<minus>-)?(?<![\d.,/])(?<![a-z])"
    r"(?P<digits>\d{1,3}(?:[ '’.,]\d{2,3})*[.,]\d{2,3}|\d{1,3}(?:[ '’]\d{3})+|\d+(?:[.,]\d+)?)(?P<dash>[.,]-)?"
    r"(?![.,/]?\d| ?%)(?P<close>\)|-(?!\w))?"
)
MOST_AMOUNTS = 150
HIGHEST_TAX_RATE = Decimal("0.3")
ZERO = Decimal(0)


@dataclass(frozen=True)
class Amount:
    value: Decimal
    label: str
    roles: dict[str, float]  # how strongly its label makes it the "net", "tax", "total", "payable" or "paid"
    piece: Piece
    ends_row: bool


@dataclass(frozen=True)
class Totals:
    total: Decimal | None = None
    tax: Decimal | None = None
    prepaid: Decimal | None = None
    rounding: Decimal | None = None
    payable: Decimal | None = None
    add_up: bool = False  # all of net, tax and total stand on the page


def find_amounts(rows: Sequence[Sequence[Piece]], *, decimals: int) -> list[Amount]:
    amounts = []
    for row in rows:
        label = ""
        inherited: dict[str, float] = {}
        found: list[tuple[Decimal, str, dict[str, float], Piece]] = []
        for piece in row:
            text, at = piece.text, 0
            for day in dates_in(text):
                text = text.replace(day[0], " " * len(day[0]))
            for number in _NUMBER.finditer(text):
                label = _joined(label, text[at : number.start()])
                roles = _roles(label)
                if not roles and not _has_words(label):
                    # A heading may as well stand over a column of lines, so it counts for less.
                    headed = _roles(_heading(piece)) if number.start() < 5 else {}
                    roles = inherited or {role: weight * 0.6 for role, weight in headed.items()}
                at = number.end()
                value = _value(number, decimals, labelled=bool(roles), rest=text[at:])
                if value is not None:
                    found.append((value, label, roles, piece))
                    # "VAT 7% on 275.00" is followed by the tax itself.
                    label, inherited = "", {"tax": 2} if "%" in label and "tax" in amount_words(label) else inherited
            label = _joined(label, text[at:]) + "\n"
        amounts += [Amount(*each, ends_row=each is found[-1]) for each in found]
    return amounts


def _joined(label: str, more: str) -> str:
    """Words in a new piece start a new label: what stands further left is another column."""
    return more if label.endswith("\n") and _has_words(more) else f"{label.rstrip()} {more}"


def _has_words(text: str) -> bool:
    return any(len(word) > 1 and not is_currency(word) for word in re.findall(r"[^\W\d]+", text))


def _heading(piece: Piece) -> str:
    above = piece.over
    for _ in range(4):
        if above is None or _has_words(above.text):
            break
        above = above.over
    return above.text if above and not re.search(r"\d[.,]\d\d(?! ?%)", above.text) else ""


def _value(number: re.Match[str], decimals: int, *, labelled: bool, rest: str) -> Decimal | None:
    readings = number_readings(number["digits"]).values()
    value = max((each for each in readings if -int(each.as_tuple().exponent) <= max(decimals, 2)), default=None)
    if value is None or value >= 10**11:
        return None
    if decimals == 3:
        value = min(readings)
    if -int(value.as_tuple().exponent) < 2 and not number["dash"]:
        # A whole number is more often a quantity, a postcode or a phone number.
        marked = is_currency((number["sign"] or "").strip()) or is_currency(rest.strip())
        if not marked and not (labelled and not rest.strip() and not decimals):
            return None
    bracketed = number["open"] == "(" and number["close"] == ")"
    return -value if bracketed or "-" in (number["open"], number["minus"], number["close"]) else value


def _roles(label: str) -> dict[str, float]:
    used = amount_words(label) if len(label.split()) <= 9 else set()
    if "aside" in used and not used & {"net", "gross"}:
        return {}
    if "payable" in used and ("tax" not in used or used & {"with", "gross"}):
        return {"payable": 3, "total": 2}
    if "paid" in used:
        return {"paid": 3}
    if "gross" in used or ({"with", "total"} <= used):
        return {"total": 3}
    if "net" in used or "before" in used:
        return {"net": 3}
    if "tax" in used:
        return {"tax": 3 if "total" in used else 2}
    if "subtotal" in used:
        return {"net": 2}
    return {"total": 2, "net": 1} if "total" in used else {}


def choose_totals(amounts: Sequence[Amount], rates: set[Decimal]) -> Totals:
    weights: dict[str, dict[Decimal, float]] = defaultdict(dict)
    for amount in amounts:
        for role, weight in amount.roles.items():
            size = abs(amount.value)
            weights[role][size] = max(weights[role].get(size, 0), weight - 0.5 * (not amount.ends_row))
    for role in ("tax", "net"):
        for run in _rate_rows(amounts, role):
            weights[role].setdefault(
                sum((abs(each.value) for each in run), ZERO), min(each.roles[role] for each in run)
            )
    shown = {abs(amount.value) for amount in amounts}
    best = max(_explanations(shown, weights, rates), default=None)
    if best is None:
        return Totals()
    _, total, tax, add_up = best
    # A credit may be printed with minus signs. One on its total is taken for all.
    sign = -1 if next(each.value for each in reversed(amounts) if abs(each.value) == total) < 0 else 1
    payable = _payable(amounts, total, sign, shown)
    gap = payable - sign * total
    prepaid, rounding = (None, gap or None) if abs(gap) < 1 else (-gap, None)
    return Totals(sign * total, None if tax < 0 else sign * tax + 0, prepaid, rounding, payable, add_up)


def _rate_rows(amounts: Sequence[Amount], role: str) -> Iterator[list[Amount]]:
    """Runs of rows that may each state one rate's tax, or its net amount."""
    run: list[Amount] = []
    last = None
    for amount in amounts:
        last = amount if amount.roles.keys() == {role} else last
        if amount.ends_row:
            run, last = [*run[-3:], last] if last else [], None
            yield from (run[start:] for start in range(len(run) - 1))


def _explanations(
    shown: set[Decimal], weights: dict[str, dict[Decimal, float]], rates: set[Decimal]
) -> Iterator[tuple[float, Decimal, Decimal, bool]]:
    """Each (score, total, tax, whether the net stands there too) that the page allows. A tax of -1 is unknown."""
    nets, taxes, totals = weights["net"], weights["tax"], weights["total"]
    largest = sorted(shown - {ZERO}, reverse=True)[:MOST_AMOUNTS]
    for total in largest:
        stated_tax = max((weight for tax, weight in taxes.items() if 0 < tax < total and weight >= 2), default=0)
        # A total is rarely smaller than another amount that is labelled as one.
        own = totals.get(total, 0)
        score = own - 2.5 * any(other > total and weight >= min(own, 2) for other, weight in totals.items())
        yield score, total, Decimal(-1), False
        if total in totals:
            if nets.get(total, 0) >= 2 or ZERO in taxes:
                yield score + 1.5 + nets.get(total, 0) + taxes.get(ZERO, 0) / 2 - 2 * stated_tax, total, ZERO, True
            for tax, weight in taxes.items():
                if 0 < tax <= (total - tax) * HIGHEST_TAX_RATE:
                    yield score + weight + _fits(total - tax, tax, rates), total, tax, False
        for net in {*largest, *list(nets)[-MOST_AMOUNTS:]}:
            tax = total - net
            implied = not stated_tax and nets.get(net) == totals.get(total) == 3
            if 0 < tax <= net * HIGHEST_TAX_RATE and (tax in shown or tax in taxes or implied):
                evidence = nets.get(net, 0) + taxes.get(tax, 0) + _fits(net, tax, rates)
                yield score + evidence + 1.5, total, tax, True


def _fits(net: Decimal, tax: Decimal, rates: set[Decimal]) -> float:
    return 0.5 * any(abs(net * rate / 100 - tax) <= Decimal("0.02") for rate in rates)


def _payable(amounts: Sequence[Amount], total: Decimal, sign: int, shown: set[Decimal]) -> Decimal:
    paid = {abs(each.value) for each in amounts if "paid" in each.roles}
    for amount in reversed(amounts):
        if "payable" in amount.roles:
            value = amount.value if sign > 0 else -abs(amount.value)
            gap = abs(sign * total - value)
            if gap < 1 or (value < total and (gap in paid or gap == sum(paid) or (value and gap in shown))):
                return value
    return next((total - each for each in paid if each and sign > 0 and total - each in shown), sign * total)
