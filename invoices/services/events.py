from datetime import datetime

from core.webhooks.services import publish
from invoices.models import Invoice


def announce(event: str, invoice: Invoice, *, now: datetime, **more: object) -> None:
    data = {
        "id": invoice.id,
        "vendor": invoice.vendor.code if invoice.vendor else None,
        "number": invoice.number,
        "type": invoice.type,
        "status": invoice.status,
        "automatic": invoice.automatic,
        "currency": invoice.currency,
        "total": invoice.total,
        "payable": invoice.payable,
        "due_date": invoice.due_date,
    }
    publish(event, data | more, now=now)
