"""Putting on file what a waiting bill says of its sender."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Q

from core import audit
from core.access import require
from core.errors import Conflict, Refusal
from core.models import User
from invoices.models import BankChange, Invoice, Vendor
from invoices.models.invoices import UNDECIDED
from invoices.rules.accounts import named_account, not_among
from invoices.rules.keys import key
from invoices.selectors.newcomers import proposed_vendor
from invoices.selectors.vendors import find_vendor
from invoices.services.locking import existing, lock_invoice, lock_unlisted
from invoices.services.reviews import request_reviews, review_locked
from invoices.services.vendors import request_bank_change, request_further_account, save_vendor


@transaction.atomic
def vendor_from_bill(invoice_id: int, values: Mapping[str, Any], actor: User | None, now: datetime) -> Vendor:
    """Add the bill's sender as a vendor, and review the bill as theirs. `values` overrule `proposed_vendor`.

    A clerk's accounts wait for an approver. `selectors.vendors.twins_of` names the vendors that may be the same.
    """
    require(actor, "invoices.add_vendor")
    require_unknown_vendor(existing(Invoice.objects.all(), invoice_id))
    # Two bills of one sender must not make two vendors.
    lock_unlisted()
    invoice = lock_invoice(invoice_id)
    require_unknown_vendor(invoice)
    if known := find_vendor(invoice.stated):
        raise Conflict(f"Its sender is now on file as {known} ({known.code}). Review it again.", code="exists")
    wanted = proposed_vendor(invoice) | dict(values)
    printed = invoice.stated.seller_name[:200]
    # The sender's next bill must find the vendor, whatever it is called here.
    if key(printed) not in ("", *map(key, [wanted["name"], wanted["code"], *wanted["aliases"]])):
        wanted["aliases"] = [*wanted["aliases"], printed]
    invoice.vendor = vendor = save_vendor(values=wanted, actor=actor, now=now)
    audit.record("invoice.vendor_found", invoice, actor=actor, now=now, vendor=vendor.id)
    review_locked(invoice, now=now)
    return vendor


def require_unknown_vendor(invoice: Invoice) -> None:
    if invoice.vendor:
        raise Conflict(f"{invoice} already belongs to {invoice.vendor}.", code="exists")
    _require_waiting(invoice)


@transaction.atomic
def account_from_bill(
    *, invoice_id: int, iban: str, replaces: bool = False, actor: User | None, now: datetime
) -> BankChange:
    """Ask for an account that the bill names to go on file: as a further one, or in place of the default."""
    require(actor, "invoices.change_vendor")
    invoice = lock_invoice(invoice_id)
    _require_waiting(invoice)
    if (vendor := invoice.vendor) is None:
        raise Conflict("Its vendor is not on file yet.", code="unknown_vendor")
    if not (account := named_account(not_among(invoice.stated.accounts, ()), [iban])):
        raise Refusal(f"{invoice} does not name that account.", code="invalid")
    if named_account(vendor.accounts, [account]):
        raise Conflict(f"{account} is already on file for {vendor}.", code="exists")
    change = (request_bank_change if replaces else request_further_account)(vendor, account, actor=actor, now=now)
    assert change is not None
    if change.status == BankChange.Status.CONFIRMED:
        request_reviews(Q(vendor=vendor), now=now)
        review_locked(invoice, now=now)
    return change


def _require_waiting(invoice: Invoice) -> None:
    if invoice.status not in UNDECIDED or not invoice.document:
        raise Conflict(f"{invoice} no longer waits for a decision.", code="decided")
