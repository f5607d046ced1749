"""The vendor that an unknown sender's bill describes."""

from collections.abc import Sequence
from itertools import chain, count
from typing import Any

from invoices.documents import ParsedInvoice
from invoices.models import Invoice, Vendor
from invoices.rules.accounts import account_fault, not_among
from invoices.rules.keys import key
from invoices.rules.names import company_key, same_tax_id
from invoices.rules.standing import names_another_payee
from invoices.selectors.controls import buyer_facts, controls

CODE_LENGTH = 4


def proposed_vendor(invoice: Invoice) -> dict[str, Any]:
    """Values for `save_vendor`. An account that is unsound, or is another payee's, is left out."""
    stated = invoice.stated
    named = [] if names_another_payee(stated, ()) else not_among(stated.accounts, ())
    accounts = [account for account in named if not account_fault(account)]
    name = stated.seller_name[:200]
    return {
        "code": free_code(name),
        "name": name,
        "aliases": [alias[:200] for alias in stated.seller_aliases if key(alias) not in ("", key(name))],
        "tax_id": _own_tax_id(stated, accounts)[:64],
        "currency": stated.currency,
        "iban": next(iter(accounts), ""),
        "other_ibans": accounts[1:],
    }


def _own_tax_id(stated: ParsedInvoice, accounts: Sequence[str]) -> str:
    """A page may print the hotel's ID too, and a vendor that had it would draw every other supplier's bills."""
    hotel = buyer_facts(controls())
    ours = hotel.tax_ids if hotel else ()
    ids = [each for each in stated.seller_tax_ids if not any(same_tax_id(each, one) for one in ours)]
    if stated.syntax == "pdf" and not ours:
        banks = {account[:2] for account in accounts}
        others = Invoice.objects.live().exclude(vendor_name=stated.seller_name)
        ids = [each for each in ids if each[:2] in banks or not each[:2].isalpha()]
        ids = [each for each in ids if not others.filter(document__seller_tax_ids__contains=[each]).exists()]
        return ids[0] if len(ids) == 1 else ""
    return next(iter(ids), "")


def free_code(name: str) -> str:
    """The start of the name, numbered if a vendor has or had that code in any spelling."""
    stem = company_key(name)[:CODE_LENGTH].upper() or "V"
    codes = chain([stem], (f"{stem}{number}" for number in count(2)))
    return next(
        code for code in codes if not Vendor.objects.filter(match_keys__contains=[f"code:{key(code)}"]).exists()
    )
