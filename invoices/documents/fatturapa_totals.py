"""The totals of a FatturaPA.

The format leaves open whether stamp duty, a discount on the whole bill, rounding and withheld tax are in the total, and
whether a total is stated at all. Each is counted where the stated figures bear it out.
"""

from dataclasses import replace
from decimal import Decimal
from itertools import combinations

from invoices.documents.amounts import CENT, ZERO, added, cents, in_cents
from invoices.documents.parsed import Adjustment, ParsedInvoice
from invoices.documents.values import to_rate
from invoices.documents.xml import Node

STAMP_DUTY = Decimal("2.00")  # where the bill declares it and gives no amount
_STAMP, _DISCOUNT, _ROUNDING = "Imposta di bollo", "Sconto o maggiorazione", "Arrotondamento"
_UNTAXED = (_DISCOUNT, _STAMP)
_SPLIT_PAYMENT = "S"
_AGENTS_FUND, _AGENTS_WITHHOLDING = "TC07", "RT04"  # ENASARCO

Parts = dict[str, Decimal]


def adjusted(amount: Decimal, holder: Node) -> Decimal:
    """After the discounts and surcharges that `holder` lists, each on what the one before has left."""
    for step in holder.all("ScontoMaggiorazione"):
        change = step.number("Importo")
        change = abs(change) if change else amount * (step.number("Percentuale") or ZERO) / 100
        amount += -change if step.text("Tipo") == "SC" else change
    return amount


def with_totals(document: ParsedInvoice, body: Node) -> ParsedInvoice:
    head, summaries = body.one("DatiGenerali/DatiGeneraliDocumento"), body.all("DatiBeniServizi/DatiRiepilogo")
    stated = head.number("ImportoTotaleDocumento")
    if not summaries:
        return replace(document, total=stated)
    net, tax = (added(each.number(name) for each in summaries) for name in ("ImponibileImporto", "Imposta"))
    funds = head.all("DatiCassaPrevidenziale")
    document = replace(document, charges=tuple(_fund(fund) for fund in funds if fund.text("TipoCassa") != _AGENTS_FUND))
    # An agent's contribution is withheld, not charged, though older bills list it with the funds and in the summaries.
    agents = added(_fund(fund).amount for fund in funds if fund.text("TipoCassa") == _AGENTS_FUND)
    if agents and cents(added(line.amount for line in document.lines)) + _beside_lines(document) + agents == net:
        net -= agents
    gross, kept = net + tax, _withheld(head, summaries, agents)
    withheld, payable = added(kept.values()).copy_sign(gross), _payable(body, gross, document)
    document = replace(
        _up_to(net, document, summaries),
        total_without_tax=net,
        tax_total=tax,
        withheld=withheld or None,
        payable=payable,
    )
    extras = _extras(head, gross)
    counted: Parts | None = extras | {_STAMP: ZERO}
    if stated is not None:
        counted = _making_up(stated - gross, extras | {name: -each.copy_sign(gross) for name, each in kept.items()})
    if counted is None:
        return replace(document, total=stated)
    if payable is not None and (asked := _making_up(payable + withheld - gross, extras)) is not None:
        counted = asked
    untaxed = [Adjustment(description=name, amount=counted.get(name, ZERO), tax_rate=ZERO) for name in _UNTAXED]
    more, rounding = added(each.amount for each in untaxed), counted.get(_ROUNDING) or None
    return replace(_with(document, untaxed), total_without_tax=net + more, total=gross + more, rounding=rounding)


def _extras(head: Node, gross: Decimal) -> Parts:
    return {
        _ROUNDING: head.number("Arrotondamento") or ZERO,
        _DISCOUNT: cents(adjusted(gross, head) - gross),
        _STAMP: (head.number("DatiBollo/ImportoBollo") or STAMP_DUTY) if head.all("DatiBollo") else ZERO,
    }


def _withheld(head: Node, summaries: list[Node], agents: Decimal) -> Parts:
    """What the buyer pays to the state or a fund, and not to the seller."""
    split = (each.number("Imposta") for each in summaries if each.text("EsigibilitaIVA") == _SPLIT_PAYMENT)
    return {
        "ritenuta": abs(added(each.number("ImportoRitenuta") for each in head.all("DatiRitenuta"))),
        "agents": ZERO if _AGENTS_WITHHOLDING in head.texts("DatiRitenuta/TipoRitenuta") else abs(agents),
        "split": abs(added(split)),
    }


def _beside_lines(document: ParsedInvoice) -> Decimal:
    return added(each.amount for each in document.charges) - added(each.amount for each in document.allowances)


def _fund(fund: Node) -> Adjustment:
    return Adjustment(
        description="Cassa previdenziale",
        amount=fund.number("ImportoContributoCassa") or ZERO,
        tax_rate=fund.read(to_rate, "AliquotaIVA"),
    )


def _payable(body: Node, gross: Decimal, document: ParsedInvoice) -> Decimal | None:
    amounts = [each.number("ImportoPagamento") for each in body.all("DatiPagamento/DettaglioPagamento")]
    is_credit = document.is_credit or gross < 0
    if all(amount is None for amount in amounts) or (is_credit and not any(amounts)):
        return None
    return -abs(added(amounts)) if gross < 0 else added(amounts)


def _up_to(net: Decimal, document: ParsedInvoice, summaries: list[Node]) -> ParsedInvoice:
    """Lines have up to eight decimals. If rounding them does not give the taxable amount, the summaries may say why."""
    stated = [
        Adjustment(description=_ROUNDING, amount=amount, tax_rate=each.read(to_rate, "AliquotaIVA"))
        for each in summaries
        if (amount := cents(each.number("Arrotondamento") or ZERO))
    ]
    for roundings in ([], stated):
        wanted = net - _beside_lines(document) - added(each.amount for each in roundings)
        lines = in_cents(document.lines, wanted)
        if added(line.amount for line in lines) == wanted:
            return _with(replace(document, lines=lines), roundings)
    return document


def _making_up(gap: Decimal, parts: Parts) -> Parts | None:
    """The fewest of the parts that add up to the gap, or None if none do. A cent that is left over is rounding."""
    choices = [dict(chosen) for size in range(len(parts) + 1) for chosen in combinations(parts.items(), size)]
    best = min(choices, key=lambda chosen: abs(gap - added(chosen.values())))
    slip = gap - added(best.values())
    return best | {_ROUNDING: best.get(_ROUNDING, ZERO) + slip} if abs(slip) <= CENT else None


def _with(document: ParsedInvoice, adjustments: list[Adjustment]) -> ParsedInvoice:
    return replace(
        document,
        charges=(*document.charges, *(each for each in adjustments if each.amount > 0)),
        allowances=(*document.allowances, *(each.negated() for each in adjustments if each.amount < 0)),
    )
