"""Payables lock the vendor, then the invoice. Django refuses both outside a transaction."""

from collections.abc import Iterable
from typing import TypeVar

from django.db.models import Model, QuerySet

from core.errors import Conflict, Missing
from core.locks import lock_name
from invoices.models import Invoice, Vendor

Row = TypeVar("Row", bound=Model)


def for_update(rows: QuerySet[Row]) -> QuerySet[Row]:
    return rows.select_for_update(no_key=True, of=("self",)).order_by("pk")


def lock_vendors(ids: Iterable[int | None]) -> dict[int, Vendor]:
    """Always in the order of their ids, so that two writers cannot each hold what the other needs."""
    return {vendor.id: vendor for vendor in for_update(Vendor.objects.filter(id__in={id for id in ids if id}))}


def lock_unlisted() -> None:
    """Stands for every vendor that is not on the list, and so has no row. Take it after any vendor's."""
    lock_name("unlisted vendors")


def lock_all_vendors() -> None:
    """For a change that bears on every review. When it returns, no approval is under way."""
    list(for_update(Vendor.objects.all()).values_list("id"))


def lock_invoice(invoice_id: int, *, new_vendor: Vendor | None = None) -> Invoice:
    """The invoice as it is now. `new_vendor`, which it is about to be given, is locked with its present one."""
    vendor_id = existing(Invoice.objects.only("vendor_id"), invoice_id).vendor_id
    vendors = lock_vendors([vendor_id, new_vendor.id if new_vendor else None])
    invoice = for_update(Invoice.objects.all()).get(id=invoice_id)
    if invoice.vendor_id is not None:
        if invoice.vendor_id not in vendors:
            raise Conflict("The invoice has just been given to another vendor. Look at it again.", code="changed")
        invoice.vendor = vendors[invoice.vendor_id]
    return invoice


def existing(rows: QuerySet[Row], pk: int) -> Row:
    row = rows.filter(pk=pk).first()
    if row is None:
        raise Missing(f"There is no {rows.model._meta.verbose_name} {pk}.")
    return row
