"""Shows that the checks can fail: each kind of damage is done to the real rows, checked, and rolled back."""

from django.db import transaction

from conversations.models import Message, Receipt
from core.imports.models import ImportRun
from hotel.models import Approval, Stay, Task
from invoices.models import Invoice
from tests.faults import checks


def _copy(row, **changes):
    row.pk = None
    vars(row).update(changes)
    row.save()


def _a_notice():
    return Message.objects.filter(role="notice").first()


DAMAGE = {
    checks.nothing_is_lost: {
        "an import lost": lambda: ImportRun.objects.first().delete(),
        "a reply lost": lambda: Message.objects.filter(role="agent").first().delete(),
        "late checkouts lost": lambda: Stay.objects.update(granted_checkout=None),
        "managers' decisions lost": lambda: Approval.objects.update(status="pending", decision=""),
        "invoices' decisions lost": lambda: Invoice.objects.update(status="needs_review"),
    },
    checks.nothing_is_doubled: {
        "an import doubled": lambda: _copy(ImportRun.objects.first()),
        "a message doubled": lambda: _copy(Message.objects.filter(role="guest").first(), seq=999),
        "a task doubled": lambda: _copy(Task.objects.filter(topic="request").first()),
        "an invoice doubled": lambda: _copy(Invoice.objects.first(), review_id=None),
    },
    checks.each_receipt_has_its_row: {
        "a receipt's task gone": lambda: Task.objects.filter(topic="request").first().delete(),
        "a shown receipt gone": lambda: Receipt.objects.exclude(turn=None).first().delete(),
    },
    checks.each_notice_arrived_once: {
        "a notice lost": lambda: _a_notice().delete(),
        "a notice doubled": lambda: _copy(_a_notice(), seq=999),
    },
}


def unnoticed(check, ledger):
    for name, damage in DAMAGE[check].items():
        with transaction.atomic():
            damage()
            noticed = any(check(ledger))
            transaction.set_rollback(True)
        if not noticed:
            yield f"The check did not notice {name}"
