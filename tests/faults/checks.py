"""Holds the rows against the clients' ledger. Each check yields a sentence for each thing that is wrong."""

from collections import Counter

from conversations.models import Message, Receipt
from core.imports.models import ImportRun
from core.models import AuditEntry
from hotel.models import Approval, Notice, Room, Stay, Task
from invoices.models import Decision, Invoice, Order, Vendor
from tests.faults.load import TOWELS

RECORDS = {
    "rooms": (Room, "number"),
    "reservations": (Stay, "reference"),
    "vendors": (Vendor, "code"),
    "orders": (Order, "number"),
}
STAY = "conversation__chat__stay__reference"


def _writes(ledger):
    """For each kind of write: what the clients were told, and what the rows hold."""
    yield "import", ledger.files.keys(), ImportRun.objects.values_list("name", flat=True)
    for kind, (model, key) in RECORDS.items():
        told = [key for its_kind, keys in ledger.files.values() if its_kind == kind for key in keys]
        yield f"row of {kind}", told, model.objects.values_list(key, flat=True)
    yield (
        "guest's message",
        [(stay, client_id) for stay, client_id, _ in ledger.turns],
        Message.objects.filter(role="guest").values_list(STAY, "client_id"),
    )
    yield (
        "reply",
        [(stay, reply["seq"], reply["text"]) for stay, _, reply in ledger.turns],
        Message.objects.filter(role="agent").values_list(STAY, "seq", "text"),
    )
    granted = Stay.objects.exclude(granted_checkout=None).values_list("reference", "granted_checkout")
    yield (
        "late checkout",
        [(stay, time) for stay, time in ledger.checkouts.items() if time],
        [(stay, f"{time:%H:%M}") for stay, time in granted],
    )
    yield "approval", ledger.approvals.values(), Approval.objects.values_list("id", "status")
    yield (
        "request for towels",
        [(number, "done", TOWELS) for number in ledger.tasks.values()],
        [(task.pk, task.status, sum(task.quantities.values())) for task in Task.objects.filter(topic="request")],
    )
    yield "invoice", ledger.invoices.values(), Invoice.objects.values_list("id", "status")
    decided = [number for number, _ in ledger.invoices.values()]
    yield "decision on invoice", decided, Decision.objects.values_list("invoice", flat=True)
    audited = {
        "invoice.decided": decided,
        "approval.decided": [number for number, _ in ledger.approvals.values()],
        "task.extended": ledger.tasks.values(),
    }
    for action, told in audited.items():
        yield (
            f"audit entry {action}",
            told,
            AuditEntry.objects.filter(action=action).values_list("target_id", flat=True),
        )


def nothing_is_lost(ledger):
    for what, told, held in _writes(ledger):
        yield from (f"The {what} {key} was acknowledged, but is not there" for key in Counter(told) - Counter(held))


def nothing_is_doubled(ledger):
    for what, told, held in _writes(ledger):
        yield from (f"The {what} {key} is there more often than it was asked" for key in Counter(held) - Counter(told))


def each_receipt_has_its_row(ledger):
    shown = {receipt["id"] for _, _, reply in ledger.turns for receipt in reply["receipts"]}
    stored = set(Receipt.objects.exclude(turn=None).values_list("id", flat=True))
    yield from (f"Receipt {number} was shown but not stored, or stored but not shown" for number in shown ^ stored)
    rows = {
        *((stay, f"task:{number}") for stay, number in Task.objects.values_list("stay__reference", "id")),
        *((stay, f"approval:{number}") for stay, number in Approval.objects.values_list("stay__reference", "id")),
        *((stay.reference, "checkout") for stay in Stay.objects.exclude(granted_checkout=None)),
    }
    for stay, target in Receipt.objects.values_list(STAY, "target"):
        if (stay, target) not in rows:
            yield f"A receipt of {stay} names {target}, which has no row"


def each_notice_arrived_once(ledger):
    due = Counter([(stay, f"approval_{status}") for stay, (_, status) in ledger.approvals.items()])
    due.update((stay, "done") for stay in ledger.tasks)
    notices = Message.objects.filter(role="notice").values_list(STAY, "receipts")
    arrived = Counter((stay, receipts[0]["status"]) for stay, receipts in notices)
    yield from (f"The notice {key} arrived {arrived[key]} times" for key in due | arrived if arrived[key] != due[key])
    yield from (f"{notice} is {notice.status}" for notice in Notice.objects.exclude(status=Notice.Status.SENT))


CHECKS = [nothing_is_lost, nothing_is_doubled, each_receipt_has_its_row, each_notice_arrived_once]
