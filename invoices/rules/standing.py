"""Whether a document is an ordinary bill, to this hotel, for the seller to be paid by transfer.

Each function gives the sentences of one hold. None means that there is no doubt.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from invoices.documents import codes
from invoices.documents.parsed import ParsedInvoice
from invoices.rules.accounts import account_fault, not_among
from invoices.rules.facts import BuyerFacts, VendorFacts
from invoices.rules.keys import fold
from invoices.rules.names import company_key, same_tax_id

_SETTLED = re.compile(
    r"^\W*(?:paid|settled|bezahlt|payée?|pagad[oa]|pagat[oa])\W*$"
    r"|\b(?:already (?:been )?(?:paid|settled)|(?:paid|settled) (?:in cash|in full|with thanks|(?:by|with|via) "
    r"(?:cash|cheque|check|paypal|(?:\w+ )?card))|(?:bereits|bar|dankend) (?:bezahlt|beglichen|erhalten)"
    r"|déjà (?:payée?|réglée?)|acquittée|ödendi|ödenmiştir|tahsil edilmiştir|оплачено?)\b|已付款|已支付"
)
# "To be paid in full by May" and "if already paid, ignore this" say nothing of this bill.
_NOT_YET = re.compile(r"\b(?:be|not|if|unless|until|when|once|falls|wenn|sollten?|nicht|bis|si|non|не|если|быть)\b|如")


def with_stated_payment(document: ParsedInvoice) -> ParsedInvoice:
    """The same document, marked as not to be transferred if its note or its terms say that it is paid."""
    if not document.is_settled_otherwise and (said := says_paid(f"{document.payment_terms}\n{document.note}")):
        return replace(document, paid_by=f"other means, as it says itself (“{said}”)")
    return document


def says_paid(text: str) -> str:
    """The words with which it does, or ""."""
    for clause in re.split(r"[.;!\n。]", fold(text)):
        if (said := _SETTLED.search(clause)) and not _NOT_YET.search(clause):
            return said[0].strip()
    return ""


def type_doubts(document: ParsedInvoice) -> Iterator[str]:
    code = document.type_code
    known = codes.ORDINARY_TYPE_CODES | (codes.CREDIT_TYPE_CODES - codes.RETURN_TYPE_CODES) | {codes.PREPAYMENT}
    if code not in known:
        yield f"By its type ({code[:20]}) it is {codes.TYPE_NAMES.get(code, 'no ordinary invoice')}."
    if document.marked_as:
        yield f"It is marked as {document.marked_as}."


def payee_doubts(document: ParsedInvoice, vendor: VendorFacts) -> Iterator[str]:
    known = [account for account in (vendor.iban, *vendor.other_ibans) if account]
    if new := not_among(document.accounts, known):
        on_file = f"the account on file is {known[0]}" if known else "no account is on file"
        on_file = f"the accounts on file are {', '.join(known)}" if known[1:] else on_file
        yield f"It asks for payment to {', '.join(new)}; {on_file}."
        yield from filter(None, map(account_fault, new))
    if names_another_payee(document, vendor.names):
        yield f"It asks for payment to {document.payee_name}, who is not the seller."
    if fault := account_fault(vendor.iban):
        yield f"The account on file cannot be paid to. {fault}"
    elif not vendor.iban_confirmed:
        yield f"A clerk entered the account {vendor.iban}, and no approver has confirmed it."


def names_another_payee(document: ParsedInvoice, vendor_names: tuple[str, ...]) -> bool:
    sellers = (document.seller_name, *document.seller_aliases, *vendor_names)
    return bool(document.payee_name) and company_key(document.payee_name) not in map(company_key, sellers)


def buyer_doubts(document: ParsedInvoice, hotel: BuyerFacts | None) -> Iterator[str]:
    """Tax IDs decide where both sides have one, since a group's companies have like names."""
    if hotel is None:
        return
    names, ids = document.buyer_names, document.buyer_tax_ids
    if ids and hotel.tax_ids:
        is_ours = any(same_tax_id(stated, ours) for stated in ids for ours in hotel.tax_ids)
    else:
        is_ours = not names or not {*map(company_key, names)}.isdisjoint(map(company_key, hotel.names))
    if not is_ours:
        yield f"It is made out to {', '.join([*names[:1], *ids[:1]])}, which is not this hotel."
