"""How far Backdesk may go by itself, and the audit of what it did."""

from collections.abc import Mapping
from datetime import datetime
from decimal import Decimal
from typing import Any

from babel.numbers import is_currency
from django.db import transaction
from django.db.models import Q

from core import audit
from core.access import require
from core.editing import apply_changes
from core.errors import Conflict, Refusal
from core.models import User
from core.profile import profile
from invoices.models import Controls, CurrencyLimit, Sample
from invoices.services.decisions import reopen
from invoices.services.locking import existing, for_update, lock_all_vendors, lock_invoice
from invoices.services.reviews import request_reviews


@transaction.atomic
def set_controls(*, values: Mapping[str, Any], actor: User | None, now: datetime) -> Controls:
    """Once this returns, no approval under the old controls is still on its way."""
    require(actor, "invoices.change_controls")
    lock_all_vendors()
    row, _ = for_update(Controls.objects.all()).get_or_create(id=1)
    changed = apply_changes(row, values)
    audit.record("controls.changed", row, actor=actor, now=now, **changed)
    if changed.keys() - {"sample_percent"}:
        request_reviews(Q(), now=now)
    return row


@transaction.atomic
def set_currency_limit(
    *, currency: str, rate: Decimal | None, automatic_limit: Decimal | None, actor: User | None, now: datetime
) -> CurrencyLimit | None:
    """Give a foreign currency a rate, a limit of its own, or both. With neither, its bills go to a person again."""
    require(actor, "invoices.change_controls")
    currency, home = currency.upper(), profile().currency
    lock_all_vendors()
    row = for_update(CurrencyLimit.objects.filter(currency=currency)).first()
    audit.record(
        "currency_limit.changed", row, actor=actor, now=now, currency=currency, rate=rate, limit=automatic_limit
    )
    request_reviews(Q(currency=currency), now=now)
    if rate is None and automatic_limit is None:
        CurrencyLimit.objects.filter(currency=currency).delete()
        return None
    if currency == home or not is_currency(currency):
        why = "is the hotel's own currency" if currency == home else "is no currency's code"
        raise Refusal(f"{currency} {why}.", code="invalid")
    row = row or CurrencyLimit(currency=currency)
    apply_changes(row, {"rate": rate, "rate_currency": home, "automatic_limit": automatic_limit, "set_at": now})
    return row


@transaction.atomic
def check_sample(*, sample_id: int, right: bool, note: str = "", actor: User | None, now: datetime) -> Sample:
    """Record the audit of an automatic approval. A wrong one goes back to a person, unless it was exported."""
    require(actor, "invoices.change_sample")
    invoice = lock_invoice(existing(Sample.objects.all(), sample_id).invoice_id)
    sample = invoice.sample
    if sample.result != Sample.Result.PENDING:
        raise Conflict(f"This sample has already been checked, and was found {sample.result}.", code="decided")
    if not right and not note.strip():
        raise Refusal("Say what was wrong with it.", code="invalid")
    sample.result = Sample.Result.RIGHT if right else Sample.Result.WRONG
    sample.note, sample.checked_by, sample.checked_at = note.strip(), actor, now
    sample.save()
    audit.record("sample.checked", sample, actor=actor, now=now, invoice=invoice.id, result=sample.result)
    if not right and invoice.is_automatic and not invoice.batch_id:
        reopen(invoice_id=invoice.id, reason=note, actor=actor, now=now)
    return sample
