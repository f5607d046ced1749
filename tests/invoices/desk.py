"""Short ways to do what the finance team does, for the tests of its controls."""

import json
from decimal import Decimal

from invoices.documents import read_document, read_json_invoice
from invoices.export.services import create_batch
from invoices.models import Order
from invoices.services.controls import set_controls, set_currency_limit
from invoices.services.decisions import withdraw_decision
from invoices.services.intake import File, revise
from invoices.services.orders import save_order
from tests.invoices.factories import store, tick
from tests.worker import run_queued


def now_is(invoice):
    """The invoice once the worker has caught up."""
    run_queued()
    invoice.refresh_from_db()
    return invoice


def upload(content, by=None):
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    return store(read_document(content, "bill"), by=by, file=File("bill", content))


def edit(invoice, body, by=None):
    return revise(invoice_id=invoice.id, document=read_json_invoice(body), actor=by, now=tick())


def withdraw(invoice, by=None):
    return withdraw_decision(decision_id=invoice.decisions.last().id, reason="A slip.", actor=by, now=tick())


def change_order(number, by=None, lines=(), **values):
    order_id = Order.objects.get(number=number).id
    return save_order(order_id=order_id, values=values, lines=lines, actor=by, now=tick())


def control(**values):
    set_controls(values=values, actor=None, now=tick())


def exchange(currency, rate=None, limit=None):
    rate, limit = (None if each is None else Decimal(each) for each in (rate, limit))
    set_currency_limit(currency=currency, rate=rate, automatic_limit=limit, actor=None, now=tick())


def export(**options):
    """{number: (amount as text, transfer)} of a new batch."""
    lines = create_batch(actor=None, now=tick(), **options).lines.all()
    return {line.invoice.number: (f"{line.amount:.2f}", line.transfer) for line in lines}


def said(invoice, kind):
    return invoice.findings.get(kind=kind).text
