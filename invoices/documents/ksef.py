"""Poland's KSeF invoice, FA(2) and FA(3)."""

import re
from dataclasses import replace
from decimal import Decimal

from invoices.documents import codes
from invoices.documents.amounts import ZERO, added
from invoices.documents.ksef_lines import with_lines
from invoices.documents.parsed import Adjustment, ParsedInvoice
from invoices.documents.values import distinct
from invoices.documents.xml import Node

_CARD, _TRANSFER = "2", "6"
_OTHER_MEANS = {"1": "cash", "3": "voucher", "4": "cheque", "5": "credit", "7": "mobile payment"}
_PAID_IN_PARTS = "2"
# The roles of third parties.
_FACTOR, _FURTHER_BUYER, _PAYER, _BUYERS_UNITS = ("1",), ("4",), ("6",), ("8", "10")
_ENFORCERS = ("1", "2")


def read_ksef(root: Node) -> ParsedInvoice:
    bill, seller = root.one("Fa"), root.one("Podmiot1")
    buyers = [root.one("Podmiot2"), *_third_parties(root, _BUYERS_UNITS)]
    payment, total = bill.one("Platnosc"), bill.number("P_15")
    originals = distinct(*bill.texts("DaneFaKorygowanej/NrFaKorygowanej"))
    paid_by, is_by_card = _paid_by(bill), payment.text("FormaPlatnosci") == _CARD
    doubts = {
        "due by split payment, which an ordinary transfer is not": bill.flag("Adnotacje/P_18A")
        and not paid_by
        and (total or ZERO) > 0,
        "issued for a till receipt, which may be paid": bill.flag("FP") and not (paid_by or is_by_card),
        "shared among several buyers": _third_parties(root, _FURTHER_BUYER),
        "to be paid by a third party": _third_parties(root, _PAYER),
        "a correction of several invoices": originals[1:],
    }
    remarks = [f"{pair.text('Klucz')}: {pair.text('Wartosc')}" for pair in bill.all("DodatkowyOpis")]
    document = ParsedInvoice(
        syntax="ksef",
        type_code=_type_code(bill, total or ZERO),
        number=bill.text("P_2"),
        issue_date=bill.day("P_1"),
        currency=bill.text("KodWaluty").upper(),
        seller_name=_name(seller),
        seller_aliases=distinct(*root.texts("Stopka/Rejestry/PelnaNazwa")),
        seller_tax_ids=_tax_ids(seller),
        payee_name=_payee(root),
        buyer_names=distinct(*map(_name, buyers)),
        buyer_tax_ids=distinct(*(tax_id for buyer in buyers for tax_id in _tax_ids(buyer))),
        marked_as=", and as ".join(doubt for doubt, applies in doubts.items() if applies),
        accounts=distinct(*map(_iban, payment.texts("RachunekBankowyFaktora/NrRB", "RachunekBankowy/NrRB"))),
        order_ref=bill.text("WarunkiTransakcji/Zamowienia/NrZamowienia"),
        original_invoice=originals[0] if len(originals) == 1 else "",
        due_date=min(filter(None, (term.day("Termin") for term in payment.all("TerminPlatnosci"))), default=None),
        direct_debit=is_by_card,
        paid_by=paid_by,
        note="\n".join([*bill.texts("PrzyczynaKorekty"), *remarks]),
        total=total,
    )
    return document if total is None else _settled(with_lines(document, bill), bill)


def _type_code(bill: Node, total: Decimal) -> str:
    kind = bill.text("RodzajFaktury") or "VAT"
    if kind.startswith("KOR"):
        return codes.by_difference(total, unchanged="KOR")
    if kind in ("VAT", "ROZ", "UPR"):
        return codes.SELF_BILLED if bill.flag("Adnotacje/P_17") else codes.INVOICE
    return codes.PREPAYMENT if kind == "ZAL" else kind


def _third_parties(root: Node, roles: tuple[str, ...]) -> list[Node]:
    return [party for party in root.all("Podmiot3") if party.text("Rola") in roles]


def _name(party: Node) -> str:
    return party.text("DaneIdentyfikacyjne/Nazwa")


def _tax_ids(party: Node) -> tuple[str, ...]:
    ids = party.one("DaneIdentyfikacyjne")
    nip = ids.text("NIP")
    return distinct(nip and f"PL{nip}", nip, ids.text("KodUE") + ids.text("NrVatUE"), ids.text("NrID"))


def _payee(root: Node) -> str:
    """A factor, or a bailiff who sells the seller's goods."""
    enforcers = [party for party in root.all("PodmiotUpowazniony") if party.text("RolaPU") in _ENFORCERS]
    named = [_name(party) or "a third party" for party in (*_third_parties(root, _FACTOR), *enforcers)]
    return named[0] if named else "a factor" if root.all("Fa/Platnosc/RachunekBankowyFaktora") else ""


def _iban(account: str) -> str:
    """A Polish account number is its IBAN without the country."""
    digits = re.sub("[ -]", "", account)
    return f"PL{digits}" if re.fullmatch(r"\d{26}", digits) else account


def _paid_by(bill: Node) -> str:
    payment = bill.one("Platnosc")
    if payment.flag("Zaplacono") or payment.text("ZnacznikZaplatyCzesciowej") == _PAID_IN_PARTS:
        return "an earlier payment, as it says itself"
    # An advance is invoiced once it is received, unless the bill sets a date for it.
    if bill.text("RodzajFaktury") == "ZAL" and not payment.all("TerminPlatnosci"):
        return "the advance that it records"
    if payment.flag("PlatnoscInna"):
        return f"other means (“{payment.text('OpisPlatnosci')[:80]}”)"
    means = payment.text("FormaPlatnosci")
    return "" if means in ("", _CARD, _TRANSFER) else _OTHER_MEANS.get(means, f"the means with the code {means[:20]}")


def _settled(document: ParsedInvoice, bill: Node) -> ParsedInvoice:
    """With what stands outside the taxed sale: deposits and other charges, deductions, and part payments."""
    charges = tuple(
        Adjustment(description=charge.text("Powod"), amount=amount, tax_rate=ZERO)
        for charge in bill.all("Rozliczenie/Obciazenia")
        if (amount := charge.number("Kwota"))
    )
    more = added(charge.amount for charge in charges)
    total = (document.total or ZERO) + more
    deducted = added([document.prepaid, *(each.number("Kwota") for each in bill.all("Rozliczenie/Odliczenia"))])
    parts = added(each.number("KwotaZaplatyCzesciowej") for each in bill.all("Platnosc/ZaplataCzesciowa"))
    due = total + (document.rounding or ZERO)
    prepaid = min(deducted + parts, due) if due > 0 else deducted
    payable = bill.number("Rozliczenie/DoZaplaty")
    # By the schema, the amount to pay leaves payments out of account. On a paid bill, some sellers write zero.
    if payable == due - deducted or (payable == 0 and document.is_settled_otherwise):
        payable = due - prepaid
    net = document.total_without_tax
    return replace(
        document,
        charges=charges,
        total_without_tax=None if net is None else net + more,
        total=total,
        prepaid=prepaid or None,
        payable=payable,
    )
