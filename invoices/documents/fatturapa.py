"""Italy's FatturaPA: ordinary (FPR12, FPA12) and simplified (FSM10). One file may be a lot of several bills."""

from dataclasses import replace
from decimal import Decimal

from invoices.documents import codes
from invoices.documents.amounts import added, as_price, before_tax, cents
from invoices.documents.fatturapa_totals import adjusted, with_totals
from invoices.documents.parsed import Adjustment, ParsedInvoice, ParsedLine, UnreadableDocument
from invoices.documents.values import distinct, to_rate
from invoices.documents.xml import Node

MAX_BILLS = 100
# The other types keep their own codes, which hold them.
_TYPES = {
    **dict.fromkeys(("TD01", "TD06", "TD07", "TD24", "TD25"), codes.INVOICE),
    **dict.fromkeys(("TD02", "TD03"), codes.PREPAYMENT),
    **dict.fromkeys(("TD04", "TD08"), codes.CREDIT_NOTE),
    **dict.fromkeys(("TD05", "TD09"), codes.DEBIT_NOTE),
}
_TRANSFER = ("MP05", "")
_COLLECTED = frozenset({"MP08", "MP09", "MP10", "MP11", "MP16", "MP17", "MP19", "MP20", "MP21"})
_OTHER_MEANS = {
    "MP01": "cash",
    "MP02": "cheque",
    "MP03": "cheque",
    "MP04": "cash",
    "MP06": "promissory note",
    "MP07": "a bank slip",
    "MP12": "Ri.Ba.",
    "MP13": "MAV",
    "MP18": "a postal slip",
    "MP22": "set-off",
    "MP23": "PagoPA",
}
_REDUCTIONS = ("SC", "PR", "AB")  # discount, bonus, rebate


def read_fatturapa(root: Node) -> list[ParsedInvoice]:
    bodies = root.all("FatturaElettronicaBody") or [root.one("FatturaElettronicaBody")]
    if len(bodies) > MAX_BILLS:
        raise UnreadableDocument(f"The file holds more than {MAX_BILLS} invoices. Ask the vendor for smaller lots.")
    header = root.one("FatturaElettronicaHeader")
    with_figures = _simplified if root.name == "FatturaElettronicaSemplificata" else _ordinary
    return [with_figures(_with_payment(_heading(header, body), body), body) for body in bodies]


def _heading(header: Node, body: Node) -> ParsedInvoice:
    seller, buyer = header.one("CedentePrestatore"), header.one("CessionarioCommittente")
    general = body.one("DatiGenerali")
    head, names = general.one("DatiGeneraliDocumento"), _names(seller)
    type_code = _TYPES.get(kind := head.text("TipoDocumento") or "TD01", kind)
    is_self_billed = type_code == codes.INVOICE and header.text("SoggettoEmittente") == "CC"
    orders = [order for order in general.all("DatiOrdineAcquisto") if not order.all("RiferimentoNumeroLinea")]
    return ParsedInvoice(
        syntax="fatturapa",
        type_code=codes.SELF_BILLED if is_self_billed else type_code,
        number=head.text("Numero"),
        issue_date=head.day("Data"),
        currency=head.text("Divisa").upper(),
        seller_name=names[0] if names else "",
        seller_aliases=names[1:],
        seller_tax_ids=_tax_ids(seller),
        buyer_names=_names(buyer),
        buyer_tax_ids=_tax_ids(buyer),
        order_ref=orders[0].text("IdDocumento") if orders else "",
        original_invoice=general.text("DatiFattureCollegate/IdDocumento", "DatiFatturaRettificata/NumeroFR"),
        note="\n".join(head.texts("Causale")),
        total=None,
    )


def _names(party: Node) -> tuple[str, ...]:
    """A sole trader is written with either name first."""
    named = party.one("DatiAnagrafici/Anagrafica", "AltriDatiIdentificativi", ".")
    person = named.texts("Nome", "Cognome")
    return distinct(named.text("Denominazione"), " ".join(person), " ".join(reversed(person)))


def _tax_ids(party: Node) -> tuple[str, ...]:
    ids = party.one("DatiAnagrafici", "IdentificativiFiscali", ".")
    vat = ids.text("IdFiscaleIVA/IdCodice")
    return distinct(vat and ids.text("IdFiscaleIVA/IdPaese") + vat, vat, ids.text("CodiceFiscale"))


def _with_payment(document: ParsedInvoice, body: Node) -> ParsedInvoice:
    payments = body.all("DatiPagamento/DettaglioPagamento")
    means = distinct(*(payment.text("ModalitaPagamento") for payment in payments))
    # Beside a direct debit or a Ri.Ba., the account is often the buyer's own.
    transfers = [payment for payment in payments if payment.text("ModalitaPagamento") in _TRANSFER]
    others = [code for code in means if code not in _TRANSFER and code not in _COLLECTED]
    is_collected = not _COLLECTED.isdisjoint(means)
    paid_by = "direct debit or card in part" if is_collected and transfers else ""
    sellers = {name.casefold() for name in (document.seller_name, *document.seller_aliases)}
    payees = [name for each in payments for name in each.texts("Beneficiario") if name.casefold() not in sellers]
    return replace(
        document,
        payee_name=payees[0] if payees else "",
        accounts=distinct(*(payment.text("IBAN") for payment in transfers)),
        due_date=min(filter(None, (payment.day("DataScadenzaPagamento") for payment in payments)), default=None),
        direct_debit=is_collected,
        paid_by=_OTHER_MEANS.get(others[0], f"the means with the code {others[0][:20]}") if others else paid_by,
    )


def _ordinary(document: ParsedInvoice, body: Node) -> ParsedInvoice:
    orders = {
        number.lstrip("0"): order
        for order in body.all("DatiGenerali/DatiOrdineAcquisto")
        for number in order.texts("RiferimentoNumeroLinea")
    }
    rows = body.all("DatiBeniServizi/DettaglioLinee")
    lines, allowances = [], []
    has_goods = any((row.number("PrezzoTotale") or 0) > 0 for row in rows)
    for row in rows:
        line = _line(row, orders.get(row.text("NumeroLinea").lstrip("0")))
        if has_goods and line.amount and line.amount < 0 and row.text("TipoCessionePrestazione") in _REDUCTIONS:
            off = cents(-line.amount)
            allowances.append(Adjustment(description=line.description, amount=off, tax_rate=line.tax_rate))
        elif line.amount or row.number("PrezzoUnitario"):  # a comment must have a price too, and so has a zero
            lines.append(line)
    unbilled = len(rows) - len(lines) - len(allowances)
    return with_totals(
        replace(document, lines=tuple(lines), unbilled_lines=unbilled, allowances=tuple(allowances)), body
    )


def _line(row: Node, order: Node | None) -> ParsedLine:
    ids = distinct(*row.texts("CodiceArticolo/CodiceValore"))
    price, quantity = row.number("PrezzoUnitario"), row.number("Quantita")
    if price is not None and row.all("ScontoMaggiorazione"):
        price = as_price(adjusted(price, row))
    return ParsedLine(
        description=row.text("Descrizione"),
        item=ids[0] if ids else "",
        other_items=ids[1:],
        unit=row.text("UnitaMisura"),
        quantity=Decimal(1) if quantity is None else quantity,
        unit_price=price,
        amount=row.number("PrezzoTotale"),
        tax_rate=row.read(to_rate, "AliquotaIVA"),
        order_ref=order.text("IdDocumento") if order else "",
        order_line=order.text("NumItem") if order and not order.all("RiferimentoNumeroLinea")[1:] else "",
    )


def _simplified(document: ParsedInvoice, body: Node) -> ParsedInvoice:
    """Each row has its amount with tax, and the tax or its rate. No total is stated."""
    lines, amounts = [], []
    for row in body.all("DatiBeniServizi"):
        gross, tax = row.number("Importo") or Decimal(0), row.number("DatiIVA/Imposta")
        rate = Decimal(0) if row.text("Natura") else row.read(to_rate, "DatiIVA/Aliquota")
        net = cents(before_tax(gross, rate)) if tax is None else gross - tax
        lines.append(ParsedLine(description=row.text("Descrizione"), amount=net, tax_rate=rate))
        amounts.append(gross)
    net, total = added(line.amount for line in lines), added(amounts)
    return replace(
        document, lines=tuple(lines), total_without_tax=net, tax_total=total - net, total=total if lines else None
    )
