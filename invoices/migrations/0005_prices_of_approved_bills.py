"""Copies the prices of the bills that are approved already, as an approval now does."""

from dataclasses import asdict, replace
from typing import Any

from django.db import migrations

from invoices.documents.parsed import ParsedInvoice
from invoices.rules.agreed import charged_items
from invoices.rules.stored import from_json

AT_A_TIME = 2000


def forwards(apps: Any, schema_editor: Any) -> None:
    billed_price = apps.get_model("invoices", "BilledPrice")
    bills = apps.get_model("invoices", "Invoice").objects.exclude(source="history")
    bills = bills.filter(status__in=["approved", "replaced"], type="invoice", is_prepayment=False)
    rows = []
    for pk, document, currency in bills.values_list("id", "document", "currency").iterator(AT_A_TIME):
        items = charged_items(replace(from_json(ParsedInvoice, document), currency=currency))
        rows += [billed_price(invoice_id=pk, **asdict(item)) for item in items]
        if len(rows) >= AT_A_TIME:
            billed_price.objects.bulk_create(rows)
            rows = []
    billed_price.objects.bulk_create(rows)
    # A restore migrates in one transaction, and PostgreSQL alters no table that has checks pending.
    schema_editor.execute("SET CONSTRAINTS ALL IMMEDIATE; SET CONSTRAINTS ALL DEFERRED")


class Migration(migrations.Migration):
    dependencies = [("invoices", "0004_paper_and_prices")]
    operations = [migrations.RunPython(forwards, migrations.RunPython.noop)]
