"""Rows of the books as a conversation's entities."""

from django.urls import reverse

from conversations.agent import Entity
from invoices.models import Invoice, Vendor

VENDOR, INVOICE, ORDER = "vendor", "invoice", "order"


def vendor_entity(vendor: Vendor) -> Entity:
    attributes = {name: value for name in ("category", "terms") if (value := getattr(vendor, name))}
    return Entity(
        VENDOR, vendor.code, vendor.name, reverse("admin:invoices_vendor_change", args=[vendor.pk]), attributes
    )


def invoice_entity(invoice: Invoice) -> Entity:
    url = reverse("admin:invoices_invoice_change", args=[invoice.pk])
    return Entity(INVOICE, str(invoice.pk), str(invoice), url, {"status": invoice.status})


def order_entity(order_id: int, number: str) -> Entity:
    return Entity(ORDER, number, number, reverse("admin:invoices_order_change", args=[order_id]))
