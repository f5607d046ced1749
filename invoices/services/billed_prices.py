from dataclasses import asdict, replace

from invoices.models import BilledPrice, Invoice
from invoices.rules.agreed import charged_items


def record_prices(invoice: Invoice) -> None:
    """Copy the prices of a locked invoice that has just been approved, so that no review need read old documents."""
    if invoice.reopened:
        invoice.billed_prices.all().delete()
    if not invoice.is_credit and not invoice.is_prepayment:
        items = charged_items(replace(invoice.stated, currency=invoice.currency))
        BilledPrice.objects.bulk_create(BilledPrice(invoice=invoice, **asdict(item)) for item in items)
