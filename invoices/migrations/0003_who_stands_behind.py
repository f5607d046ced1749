"""Works out, for the records of release 1.0, what the guard now wants to know of them.

A record stands unless the audit trail points to a clerk. That release did not note which rows a file wrote, so every
imported record counts as a clerk's if a clerk ever imported that kind. People are judged by their present roles.
"""

from typing import Any

from django.db import migrations
from django.db.models import Q

from invoices.rules.keys import number_cores

TRUSTED = ["admin", "ap_approver", "integrator"]

WHAT_REVIEWS_SAW = """
UPDATE invoices_allocation AS share SET order_price = round(line.unit_price / line.price_base, 9)
FROM invoices_orderline AS line WHERE line.id = share.order_line_id;

-- An excess that was found, or was within a tolerance, is no news.
UPDATE invoices_allocation AS share SET excess = share.quantity + line.billed_quantity + (
    SELECT sum(greatest(other.quantity, 0)) FROM invoices_allocation AS other WHERE other.order_line_id = line.id
)
FROM invoices_orderline AS line, invoices_invoice AS bill, invoices_vendor AS vendor
WHERE line.id = share.order_line_id AND bill.id = share.invoice_id AND vendor.id = bill.vendor_id AND share.quantity > 0
AND (
    vendor.tolerance_percent IS NOT NULL OR vendor.tolerance_amount IS NOT NULL
    OR EXISTS (SELECT FROM invoices_finding WHERE invoice_id = bill.id AND kind = 'quantity')
);

UPDATE invoices_finding AS finding SET percent = (
    SELECT round(max(100 * (unit_price / order_price - 1)), 1) FROM invoices_allocation
    WHERE invoice_id = finding.invoice_id AND order_price > 0 AND unit_price > order_price
) WHERE kind = 'price';

UPDATE invoices_verdict AS verdict SET percent = finding.percent
FROM invoices_decision AS decision, invoices_finding AS finding
WHERE decision.id = verdict.decision_id AND finding.invoice_id = decision.invoice_id
AND finding.kind = 'price' AND verdict.kind = 'price' AND finding.amount = verdict.amount;
"""


def by_clerks(apps: Any, *actions: str) -> Any:
    entries = apps.get_model("core", "AuditEntry").objects.filter(action__in=actions, actor__isnull=False)
    return entries.exclude(actor__roles__overlap=TRUSTED).order_by("id")


def clerks_hands(apps: Any, model: str, kind: str, rows: Any) -> dict[int, Any]:
    """For each of these rows that a clerk wrote, or may have: who last did, and when."""
    last = by_clerks(apps, "file.imported").filter(facts__kind=kind).values_list("actor", "at").last()
    hands = dict.fromkeys(rows.exclude(imported={}).values_list("id", flat=True), last) if last else {}
    actions = [f"{model}.added", *[f"{model}.changed"] * (model == "order")]
    typed = by_clerks(apps, *actions).filter(target_id__in=rows.values("id"))
    return hands | {pk: (actor, at) for pk, actor, at in typed.values_list("target_id", "actor", "at")}


def mark_accounts(apps: Any) -> None:
    """An account also stands once a change to it was confirmed, or a person approved a bill that named it."""
    vendors, changes = (apps.get_model("invoices", name).objects for name in ("Vendor", "BankChange"))
    approved = apps.get_model("invoices", "Invoice").objects.filter(status="approved", automatic=False)
    unseen = vendors.exclude(iban="").exclude(bank_changes__status="confirmed")
    for pk, (clerk, at) in clerks_hands(apps, "vendor", "vendors", unseen).items():
        iban = vendors.values_list("iban", flat=True).get(id=pk)
        named = approved.filter(vendor=pk).values_list("iban", flat=True)
        if "".join(iban.upper().split()) in {"".join(account.upper().split()) for account in named}:
            continue
        vendors.filter(id=pk).update(iban_confirmed=False)
        if not changes.filter(vendor=pk, status="pending").exists():
            changes.create(vendor_id=pk, new_iban=iban, requested_by_id=clerk, requested_at=at)


def mark_orders(apps: Any) -> None:
    orders = apps.get_model("invoices", "Order").objects
    by_hand: dict[Any, list[int]] = {}
    for pk, hand in clerks_hands(apps, "order", "orders", orders.filter(status="open")).items():
        by_hand.setdefault(hand, []).append(pk)
    for (clerk, at), ids in by_hand.items():
        orders.filter(id__in=ids).update(confirmed=False, widened_by=clerk, widened_at=at)


def mark_invoices(apps: Any) -> None:
    unpaid = apps.get_model("invoices", "Invoice").objects.filter(batch=None)
    edits = apps.get_model("core", "AuditEntry").objects.filter(action="invoice.edited")
    edited = unpaid.filter(id__in=edits.values("target_id"), original__isnull=False)
    edited.update(alteration="It was edited after it came.")
    corrections = unpaid.filter(Q(document__type_code="384"), type="invoice")
    for pk, number, document in corrections.values_list("id", "number", "document"):
        unpaid.filter(id=pk).update(corrects_core=number_cores(document.get("original_invoice") or number)[1][:200])


def forwards(apps: Any, schema_editor: Any) -> None:
    schema_editor.execute(WHAT_REVIEWS_SAW)
    mark_accounts(apps)
    mark_orders(apps)
    mark_invoices(apps)
    # A restore migrates in one transaction, and PostgreSQL alters no table that has checks pending.
    schema_editor.execute("SET CONSTRAINTS ALL IMMEDIATE; SET CONSTRAINTS ALL DEFERRED")


class Migration(migrations.Migration):
    dependencies = [("invoices", "0002_fail_closed")]
    operations = [migrations.RunPython(forwards, migrations.RunPython.noop)]
