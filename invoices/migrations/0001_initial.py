from decimal import Decimal

import django.contrib.postgres.fields
import django.contrib.postgres.indexes
import django.core.validators
import django.db.models.deletion
import pgtrigger.compiler
import pgtrigger.migrations
from django.conf import settings
from django.db import migrations, models

import invoices.models.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Order",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("imported", models.JSONField(default=dict, editable=False)),
                ("number", models.CharField(max_length=100, unique=True)),
                ("number_key", models.TextField(blank=True, editable=False)),
                ("order_date", models.DateField(verbose_name="date")),
                (
                    "currency",
                    models.CharField(
                        blank=True,
                        help_text="Blank: the vendor's.",
                        max_length=3,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[A-Z]{3}\\Z", "Give a three-letter currency code in capitals, such as USD."
                            )
                        ],
                    ),
                ),
                ("terms", models.CharField(blank=True, max_length=200, verbose_name="payment terms")),
                (
                    "status",
                    models.CharField(choices=[("open", "Open"), ("closed", "Closed")], default="open", max_length=10),
                ),
            ],
            options={
                "default_permissions": ("add", "change", "view"),
            },
        ),
        migrations.CreateModel(
            name="Original",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=255)),
                ("media_type", models.CharField(max_length=100)),
                ("sha256", models.CharField(db_index=True, max_length=64)),
                ("content", models.BinaryField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Receipt",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("imported", models.JSONField(default=dict, editable=False)),
                ("number", models.CharField(max_length=100)),
                ("received_date", models.DateField(verbose_name="date")),
                ("quantity", invoices.models.fields.Figure()),
            ],
            options={
                "verbose_name": "goods receipt",
                "default_permissions": ("add", "change", "view"),
            },
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("reviewed_at", models.DateTimeField()),
                (
                    "recommendation",
                    models.CharField(
                        choices=[("approve", "Approve"), ("reject", "Reject"), ("escalate", "Escalate")], max_length=10
                    ),
                ),
                ("confidence", models.FloatField()),
                ("explanation", models.TextField()),
                (
                    "adviser",
                    models.CharField(
                        help_text="`built-in`, or the name of the model that recommended.", max_length=100
                    ),
                ),
                (
                    "guard_passed",
                    models.BooleanField(help_text="Approved automatically, unless that was switched off or shadowed."),
                ),
                ("shadow", models.BooleanField(default=False, help_text="Made in shadow mode.")),
                ("obstacles", models.JSONField(default=list, help_text="Why it waits for a person, in sentences.")),
                ("rulings_json", models.JSONField(default=list)),
                ("comparisons_json", models.JSONField(default=list)),
                (
                    "fingerprint",
                    models.CharField(help_text="Of the facts. The same facts need no second review.", max_length=64),
                ),
            ],
            options={
                "ordering": ["id"],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Sample",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("drawn_at", models.DateTimeField()),
                (
                    "result",
                    models.CharField(
                        choices=[("pending", "Pending"), ("right", "Right"), ("wrong", "Wrong")],
                        db_index=True,
                        default="pending",
                        max_length=10,
                    ),
                ),
                ("note", models.TextField(blank=True)),
                ("checked_at", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "verbose_name": "audit sample",
                "default_permissions": ("change", "view"),
            },
        ),
        migrations.CreateModel(
            name="Term",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("imported", models.JSONField(default=dict, editable=False)),
                ("effective_from", models.DateField()),
                (
                    "effective_to",
                    models.DateField(blank=True, help_text="The last day. Blank: until further notice.", null=True),
                ),
                (
                    "finding",
                    models.CharField(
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
                        ],
                        help_text="Blank: a note that ends this vendor's precedents.",
                        max_length=20,
                    ),
                ),
                (
                    "detail",
                    models.CharField(blank=True, help_text="The charge's name, or the payment terms.", max_length=200),
                ),
                ("detail_key", models.TextField(blank=True, editable=False)),
                (
                    "effect",
                    models.CharField(blank=True, choices=[("allow", "Allow"), ("forbid", "Forbid")], max_length=10),
                ),
                (
                    "limit",
                    invoices.models.fields.Figure(
                        blank=True,
                        help_text="The most allowed on one invoice.",
                        null=True,
                        validators=[django.core.validators.MinValueValidator(Decimal("0"))],
                    ),
                ),
                ("text", models.TextField(help_text="The clause, as reviews should quote it.", max_length=5000)),
                ("recorded_at", models.DateTimeField(editable=False)),
                ("withdrawn_at", models.DateTimeField(blank=True, editable=False, null=True)),
            ],
            options={
                "default_permissions": ("add", "change", "view"),
            },
        ),
        migrations.CreateModel(
            name="Vendor",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("imported", models.JSONField(default=dict, editable=False)),
                ("code", models.CharField(max_length=40, unique=True)),
                ("name", models.CharField(max_length=200)),
                (
                    "aliases",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.CharField(max_length=200),
                        blank=True,
                        default=list,
                        help_text="Other names on this vendor's invoices.",
                        size=None,
                    ),
                ),
                ("category", models.CharField(blank=True, max_length=100)),
                (
                    "currency",
                    models.CharField(
                        blank=True,
                        help_text="Blank: the hotel's.",
                        max_length=3,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[A-Z]{3}\\Z", "Give a three-letter currency code in capitals, such as USD."
                            )
                        ],
                    ),
                ),
                (
                    "iban",
                    models.CharField(
                        blank=True, help_text="A change needs a second person.", max_length=64, verbose_name="IBAN"
                    ),
                ),
                ("tax_id", models.CharField(blank=True, max_length=64, verbose_name="tax ID")),
                ("terms", models.CharField(blank=True, max_length=200, verbose_name="payment terms")),
                (
                    "tolerance_percent",
                    invoices.models.fields.Figure(
                        blank=True,
                        help_text="A price or quantity this far above the order's is no finding.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(Decimal("0")),
                            django.core.validators.MaxValueValidator(Decimal("100")),
                        ],
                    ),
                ),
                (
                    "tolerance_amount",
                    invoices.models.fields.Figure(
                        blank=True,
                        help_text="The same in money, for a whole invoice. Where both are set, both must hold.",
                        null=True,
                        validators=[django.core.validators.MinValueValidator(Decimal("0"))],
                    ),
                ),
                (
                    "precedent_ceiling",
                    invoices.models.fields.Figure(
                        blank=True,
                        help_text="The most that precedent may approve in a month, summed over findings. Blank: no ceiling.",
                        null=True,
                        validators=[django.core.validators.MinValueValidator(Decimal("0"))],
                    ),
                ),
                (
                    "match_keys",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), default=list, editable=False, size=None
                    ),
                ),
            ],
            options={
                "ordering": ["name", "id"],
                "default_permissions": ("add", "change", "view"),
            },
        ),
        migrations.CreateModel(
            name="Verdict",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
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
                        ],
                        max_length=20,
                    ),
                ),
                ("detail", models.TextField(blank=True)),
                ("detail_key", models.TextField(blank=True)),
                ("amount", invoices.models.fields.Figure(blank=True, null=True)),
                ("currency", models.CharField(max_length=3)),
                (
                    "outcome",
                    models.CharField(
                        choices=[("approve", "Approve"), ("reject", "Reject"), ("escalate", "Escalate")], max_length=10
                    ),
                ),
                ("once", models.BooleanField()),
                ("invoice_date", models.DateField()),
                (
                    "given_at",
                    models.DateTimeField(help_text="When it was decided, but never before the invoice's date."),
                ),
                ("standing", models.BooleanField(default=True, help_text="False once the decision is withdrawn.")),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="BankChange",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("old_iban", models.CharField(blank=True, max_length=64, verbose_name="old IBAN")),
                ("new_iban", models.CharField(blank=True, max_length=64, verbose_name="new IBAN")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("pending", "Pending"),
                            ("confirmed", "Confirmed"),
                            ("refused", "Refused"),
                            ("replaced", "Replaced"),
                        ],
                        default="pending",
                        max_length=10,
                    ),
                ),
                ("requested_at", models.DateTimeField()),
                ("decided_at", models.DateTimeField(blank=True, null=True)),
                ("note", models.TextField(blank=True, help_text="How the change was checked with the vendor.")),
                ("self_approved", models.BooleanField(default=False)),
                (
                    "decided_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "requested_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "permissions": [("decide_bankchange", "Can confirm or refuse a change of bank account")],
                "default_permissions": ("view",),
            },
        ),
        migrations.CreateModel(
            name="Controls",
            fields=[
                ("id", models.PositiveSmallIntegerField(default=1, editable=False, primary_key=True, serialize=False)),
                (
                    "autopilot",
                    models.BooleanField(
                        default=True, help_text="Turn this off to stop all automatic approval at once."
                    ),
                ),
                (
                    "shadow_mode",
                    models.BooleanField(
                        default=False,
                        help_text="Record what would have been approved automatically, and leave it to a person.",
                    ),
                ),
                (
                    "automatic_limit",
                    invoices.models.fields.Figure(
                        default=Decimal("10000"),
                        help_text="A larger total always goes to a person.",
                        validators=[django.core.validators.MinValueValidator(Decimal("0"))],
                    ),
                ),
                (
                    "sample_percent",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="The share of automatic approvals drawn at random for a person to check afterwards.",
                        validators=[django.core.validators.MaxValueValidator(100)],
                    ),
                ),
            ],
            options={
                "verbose_name": "payables controls",
                "verbose_name_plural": "payables controls",
                "default_permissions": ("change", "view"),
                "constraints": [models.CheckConstraint(condition=models.Q(("id", 1)), name="one_row_of_controls")],
            },
        ),
        migrations.CreateModel(
            name="Decision",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("imported", models.JSONField(default=dict, editable=False)),
                (
                    "outcome",
                    models.CharField(
                        choices=[("approve", "Approve"), ("reject", "Reject"), ("escalate", "Escalate")], max_length=10
                    ),
                ),
                ("reason", models.TextField(blank=True)),
                ("once", models.BooleanField(default=False, help_text="An exception, which sets no precedent.")),
                ("decided_by_name", models.CharField(blank=True, max_length=200)),
                ("decided_at", models.DateTimeField()),
                ("self_approved", models.BooleanField(default=False)),
                ("withdrawn_at", models.DateTimeField(blank=True, null=True)),
                ("withdrawal_reason", models.TextField(blank=True)),
                (
                    "decided_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "withdrawn_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "permissions": [("import_history", "Can import past decisions")],
                "default_permissions": ("view",),
            },
        ),
        migrations.CreateModel(
            name="ExportBatch",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("created_at", models.DateTimeField()),
                (
                    "created_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "export batches",
                "default_permissions": ("add", "view"),
            },
        ),
        migrations.CreateModel(
            name="Invoice",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("imported", models.JSONField(default=dict, editable=False)),
                ("vendor_name", models.TextField(blank=True, help_text="As the document gives it.")),
                ("number", models.CharField(blank=True, max_length=200)),
                (
                    "type",
                    models.CharField(
                        choices=[("invoice", "Invoice"), ("credit_note", "Credit Note")],
                        default="invoice",
                        max_length=12,
                    ),
                ),
                ("is_prepayment", models.BooleanField(default=False)),
                ("issue_date", models.DateField(verbose_name="date")),
                ("due_date", models.DateField(blank=True, null=True)),
                ("currency", models.CharField(max_length=3)),
                ("total", invoices.models.fields.Figure(help_text="With tax.")),
                ("tax_total", invoices.models.fields.Figure(blank=True, null=True)),
                ("prepaid", invoices.models.fields.Figure(default=0)),
                (
                    "payable",
                    invoices.models.fields.Figure(help_text="What is left to pay after prepayments and rounding."),
                ),
                (
                    "iban",
                    models.TextField(blank=True, help_text="The account that the document names.", verbose_name="IBAN"),
                ),
                (
                    "direct_debit",
                    models.BooleanField(default=False, help_text="The vendor collects it: do not transfer."),
                ),
                ("order_ref", models.TextField(blank=True, help_text="As the document gives it.")),
                (
                    "document",
                    models.JSONField(default=dict, editable=False, help_text="All that it states; empty for history."),
                ),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("document", "Document"),
                            ("typed", "Typed in"),
                            ("spreadsheet", "Spreadsheet"),
                            ("history", "Imported history"),
                        ],
                        max_length=12,
                    ),
                ),
                ("received_at", models.DateTimeField()),
                ("core_parted", models.TextField(editable=False)),
                ("core_joined", models.TextField(editable=False)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("reviewing", "Being reviewed"),
                            ("needs_review", "Needs review"),
                            ("escalated", "Escalated"),
                            ("approved", "Approved"),
                            ("rejected", "Rejected"),
                        ],
                        max_length=12,
                    ),
                ),
                ("automatic", models.BooleanField(default=False, help_text="Approved with no person.")),
                ("decided_at", models.DateTimeField(blank=True, null=True)),
                ("governing_date", models.DateField()),
                (
                    "at_risk",
                    invoices.models.fields.Figure(
                        default=0, help_text="The findings that nothing covers.", verbose_name="money at risk"
                    ),
                ),
                (
                    "is_duplicate",
                    models.BooleanField(default=False, help_text="Cleared if a person approves it all the same."),
                ),
                (
                    "reopened",
                    models.BooleanField(
                        default=False, help_text="A decision on it was undone: only a person approves it."
                    ),
                ),
                (
                    "review_due_at",
                    models.DateTimeField(blank=True, help_text="Since when the worker owes it a review.", null=True),
                ),
                (
                    "batch",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="invoices",
                        to="invoices.exportbatch",
                    ),
                ),
                (
                    "credits",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="credit_notes",
                        to="invoices.invoice",
                    ),
                ),
                ("editors", models.ManyToManyField(blank=True, related_name="+", to=settings.AUTH_USER_MODEL)),
                (
                    "entered_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "order",
                    models.ForeignKey(
                        blank=True,
                        help_text="The first one matched.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="invoices",
                        to="invoices.order",
                    ),
                ),
                (
                    "original",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="invoices",
                        to="invoices.original",
                    ),
                ),
            ],
            options={
                "permissions": [
                    ("decide_invoice", "Can approve and reject invoices, and withdraw decisions"),
                    ("escalate_invoice", "Can escalate invoices"),
                ],
                "default_permissions": ("add", "change", "view"),
            },
        ),
        migrations.CreateModel(
            name="Finding",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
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
                        ],
                        max_length=20,
                    ),
                ),
                ("detail", models.TextField(blank=True, help_text="The charge's name, or the payment terms.")),
                (
                    "amount",
                    invoices.models.fields.Figure(blank=True, help_text="The money at stake, before tax.", null=True),
                ),
                ("text", models.TextField(blank=True, help_text="What was found.")),
                (
                    "unmeasured",
                    models.BooleanField(
                        default=False, help_text="Its size is unknown, so approving it sets no precedent."
                    ),
                ),
                (
                    "cover",
                    models.CharField(
                        choices=[
                            ("term", "Allowed by a term"),
                            ("precedent", "Covered by precedent"),
                            ("forbidden", "Forbidden by a term"),
                            ("hold", "Held for a person"),
                            ("none", "Not covered"),
                        ],
                        default="none",
                        max_length=10,
                    ),
                ),
                ("reason", models.TextField(blank=True, help_text="Why it is covered, or is not.")),
                (
                    "verdict",
                    models.CharField(
                        blank=True,
                        choices=[("approve", "Approve"), ("reject", "Reject"), ("escalate", "Escalate")],
                        help_text="A person's latest word on it.",
                        max_length=10,
                    ),
                ),
                (
                    "invoice",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="findings", to="invoices.invoice"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="ExportLine",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("vendor_code", models.TextField(blank=True)),
                ("vendor_name", models.TextField()),
                (
                    "iban",
                    models.TextField(
                        blank=True, help_text="From the vendor's record, never from the invoice.", verbose_name="IBAN"
                    ),
                ),
                ("amount", invoices.models.fields.Figure(help_text="What is left to pay; negative for a credit.")),
                (
                    "transfer",
                    models.BooleanField(help_text="False if the vendor collects it, or nothing is left to pay."),
                ),
                ("approved_by", models.TextField()),
                ("note", models.TextField(blank=True)),
                (
                    "batch",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="lines", to="invoices.exportbatch"
                    ),
                ),
                (
                    "invoice",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="export_line", to="invoices.invoice"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Evidence",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("term", "Contract term"),
                            ("precedent", "Precedent"),
                            ("objection", "Rejection or escalation"),
                            ("superseded", "Earlier approval that no longer counts"),
                            ("compliant", "Compliant invoice"),
                            ("duplicate", "Earlier document"),
                            ("memory", "Recalled memory"),
                            ("reflection", "Reading of the history"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "finding",
                    models.CharField(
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
                        ],
                        max_length=20,
                    ),
                ),
                ("date", models.DateField()),
                ("text", models.TextField()),
                (
                    "decision",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="citations",
                        to="invoices.decision",
                    ),
                ),
                (
                    "invoice",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="citations",
                        to="invoices.invoice",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "evidence",
                "ordering": ["id"],
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="decision",
            name="invoice",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="decisions", to="invoices.invoice"
            ),
        ),
        migrations.CreateModel(
            name="OrderLine",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("imported", models.JSONField(default=dict, editable=False)),
                ("line", models.CharField(help_text="The line's number on the order.", max_length=20)),
                ("item", models.CharField(blank=True, max_length=100)),
                ("description", models.CharField(max_length=500)),
                (
                    "quantity",
                    invoices.models.fields.Figure(validators=[django.core.validators.MinValueValidator(Decimal("0"))]),
                ),
                ("unit", models.CharField(blank=True, max_length=40)),
                ("unit_price", invoices.models.fields.Figure()),
                (
                    "price_base",
                    invoices.models.fields.Figure(
                        default=Decimal("1"),
                        help_text="The price is for this many units.",
                        validators=[
                            django.core.validators.MinValueValidator(Decimal("0.000001"), "Give a number above zero.")
                        ],
                    ),
                ),
                (
                    "pack_size",
                    invoices.models.fields.Figure(
                        blank=True,
                        help_text="Pieces in one pack of this item.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(Decimal("0.000001"), "Give a number above zero.")
                        ],
                    ),
                ),
                (
                    "tax_rate",
                    invoices.models.fields.Figure(
                        blank=True,
                        help_text="Percent.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(Decimal("0")),
                            django.core.validators.MaxValueValidator(Decimal("100")),
                        ],
                    ),
                ),
                ("needs_receipt", models.BooleanField(default=False)),
                (
                    "billed_quantity",
                    invoices.models.fields.Figure(
                        default=Decimal("0"),
                        validators=[django.core.validators.MinValueValidator(Decimal("0"))],
                        verbose_name="billed before Backdesk",
                    ),
                ),
                (
                    "order",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="lines", to="invoices.order"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "default_permissions": ("add", "change", "view"),
            },
        ),
        migrations.CreateModel(
            name="Allocation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("quantity", invoices.models.fields.Figure()),
                ("unit_price", invoices.models.fields.Figure(help_text="What one of the order's units was billed at.")),
                (
                    "invoice",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="allocations", to="invoices.invoice"
                    ),
                ),
                (
                    "order_line",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="allocations", to="invoices.orderline"
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="original",
            trigger=pgtrigger.compiler.Trigger(
                name="unchanged",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update rows from % table', TG_TABLE_NAME;",
                    hash="8269213671a88551495aa2519c1c0c6b36340153",
                    operation="UPDATE",
                    pgid="pgtrigger_unchanged_f4e2b",
                    table="invoices_original",
                    when="BEFORE",
                ),
            ),
        ),
        migrations.AddField(
            model_name="receipt",
            name="order_line",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="receipts", to="invoices.orderline"
            ),
        ),
        migrations.AddField(
            model_name="review",
            name="invoice",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="reviews", to="invoices.invoice"
            ),
        ),
        migrations.AddField(
            model_name="invoice",
            name="review",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="invoices.review",
            ),
        ),
        migrations.AddField(
            model_name="evidence",
            name="review",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="evidence", to="invoices.review"
            ),
        ),
        migrations.AddField(
            model_name="decision",
            name="review",
            field=models.ForeignKey(
                blank=True,
                help_text="What they saw.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="decisions",
                to="invoices.review",
            ),
        ),
        migrations.AddField(
            model_name="sample",
            name="checked_by",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="sample",
            name="invoice",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT, related_name="sample", to="invoices.invoice"
            ),
        ),
        migrations.AddField(
            model_name="term",
            name="recorded_by",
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
            model_name="evidence",
            name="term",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="citations",
                to="invoices.term",
            ),
        ),
        migrations.AddIndex(
            model_name="vendor",
            index=django.contrib.postgres.indexes.GinIndex(fields=["match_keys"], name="vendor_by_key"),
        ),
        migrations.AddField(
            model_name="term",
            name="vendor",
            field=models.ForeignKey(
                blank=True,
                help_text="Blank: all vendors.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="contract_terms",
                to="invoices.vendor",
            ),
        ),
        migrations.AddField(
            model_name="order",
            name="vendor",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="orders", to="invoices.vendor"
            ),
        ),
        migrations.AddField(
            model_name="invoice",
            name="vendor",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="invoices",
                to="invoices.vendor",
            ),
        ),
        migrations.AddField(
            model_name="bankchange",
            name="vendor",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="bank_changes", to="invoices.vendor"
            ),
        ),
        migrations.AddField(
            model_name="verdict",
            name="decision",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="verdicts", to="invoices.decision"
            ),
        ),
        migrations.AddField(
            model_name="verdict",
            name="vendor",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="invoices.vendor"
            ),
        ),
        migrations.AddIndex(
            model_name="finding",
            index=models.Index(fields=["kind", "invoice"], name="finding_by_kind"),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="exportline",
            trigger=pgtrigger.compiler.Trigger(
                name="kept_as_exported",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update or delete rows from % table', TG_TABLE_NAME;",
                    hash="3c9bf331ae3bdfb9e2943bad88f0a13895fc5d3a",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_kept_as_exported_5284a",
                    table="invoices_exportline",
                    when="BEFORE",
                ),
            ),
        ),
        migrations.AddConstraint(
            model_name="orderline",
            constraint=models.UniqueConstraint(fields=("order", "line"), name="one_order_line_per_number"),
        ),
        migrations.AddConstraint(
            model_name="orderline",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("billed_quantity__gte", 0), ("pack_size__gt", 0), ("price_base__gt", 0), ("quantity__gte", 0)
                ),
                name="order_line_figures_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="receipt",
            constraint=models.UniqueConstraint(fields=("number", "order_line"), name="one_receipt_per_order_line"),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="review",
            trigger=pgtrigger.compiler.Trigger(
                name="kept_as_it_stood",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update or delete rows from % table', TG_TABLE_NAME;",
                    hash="d879cd5e745afdad9899beccb7321bbdf8b7f9d6",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_kept_as_it_stood_dd02b",
                    table="invoices_review",
                    when="BEFORE",
                ),
            ),
        ),
        migrations.AddConstraint(
            model_name="decision",
            constraint=models.UniqueConstraint(
                condition=models.Q(
                    ("review__isnull", False),
                    ("withdrawn_at__isnull", True),
                    models.Q(("outcome", "escalate"), _negated=True),
                ),
                fields=("invoice",),
                name="one_final_decision",
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="evidence",
            trigger=pgtrigger.compiler.Trigger(
                name="kept_as_it_stood",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update or delete rows from % table', TG_TABLE_NAME;",
                    hash="3975e2d6126d458a1cbc66a68ab24281b8e19ac0",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_kept_as_it_stood_a5ab2",
                    table="invoices_evidence",
                    when="BEFORE",
                ),
            ),
        ),
        migrations.AddConstraint(
            model_name="term",
            constraint=models.UniqueConstraint(
                condition=models.Q(("withdrawn_at__isnull", True)),
                fields=("vendor", "effective_from", "finding", "detail_key"),
                name="one_term_per_start",
                nulls_distinct=False,
            ),
        ),
        migrations.AddConstraint(
            model_name="term",
            constraint=models.CheckConstraint(
                condition=models.Q(("effective_to__gte", models.F("effective_from"))),
                name="term_ends_after_start",
                violation_error_message="The last day is before the first.",
            ),
        ),
        migrations.AddConstraint(
            model_name="term",
            constraint=models.CheckConstraint(
                condition=models.Q(("effect", ""), models.Q(("finding", ""), _negated=True), _connector="OR"),
                name="term_effect_has_finding",
                violation_error_message="Say which finding the term allows or forbids.",
            ),
        ),
        migrations.AddIndex(
            model_name="order",
            index=models.Index(fields=["vendor", "number_key"], name="order_by_number"),
        ),
        migrations.AddIndex(
            model_name="invoice",
            index=models.Index(fields=["vendor", "core_parted"], name="invoice_by_number_parted"),
        ),
        migrations.AddIndex(
            model_name="invoice",
            index=models.Index(fields=["vendor", "core_joined"], name="invoice_by_number_joined"),
        ),
        migrations.AddIndex(
            model_name="invoice",
            index=models.Index(fields=["vendor", "issue_date", "total"], name="invoice_by_vendor_date"),
        ),
        migrations.AddIndex(
            model_name="invoice",
            index=models.Index(fields=["issue_date"], name="invoice_by_date"),
        ),
        migrations.AddIndex(
            model_name="invoice",
            index=models.Index(fields=["status", "due_date"], name="invoice_queue"),
        ),
        migrations.AddIndex(
            model_name="invoice",
            index=models.Index(
                condition=models.Q(("status__in", ("reviewing", "needs_review", "escalated"))),
                fields=["vendor"],
                name="invoice_undecided",
            ),
        ),
        migrations.AddIndex(
            model_name="invoice",
            index=models.Index(
                condition=models.Q(("review_due_at__isnull", False)),
                fields=["review_due_at"],
                name="invoice_review_due",
            ),
        ),
        migrations.AddConstraint(
            model_name="invoice",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("automatic", False),
                    models.Q(
                        ("is_duplicate", False), ("status", "approved"), ("type", "invoice"), ("vendor__isnull", False)
                    ),
                    _connector="OR",
                ),
                name="automatic_only_where_possible",
            ),
        ),
        migrations.AddConstraint(
            model_name="invoice",
            constraint=models.CheckConstraint(
                condition=models.Q(("batch__isnull", True), ("status", "approved"), _connector="OR"),
                name="only_approved_are_exported",
            ),
        ),
        migrations.AddConstraint(
            model_name="invoice",
            constraint=models.UniqueConstraint(
                condition=models.Q(("source", "history")),
                fields=("vendor", "number", "issue_date"),
                name="history_is_imported_once",
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="invoice",
            trigger=pgtrigger.compiler.Trigger(
                name="exported_once",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    condition="WHEN (OLD.batch_id IS NOT NULL AND OLD.batch_id IS DISTINCT FROM NEW.batch_id)",
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update rows from % table', TG_TABLE_NAME;",
                    hash="0b0c5a91cd3c9a4645c2e5d50f78f2d293a373d3",
                    operation="UPDATE",
                    pgid="pgtrigger_exported_once_2f7aa",
                    table="invoices_invoice",
                    when="BEFORE",
                ),
            ),
        ),
        migrations.AddConstraint(
            model_name="bankchange",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "pending")), fields=("vendor",), name="one_pending_bank_change"
            ),
        ),
        migrations.AddConstraint(
            model_name="bankchange",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("decided_by", models.F("requested_by")),
                    ("self_approved", False),
                    ("status", "confirmed"),
                    _negated=True,
                ),
                name="bank_change_has_second_person",
            ),
        ),
        migrations.AddIndex(
            model_name="verdict",
            index=models.Index(
                condition=models.Q(("once", False), ("outcome", "approve"), ("standing", True)),
                fields=["vendor", "kind", "detail_key", "-invoice_date", "-id"],
                name="precedent_by_date",
            ),
        ),
        migrations.AddIndex(
            model_name="verdict",
            index=models.Index(
                condition=models.Q(("once", False), ("outcome", "approve"), ("standing", True)),
                fields=["vendor", "kind", "detail_key", "-amount"],
                name="precedent_by_amount",
            ),
        ),
        migrations.AddIndex(
            model_name="verdict",
            index=models.Index(
                condition=models.Q(("outcome__in", ["reject", "escalate"]), ("standing", True)),
                fields=["vendor", "kind", "-invoice_date"],
                name="objection_by_date",
            ),
        ),
        migrations.AddIndex(
            model_name="verdict",
            index=models.Index(
                condition=models.Q(("outcome__in", ["reject", "escalate"]), ("standing", True)),
                fields=["vendor", "kind", "-given_at"],
                name="objection_by_time",
            ),
        ),
    ]
