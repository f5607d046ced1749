"""What payables add to the sidebar and the home page."""

from datetime import datetime

from core.console import Card, Link, Row, Step
from core.models import User
from django.db.models import F
from django.urls import reverse

from invoices.models import WAITING, Decision, Invoice, Order, Term, Vendor
from invoices.rules.money import written
from invoices.templatetags.payables import tone

ROWS = 5

NAVIGATION = [
    Link("Invoices", "admin:invoices_invoice_changelist", "receipt_long", "invoices.view_invoice", "Payables"),
    Link("Vendors", "admin:invoices_vendor_changelist", "storefront", "invoices.view_vendor", "Payables records"),
    Link("Orders", "admin:invoices_order_changelist", "shopping_cart", "invoices.view_order", "Payables records"),
    Link(
        "Goods receipts", "admin:invoices_receipt_changelist", "inventory", "invoices.view_receipt", "Payables records"
    ),
    Link("Contract terms", "admin:invoices_term_changelist", "contract", "invoices.view_term", "Payables records"),
]


def attention(user: User, now: datetime) -> list[Card]:
    return [_waiting_invoices()] if user.has_perm("invoices.view_invoice") else []


def checklist() -> list[Step]:
    steps = [
        ("Import your vendors", Vendor, "vendors", "Invoices are matched to them by name, code or tax number."),
        ("Import open orders", Order, "orders", "Each invoice line is compared with its order line."),
        ("Import contract terms", Term, "terms", "What each vendor may and may not bill, and since when."),
        ("Import past decisions", Decision, "history", "So that precedent counts from the first day."),
    ]
    return [
        Step(title, model._default_manager.exists(), f"{reverse('admin:import')}?kind={kind}", detail, 30 + index)
        for index, (title, model, kind, detail) in enumerate(steps)
    ]


def _waiting_invoices() -> Card:
    waiting = Invoice.objects.waiting().order_by(F("due_date").asc(nulls_last=True), "-at_risk", "id")
    first = waiting.select_related("vendor", "review").prefetch_related("findings")[:ROWS]
    url = f"{reverse('admin:invoices_invoice_changelist')}?status__in={','.join(WAITING)}"
    return Card("Invoices to decide", waiting.count(), url, "receipt_long", rows=[_row(invoice) for invoice in first])


def _row(invoice: Invoice) -> Row:
    found = dict.fromkeys(map(str, invoice.findings.all()))
    advice = invoice.review.recommendation if invoice.review else ""
    return Row(
        f"{invoice.vendor or invoice.vendor_name} · {invoice}",
        reverse("admin:invoices_invoice_change", args=[invoice.pk]),
        " · ".join([written(invoice.total, invoice.currency), *found]),
        advice and f"{advice.title()}?",
        tone(advice),
    )
