"""Vendors and their bank accounts."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet

from core import audit
from core.access import holders, require
from core.editing import apply_changes
from core.errors import Conflict, Forbidden, Refusal
from core.models import User
from core.queue import enqueue
from core.webhooks.services import publish
from invoices.models import BankChange, Invoice, Order, Paper, Vendor
from invoices.rules.accounts import account_fault, not_among
from invoices.rules.keys import key
from invoices.selectors.vendors import find_vendor
from invoices.services.locking import existing, for_update, lock_vendors
from invoices.services.reviews import request_reviews
from invoices.services.vouching import VOUCH, clerk_of, watching

DECIDE = "invoices.decide_bankchange"
FIND_SENDERS_TASK = "invoices.papers.tasks.find_senders"
# These widen what is approved with no person.
LEEWAY = ("tolerance_percent", "tolerance_amount", "precedent_ceiling")
MOST_ACCOUNTS = 20
LONGEST_ACCOUNT = 64


@transaction.atomic
def save_vendor(
    *, vendor_id: int | None = None, values: Mapping[str, Any], actor: User | None, now: datetime
) -> Vendor:
    """Add or change a vendor. Another account for a known vendor, and any that a clerk enters, becomes a BankChange."""
    require(actor, "invoices.change_vendor" if vendor_id else "invoices.add_vendor")
    vendor = existing(for_update(Vendor.objects.all()), vendor_id) if vendor_id else Vendor()
    changes = dict(values)
    if vendor_id and changes.get("code", vendor.code) != vendor.code:
        raise Refusal("A vendor's code cannot change: files and memories know the vendor by it.", code="invalid")
    if not key(changes.get("code", vendor.code)):
        raise Refusal("code: Give a code with a letter or a digit.", code="invalid")
    if any(changes.get(name, getattr(vendor, name)) != getattr(vendor, name) for name in LEEWAY):
        require(actor, "invoices.change_controls")
    # Switching it on loosens too: precedent could then pass a bill a month whatever its prices.
    if changes.get("needs_order", vendor.needs_order) != vendor.needs_order:
        require(actor, VOUCH)
    iban = changes.pop("iban", None) if vendor_id else None
    further = changes.pop("other_ibans", None)
    _require_sound(changes.get("iban", ""))
    try:
        with watching(priced_in_currency_of([vendor] if "currency" in changes else []), actor=actor, now=now):
            changed = apply_changes(vendor, changes)
    except IntegrityError as error:
        raise Conflict(f"There is already a vendor with the code {vendor.code}.") from error
    vendor.match_keys = vendor.derived_keys()
    vendor.save(update_fields=["match_keys"])
    audit.record("vendor.changed" if vendor_id else "vendor.added", vendor, actor=actor, now=now, **changed)
    if iban is not None:
        request_bank_change(vendor, iban, actor=actor, now=now)
    if not vendor_id:
        request_first_accounts([vendor], actor=actor, now=now)
    if further is not None:
        further = not_among(further, [vendor.iban if iban is None else iban])
        set_further_accounts(vendor, further, is_new=not vendor_id, actor=actor, now=now)
    review_for_vendors([vendor], now=now)
    return vendor


def priced_in_currency_of(vendors: Iterable[Vendor]) -> QuerySet[Order]:
    """Their orders that name no currency, and so change with the vendor's."""
    return Order.objects.filter(vendor__in=[vendor.id for vendor in vendors if vendor.id], currency="")


def request_first_accounts(vendors: Iterable[Vendor], *, actor: User | None, now: datetime) -> list[BankChange]:
    """For vendors that were just added. Nothing is paid to an account from a clerk until an approver confirms it."""
    waiting = [vendor for vendor in vendors if vendor.iban] if clerk_of(actor) else []
    Vendor.objects.filter(id__in=[vendor.id for vendor in waiting]).update(iban_confirmed=False)
    changes = BankChange.objects.bulk_create(
        BankChange(vendor=vendor, new_iban=vendor.iban, requested_by=actor, requested_at=now) for vendor in waiting
    )
    for change in changes:
        change.vendor.iban_confirmed = False
        audit.record(
            "bank_change.requested", change, actor=actor, now=now, vendor=change.vendor_id, iban=change.new_iban
        )
    return changes


def review_for_vendors(vendors: Iterable[Vendor], *, now: datetime) -> None:
    """For locked vendors: their waiting invoices, and the invoices and papers that may turn out to be theirs."""
    ids = {vendor.id for vendor in vendors}
    # What was decided before its vendor was on file joins it now, or a second copy would pass as new.
    for invoice in for_update(Invoice.objects.live().filter(vendor=None, decided_at__isnull=False)):
        if (vendor := find_vendor(invoice.stated)) and vendor.id in ids:
            Invoice.objects.filter(id=invoice.id).update(vendor=vendor)
            audit.record("invoice.vendor_found", invoice, actor=None, now=now, vendor=vendor.id)
    request_reviews(Q(vendor__in=ids) | Q(vendor=None), now=now)
    if Paper.objects.filed().filter(vendor=None).exists():
        enqueue(FIND_SENDERS_TASK)


def request_bank_change(vendor: Vendor, iban: str, *, actor: User | None, now: datetime) -> BankChange | None:
    """For a locked vendor. It takes effect at once only where there is no second person to ask."""
    if key(iban) == key(vendor.iban):
        return None
    _require_sound(iban)
    pending = vendor.bank_changes.filter(status=BankChange.Status.PENDING, adds=False)
    if same := next((change for change in pending if key(change.new_iban) == key(iban)), None):
        return same
    pending.update(status=BankChange.Status.REPLACED, decided_at=now)
    return _request(vendor, iban, adds=False, actor=actor, now=now)


def request_further_account(vendor: Vendor, iban: str, *, actor: User | None, now: datetime) -> BankChange:
    """For a locked vendor. Like a change, it takes effect at once only where there is no second person to ask."""
    _require_sound(iban, "other_ibans")
    pending = list(vendor.bank_changes.filter(status=BankChange.Status.PENDING, adds=True))
    if same := next((change for change in pending if key(change.new_iban) == key(iban)), None):
        return same
    _require_few(len(vendor.other_ibans) + len(pending) + 1)
    return _request(vendor, iban, adds=True, actor=actor, now=now)


def set_further_accounts(
    vendor: Vendor, wanted: Sequence[str], *, is_new: bool, actor: User | None, now: datetime
) -> list[BankChange]:
    """For a locked vendor. Those left out go at once. New ones wait, unless the vendor is new and vouched for."""
    _require_few(len(wanted))
    added, dropped = not_among(wanted, vendor.other_ibans), not_among(vendor.other_ibans, wanted)
    at_once = added if is_new and not clerk_of(actor) else []
    for iban in at_once:
        _require_sound(iban, "other_ibans")
    if at_once or dropped:
        vendor.other_ibans = [*not_among(vendor.other_ibans, dropped), *at_once]
        vendor.save(update_fields=["other_ibans"])
        audit.record("vendor.changed", vendor, actor=actor, now=now, other_ibans=vendor.other_ibans)
    return [request_further_account(vendor, iban, actor=actor, now=now) for iban in not_among(added, at_once)]


def _request(vendor: Vendor, iban: str, *, adds: bool, actor: User | None, now: datetime) -> BankChange:
    change = BankChange.objects.create(
        vendor=vendor,
        old_iban=vendor.iban if vendor.iban_confirmed else "",
        new_iban=iban,
        adds=adds,
        requested_by=actor,
        requested_at=now,
    )
    audit.record("bank_change.requested", change, actor=actor, now=now, vendor=vendor.id, iban=iban)
    approvers = list(holders(DECIDE)[:2])
    # At the command line the operator may be that one approver, so asking them again would prove nothing.
    if approvers == [actor] or (actor is None and len(approvers) < 2):
        _settle(change, confirm=True, note="", self_approved=True, actor=actor, now=now)
    return change


@transaction.atomic
def decide_bank_change(*, change_id: int, confirm: bool, note: str = "", actor: User, now: datetime) -> BankChange:
    require(actor, DECIDE)
    vendor_id = existing(BankChange.objects.all(), change_id).vendor_id
    vendor = lock_vendors([vendor_id])[vendor_id]
    change = vendor.bank_changes.get(id=change_id)
    if change.status != BankChange.Status.PENDING:
        raise Conflict(f"This change has already been {change.status}.", code="decided")
    own = confirm and change.requested_by_id == actor.id
    if own and holders(DECIDE).exclude(id=actor.id).exists():
        raise Forbidden("You asked for this change, so someone else must confirm it.", code="own_change")
    if confirm:
        _require_sound(change.new_iban)
    _settle(change, confirm=confirm, note=note, self_approved=own, actor=actor, now=now)
    request_reviews(Q(vendor=vendor), now=now)
    return change


def _require_sound(iban: str, field: str = "iban") -> None:
    too_long = f"An account number has at most {LONGEST_ACCOUNT} characters." * (len(iban) > LONGEST_ACCOUNT)
    if fault := too_long or account_fault(iban):
        raise Refusal(f"{field}: {fault}", code="invalid", details={field: [fault]})


def _require_few(count: int) -> None:
    if count > MOST_ACCOUNTS:
        raise Refusal(f"other_ibans: A vendor has at most {MOST_ACCOUNTS} further accounts.", code="invalid")


def _settle(
    change: BankChange, *, confirm: bool, note: str, self_approved: bool, actor: User | None, now: datetime
) -> None:
    change.status = BankChange.Status.CONFIRMED if confirm else BankChange.Status.REFUSED
    change.decided_by, change.decided_at, change.note, change.self_approved = actor, now, note, self_approved
    change.save()
    vendor = change.vendor
    if confirm and change.adds and vendor.iban:
        vendor.other_ibans = not_among([*vendor.other_ibans, change.new_iban], ())
    elif confirm:
        vendor.iban, vendor.iban_confirmed = change.new_iban, True
        vendor.other_ibans = not_among(vendor.other_ibans, [vendor.iban])
    elif not change.adds and not vendor.iban_confirmed:
        vendor.iban, vendor.iban_confirmed = "", True
    vendor.save(update_fields=["iban", "iban_confirmed", "other_ibans"])
    audit.record(f"bank_change.{change.status}", change, actor=actor, now=now, self_approved=self_approved)
    publish("bank_change.decided", {"id": change.id, "vendor": change.vendor.code, "status": change.status}, now=now)
