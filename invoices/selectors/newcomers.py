"""The vendor that an unknown sender's bill describes."""

from itertools import chain, count
from typing import Any

from invoices.models import Invoice, Vendor
from invoices.rules.accounts import account_fault, not_among
from invoices.rules.keys import key
from invoices.rules.names import company_key
from invoices.rules.standing import names_another_payee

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
        "tax_id": next(iter(stated.seller_tax_ids), "")[:64],
        "currency": stated.currency,
        "iban": next(iter(accounts), ""),
        "other_ibans": accounts[1:],
    }


def free_code(name: str) -> str:
    """The start of the name, numbered if a vendor has or had that code in any spelling."""
    stem = company_key(name)[:CODE_LENGTH].upper() or "V"
    codes = chain([stem], (f"{stem}{number}" for number in count(2)))
    return next(
        code for code in codes if not Vendor.objects.filter(match_keys__contains=[f"code:{key(code)}"]).exists()
    )
