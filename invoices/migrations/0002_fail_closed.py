from decimal import Decimal

import django.contrib.postgres.fields
import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import invoices.models.fields


class Migration(migrations.Migration):
    dependencies = [
        ("invoices", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="CurrencyLimit",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "currency",
                    models.CharField(
                        max_length=3,
                        unique=True,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[A-Z]{3}\\Z", "Give a three-letter currency code in capitals, such as USD."
                            )
                        ],
                    ),
                ),
                (
                    "rate",
                    invoices.models.fields.Figure(
                        blank=True,
                        help_text="What one unit is worth in the hotel's currency.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(Decimal("0.000001"), "Give a number above zero.")
                        ],
                    ),
                ),
                (
                    "rate_currency",
                    models.CharField(editable=False, help_text="The hotel's, when the rate was set.", max_length=3),
                ),
                (
                    "automatic_limit",
                    invoices.models.fields.Figure(
                        blank=True,
                        help_text="In this currency. It outranks the rate.",
                        null=True,
                        validators=[django.core.validators.MinValueValidator(Decimal("0"))],
                    ),
                ),
                ("set_at", models.DateTimeField(editable=False)),
            ],
            options={
                "ordering": ["currency"],
                "default_permissions": (),
            },
        ),
        migrations.AlterModelOptions(
            name="order",
            options={
                "default_permissions": ("add", "change", "view"),
                "permissions": [
                    ("vouch_for_records", "Can enter accounts, orders and receipts that autopilot relies on")
                ],
            },
        ),
        migrations.RemoveConstraint(
            model_name="invoice",
            name="automatic_only_where_possible",
        ),
        migrations.RemoveConstraint(
            model_name="invoice",
            name="only_approved_are_exported",
        ),
        migrations.AddField(
            model_name="allocation",
            name="excess",
            field=invoices.models.fields.Figure(
                default=0, help_text="How far the line was then billed beyond its quantity, with this invoice."
            ),
        ),
        migrations.AddField(
            model_name="allocation",
            name="order_price",
            field=invoices.models.fields.Figure(blank=True, help_text="The order's price for one unit.", null=True),
        ),
        migrations.AddField(
            model_name="controls",
            name="legal_name",
            field=models.CharField(
                blank=True,
                help_text="The company that bills must be made out to. Separate several with |.",
                max_length=400,
            ),
        ),
        migrations.AddField(
            model_name="controls",
            name="tax_id",
            field=models.CharField(
                blank=True,
                help_text="That company's VAT or tax number. Separate several with |.",
                max_length=200,
                verbose_name="tax ID",
            ),
        ),
        migrations.AddField(
            model_name="exportline",
            name="set_off",
            field=invoices.models.fields.Figure(
                default=0, help_text="The vendor's credit that this bill uses up; negative for a credit itself."
            ),
        ),
        migrations.AddField(
            model_name="finding",
            name="percent",
            field=invoices.models.fields.Figure(
                blank=True, help_text="How far its steepest line is above the order.", null=True
            ),
        ),
        migrations.AddField(
            model_name="invoice",
            name="alteration",
            field=models.TextField(blank=True, editable=False, help_text="How it was edited away from its file."),
        ),
        migrations.AddField(
            model_name="invoice",
            name="corrects",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="corrections",
                to="invoices.invoice",
            ),
        ),
        migrations.AddField(
            model_name="invoice",
            name="corrects_core",
            field=models.TextField(blank=True, editable=False, help_text="Of the number that a correction names."),
        ),
        migrations.AddField(
            model_name="order",
            name="confirmed",
            field=models.BooleanField(
                default=True, editable=False, help_text="An approver or an integration stands behind it as it is."
            ),
        ),
        migrations.AddField(
            model_name="order",
            name="widened_at",
            field=models.DateTimeField(
                blank=True,
                editable=False,
                help_text="When a clerk last entered it, or let more be billed on it.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="order",
            name="widened_by",
            field=models.ForeignKey(
                blank=True,
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="receipt",
            name="clerk",
            field=models.ForeignKey(
                blank=True,
                editable=False,
                help_text="Who last wrote it, if that was neither an approver nor an integration.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="vendor",
            name="former_codes",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.TextField(),
                blank=True,
                default=list,
                editable=False,
                help_text="Of the vendors merged into this one.",
                size=None,
            ),
        ),
        migrations.AddField(
            model_name="vendor",
            name="iban_confirmed",
            field=models.BooleanField(
                default=True,
                editable=False,
                help_text="False while an account that a clerk entered waits for an approver.",
            ),
        ),
        migrations.AddField(
            model_name="verdict",
            name="percent",
            field=invoices.models.fields.Figure(
                blank=True, help_text="How far above the order; unknown for imported history.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="evidence",
            name="finding",
            field=models.CharField(
                blank=True,
                choices=[
                    ("freight", "Freight"),
                    ("extra_charge", "Extra charge"),
                    ("price", "Higher price"),
                    ("quantity", "Excess quantity"),
                    ("tax", "Tax difference"),
                    ("terms", "Other payment terms"),
                    ("order_reference", "Wrong order number"),
                    ("no_order", "No order"),
                    ("duplicate", "Duplicate"),
                    ("bank_change", "New bank account"),
                    ("not_received", "Not received"),
                    ("currency", "Other currency"),
                    ("arithmetic", "Wrong sums"),
                    ("unknown_vendor", "Unknown vendor"),
                    ("over_limit", "Over the automatic limit"),
                    ("unconfirmed", "Unconfirmed figures"),
                    ("document_type", "No ordinary bill"),
                    ("wrong_buyer", "Another buyer"),
                    ("second_person", "Needs a second person"),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="exportline",
            name="amount",
            field=invoices.models.fields.Figure(help_text="What is left to pay, after the set-off."),
        ),
        migrations.AlterField(
            model_name="exportline",
            name="transfer",
            field=models.BooleanField(
                help_text="True only if something is left to pay, by transfer, to an account on file."
            ),
        ),
        migrations.AlterField(
            model_name="finding",
            name="kind",
            field=models.CharField(
                choices=[
                    ("freight", "Freight"),
                    ("extra_charge", "Extra charge"),
                    ("price", "Higher price"),
                    ("quantity", "Excess quantity"),
                    ("tax", "Tax difference"),
                    ("terms", "Other payment terms"),
                    ("order_reference", "Wrong order number"),
                    ("no_order", "No order"),
                    ("duplicate", "Duplicate"),
                    ("bank_change", "New bank account"),
                    ("not_received", "Not received"),
                    ("currency", "Other currency"),
                    ("arithmetic", "Wrong sums"),
                    ("unknown_vendor", "Unknown vendor"),
                    ("over_limit", "Over the automatic limit"),
                    ("unconfirmed", "Unconfirmed figures"),
                    ("document_type", "No ordinary bill"),
                    ("wrong_buyer", "Another buyer"),
                    ("second_person", "Needs a second person"),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="invoice",
            name="direct_debit",
            field=models.BooleanField(default=False, help_text="Collected or otherwise settled: do not transfer."),
        ),
        migrations.AlterField(
            model_name="invoice",
            name="status",
            field=models.CharField(
                choices=[
                    ("reviewing", "Being reviewed"),
                    ("needs_review", "Needs review"),
                    ("escalated", "Escalated"),
                    ("approved", "Approved"),
                    ("rejected", "Rejected"),
                    ("replaced", "Replaced by a correction"),
                    ("discarded", "Discarded"),
                ],
                max_length=12,
            ),
        ),
        migrations.AlterField(
            model_name="term",
            name="finding",
            field=models.CharField(
                blank=True,
                choices=[
                    ("freight", "Freight"),
                    ("extra_charge", "Extra charge"),
                    ("price", "Higher price"),
                    ("quantity", "Excess quantity"),
                    ("tax", "Tax difference"),
                    ("terms", "Other payment terms"),
                    ("order_reference", "Wrong order number"),
                    ("no_order", "No order"),
                    ("duplicate", "Duplicate"),
                    ("bank_change", "New bank account"),
                    ("not_received", "Not received"),
                    ("currency", "Other currency"),
                    ("arithmetic", "Wrong sums"),
                    ("unknown_vendor", "Unknown vendor"),
                    ("over_limit", "Over the automatic limit"),
                    ("unconfirmed", "Unconfirmed figures"),
                    ("document_type", "No ordinary bill"),
                    ("wrong_buyer", "Another buyer"),
                    ("second_person", "Needs a second person"),
                ],
                help_text="Blank: a note that ends this vendor's precedents.",
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="verdict",
            name="kind",
            field=models.CharField(
                choices=[
                    ("freight", "Freight"),
                    ("extra_charge", "Extra charge"),
                    ("price", "Higher price"),
                    ("quantity", "Excess quantity"),
                    ("tax", "Tax difference"),
                    ("terms", "Other payment terms"),
                    ("order_reference", "Wrong order number"),
                    ("no_order", "No order"),
                    ("duplicate", "Duplicate"),
                    ("bank_change", "New bank account"),
                    ("not_received", "Not received"),
                    ("currency", "Other currency"),
                    ("arithmetic", "Wrong sums"),
                    ("unknown_vendor", "Unknown vendor"),
                    ("over_limit", "Over the automatic limit"),
                    ("unconfirmed", "Unconfirmed figures"),
                    ("document_type", "No ordinary bill"),
                    ("wrong_buyer", "Another buyer"),
                    ("second_person", "Needs a second person"),
                ],
                max_length=20,
            ),
        ),
        migrations.AddIndex(
            model_name="invoice",
            index=models.Index(
                condition=models.Q(("corrects_core", ""), _negated=True),
                fields=["vendor", "corrects_core"],
                name="invoice_corrections",
            ),
        ),
        migrations.AddIndex(
            model_name="order",
            index=models.Index(condition=models.Q(("confirmed", False)), fields=["id"], name="order_unconfirmed"),
        ),
        migrations.AddIndex(
            model_name="verdict",
            index=models.Index(
                condition=models.Q(
                    ("once", False), ("outcome", "approve"), ("standing", True), ("percent__isnull", False)
                ),
                fields=["vendor", "kind", "-percent"],
                name="precedent_by_percent",
            ),
        ),
        migrations.AddConstraint(
            model_name="invoice",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("automatic", False),
                    models.Q(
                        ("is_duplicate", False),
                        ("status__in", ("approved", "replaced")),
                        ("type", "invoice"),
                        ("vendor__isnull", False),
                    ),
                    _connector="OR",
                ),
                name="automatic_only_where_possible",
            ),
        ),
        migrations.AddConstraint(
            model_name="invoice",
            constraint=models.CheckConstraint(
                condition=models.Q(("batch__isnull", True), ("status__in", ("approved", "replaced")), _connector="OR"),
                name="only_approved_are_exported",
            ),
        ),
        migrations.AddConstraint(
            model_name="currencylimit",
            constraint=models.CheckConstraint(
                condition=models.Q(("rate__isnull", False), ("automatic_limit__isnull", False), _connector="OR"),
                name="currency_has_rate_or_limit",
                violation_error_message="Give a rate, a limit, or both.",
            ),
        ),
    ]
