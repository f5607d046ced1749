"""What payables add to the sidebar and the home page."""

from datetime import datetime

from django.urls import reverse
from django.utils import timezone

from core.console import Card, Link, Row, Step
from core.models import User
from invoices.admin.queue import with_details
from invoices.admin.review import review_url
from invoices.contracts.pages import contracts_card
from invoices.export.selectors import unexported
from invoices.mailbox import console as mailbox
from invoices.models import (
    BankChange,
    Controls,
    CurrencyLimit,
    Decision,
    ExportBatch,
    Invoice,
    Order,
    Paper,
    Sample,
    Term,
    Vendor,
)
from invoices.papers.cards import papers_to_check, trust_to_give
from invoices.rules.money import written
from invoices.selectors.orders import unconfirmed_orders
from invoices.templatetags.payables import tone
from invoices.triage.reasons import why
from invoices.triage.stakes import by_stake

ROWS = 5
WORK, REPORTS, SUPPLIERS, RECORDS = "Payables", "Payables reports", "Suppliers", "Payables records"

NAVIGATION = [
    Link("Review queue", "admin:invoice_queue", "fact_check", "invoices.view_invoice", WORK),
    Link("Add invoices", "admin:invoice_upload", "note_add", "invoices.add_invoice", WORK),
    mailbox.LINK,
    Link("Export", "admin:export", "payments", "invoices.view_exportbatch", WORK),
    Link("Assistant", "admin:assistant", "forum", "invoices.view_invoice", WORK),
    Link("Ask the memory", "admin:ask_memory", "manage_search", "memory.view_memory", REPORTS),
    Link("Figures", "admin:payables_figures", "monitoring", "invoices.view_invoice", REPORTS),
    Link("Price rises", "admin:price_rises", "trending_up", "invoices.view_invoice", REPORTS),
    Link("Vendors", "admin:invoices_vendor_changelist", "storefront", "invoices.view_vendor", SUPPLIERS),
    Link("Contracts", "admin:contracts", "history_edu", "invoices.view_term", SUPPLIERS),
    Link("Contract terms", "admin:invoices_term_changelist", "contract", "invoices.view_term", SUPPLIERS),
    Link("Price lists", "admin:invoices_price_changelist", "sell", "invoices.view_price", SUPPLIERS),
    Link("Read a clause", "admin:read_clause", "content_paste_search", "invoices.add_term", SUPPLIERS),
    Link("Bank changes", "admin:bank_changes", "account_balance", "invoices.view_bankchange", SUPPLIERS),
    Link("Invoices", "admin:invoices_invoice_changelist", "receipt_long", "invoices.view_invoice", RECORDS),
    Link("Papers", "admin:papers", "folder_open", "invoices.view_paper", RECORDS),
    Link("Orders", "admin:invoices_order_changelist", "shopping_cart", "invoices.view_order", RECORDS),
    Link("Goods receipts", "admin:invoices_receipt_changelist", "inventory", "invoices.view_receipt", RECORDS),
    Link("Decisions", "admin:invoices_decision_changelist", "gavel", "invoices.view_decision", RECORDS),
    Link("Payables controls", "admin:payables_controls", "tune", "invoices.view_controls", "Settings"),
]
PAGE_OF = {
    **mailbox.PAGE_OF,
    Decision: lambda decision: review_url(decision.invoice_id),
    Sample: lambda sample: review_url(sample.invoice_id),
    ExportBatch: lambda batch: reverse("admin:export_batch", args=[batch.pk]),
    Paper: lambda paper: reverse("admin:paper", args=[paper.pk]),
    BankChange: lambda _: reverse("admin:bank_changes"),
    Controls: lambda _: reverse("admin:payables_controls"),
    CurrencyLimit: lambda _: reverse("admin:payables_controls"),
}


def attention(user: User, now: datetime) -> list[Card]:
    cards = {
        "invoices.view_invoice": _waiting_invoices,
        "invoices.decide_bankchange": _bank_changes,
        "invoices.decide_invoice": _unconfirmed_orders,
        "invoices.add_term": contracts_card,
        "invoices.change_paper": papers_to_check,
        "invoices.change_controls": trust_to_give,
        "invoices.change_sample": _samples,
        "invoices.add_exportbatch": _ready_to_export,
    }
    return [card() for permission, card in cards.items() if user.has_perm(permission)] + mailbox.cards(user)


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
    waiting = by_stake(Invoice.objects.waiting(), today=timezone.localdate())
    rows = [_waiting_row(invoice) for invoice in with_details(waiting)[:ROWS]]
    return Card("Invoices to decide", waiting.count(), reverse("admin:invoice_queue"), "receipt_long", rows=rows)


def _waiting_row(invoice: Invoice) -> Row:
    advice = invoice.review.recommendation if invoice.review else ""
    return Row(
        f"{invoice.vendor or invoice.vendor_name} · {invoice}",
        review_url(invoice.pk),
        f"{written(invoice.total, invoice.currency)} · {why(invoice)}",
        advice and f"{advice.title()}?",
        tone(advice),
    )


def _bank_changes() -> Card:
    pending, url = BankChange.objects.filter(status=BankChange.Status.PENDING), reverse("admin:bank_changes")
    rows = [
        Row(change.vendor.name, url, str(change)) for change in pending.select_related("vendor").order_by("id")[:ROWS]
    ]
    return Card("Bank accounts to confirm", pending.count(), url, "account_balance", "bad", rows)


def _unconfirmed_orders() -> Card:
    waiting, url = unconfirmed_orders(), reverse("admin:orders_to_confirm")
    rows = [Row(f"{order.vendor} · {order}", url, f"From {order.widened_by or 'a clerk'}") for order in waiting[:ROWS]]
    return Card("Orders to confirm", waiting.count(), url, "shopping_cart", "warn", rows)


def _samples() -> Card:
    drawn = Invoice.objects.filter(sample__result=Sample.Result.PENDING).select_related("vendor").order_by("id")
    rows = [Row(f"{one.vendor} · {one}", review_url(one.pk), written(one.total, one.currency)) for one in drawn[:ROWS]]
    return Card("Approvals to audit", drawn.count(), reverse("admin:payables_controls"), "rule", "info", rows)


def _ready_to_export() -> Card:
    return Card("Approved, to export", unexported().count(), reverse("admin:export"), "payments", "good")
