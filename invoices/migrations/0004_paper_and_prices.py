from decimal import Decimal

import django.contrib.postgres.fields
import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import invoices.models.fields


class Migration(migrations.Migration):
    dependencies = [
        ("invoices", "0003_who_stands_behind"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Adoption",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("adopted_at", models.DateTimeField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="BilledPrice",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("item", models.TextField(blank=True)),
                ("description", models.TextField(blank=True)),
                ("name_key", models.TextField(blank=True)),
                ("unit", models.TextField(blank=True)),
                ("quantity", invoices.models.fields.Figure(blank=True, help_text="None for a lump sum.", null=True)),
                (
                    "unit_price",
                    invoices.models.fields.Figure(
                        help_text="After discounts. The highest, where several lines bill the item."
                    ),
                ),
                (
                    "play",
                    invoices.models.fields.Figure(
                        default=0, help_text="How much higher the price may be, where it comes from rounded amounts."
                    ),
                ),
                ("tax_rate", invoices.models.fields.Figure(blank=True, null=True)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Companion",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "sheets",
                    models.JSONField(
                        default=list, help_text="The invoice's own Sheets, with no words. Empty: all there are."
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Layout",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("lessons", models.JSONField(default=dict, help_text="The reader's Lessons.")),
                (
                    "read_as",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(),
                        default=list,
                        help_text="Names that the reader took for the seller's.",
                        size=None,
                    ),
                ),
                (
                    "clean_run",
                    models.PositiveIntegerField(default=0, help_text="Text PDFs in a row that needed no correction."),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Mail",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("fingerprint", models.CharField(max_length=64, unique=True)),
                ("sender", models.TextField(blank=True)),
                ("sender_name", models.TextField(blank=True)),
                ("subject", models.TextField(blank=True)),
                ("text", models.TextField(blank=True)),
                ("sent_at", models.DateTimeField(blank=True, null=True)),
                ("arrived_at", models.DateTimeField(help_text="When the mail server got it, or a person added it.")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("reading", "Being read"),
                            ("taken", "Taken"),
                            ("partly_taken", "Partly taken"),
                            ("nothing", "Gave nothing"),
                            ("old", "Held as old"),
                            ("too_large", "Too large"),
                            ("not_fetched", "Not fetched"),
                        ],
                        db_index=True,
                        max_length=12,
                    ),
                ),
                ("reason", models.TextField(blank=True, help_text="What went wrong with the message as a whole.")),
                (
                    "steps",
                    models.JSONField(
                        default=dict, editable=False, help_text="What has been stored, for core.stepwise."
                    ),
                ),
                ("dismissed_at", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "verbose_name_plural": "mail",
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="MailAttachment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("place", models.PositiveIntegerField()),
                ("name", models.TextField()),
                ("refusal", models.TextField(blank=True)),
            ],
            options={
                "ordering": ["place"],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Mailbox",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.TextField(help_text="The folder, user and host.", unique=True)),
                ("start_date", models.DateField(help_text="Mail that arrived before this day is left alone.")),
                ("validity", models.BigIntegerField(help_text="The folder's UIDVALIDITY.", null=True)),
                (
                    "first_new_uid",
                    models.BigIntegerField(
                        default=1, help_text="Lower UIDs were there when the folder was first seen."
                    ),
                ),
                ("checked_at", models.DateTimeField(help_text="The last check, whether or not it worked.", null=True)),
                ("check_is_requested", models.BooleanField(default=False)),
                ("failure", models.TextField(blank=True, help_text="Why the last check failed.")),
                ("to_fetch", models.PositiveIntegerField(default=0, help_text="Messages left for the next checks.")),
                (
                    "left_alone",
                    models.PositiveIntegerField(default=0, help_text="Messages in the folder from before the start."),
                ),
            ],
            options={
                "verbose_name_plural": "mailboxes",
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="MailSighting",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", models.BigIntegerField()),
                ("tries", models.PositiveIntegerField(default=0)),
                ("is_settled", models.BooleanField(default=False)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Pages",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("proposal", models.JSONField(help_text="The reader's Proposal, with its sheets, doubts and places.")),
                (
                    "ocr",
                    models.CharField(
                        blank=True,
                        choices=[("due", "Being read"), ("failed", "Could not be read")],
                        help_text="Blank: there is nothing left to read.",
                        max_length=6,
                    ),
                ),
                ("kind_is_given", models.BooleanField(default=False, help_text="A person has said what it is.")),
                (
                    "corrected",
                    models.BooleanField(
                        help_text="Whether a person changed the reading. Null: none has looked.", null=True
                    ),
                ),
                (
                    "lesson_due",
                    models.BooleanField(default=False, help_text="The worker has yet to learn from a person's word."),
                ),
            ],
            options={
                "verbose_name_plural": "pages",
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Paper",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("statement", "Statement"),
                            ("delivery_note", "Delivery note"),
                            ("reminder", "Reminder"),
                            ("quote", "Quote or pro forma"),
                            ("contract", "Contract or price list"),
                        ],
                        max_length=20,
                    ),
                ),
                ("vendor_name", models.TextField(blank=True, help_text="As the paper gives it.")),
                ("paper_date", models.DateField(blank=True, null=True, verbose_name="date")),
                ("received_at", models.DateTimeField()),
                (
                    "page_numbers",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.PositiveSmallIntegerField(),
                        default=list,
                        help_text="Its pages of the file.",
                        size=None,
                    ),
                ),
                ("kind_in_doubt", models.BooleanField(default=False, help_text="Until a person has said what it is.")),
                (
                    "is_filed",
                    models.BooleanField(default=True, help_text="False once a person has said that it is a bill."),
                ),
            ],
            options={
                "default_permissions": ("change", "view"),
            },
        ),
        migrations.CreateModel(
            name="Price",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("imported", models.JSONField(default=dict, editable=False)),
                (
                    "item",
                    models.CharField(blank=True, help_text="The code that the vendor's bills give it.", max_length=100),
                ),
                ("description", models.CharField(help_text="As the vendor's bills word it.", max_length=500)),
                ("unit", models.CharField(blank=True, max_length=40)),
                (
                    "unit_price",
                    invoices.models.fields.Figure(
                        help_text="Before tax, after any discount.",
                        validators=[django.core.validators.MinValueValidator(Decimal("0"))],
                    ),
                ),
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
                ("effective_from", models.DateField()),
                (
                    "effective_to",
                    models.DateField(blank=True, help_text="The last day. Blank: until a newer price.", null=True),
                ),
                (
                    "source",
                    models.CharField(
                        blank=True, help_text="The contract or list, as reviews should name it.", max_length=255
                    ),
                ),
                (
                    "subject",
                    models.CharField(editable=False, help_text="A digest of the item and its unit.", max_length=64),
                ),
                ("recorded_at", models.DateTimeField(editable=False)),
                ("withdrawn_at", models.DateTimeField(blank=True, editable=False, null=True)),
            ],
            options={
                "default_permissions": ("add", "change", "view"),
            },
        ),
        migrations.CreateModel(
            name="Trust",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("given_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                ("end_reason", models.TextField(blank=True)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.RemoveConstraint(
            model_name="bankchange",
            name="one_pending_bank_change",
        ),
        migrations.AddField(
            model_name="bankchange",
            name="adds",
            field=models.BooleanField(
                default=False, help_text="A further account, beside the one that is paid by default."
            ),
        ),
        migrations.AddField(
            model_name="invoice",
            name="first_page",
            field=models.PositiveSmallIntegerField(
                db_default=1, default=1, help_text="One file may hold several bills."
            ),
        ),
        migrations.AddField(
            model_name="vendor",
            name="needs_order",
            field=models.BooleanField(
                default=True,
                help_text="Off: bills that keep to price lists and to what people approved can pass by themselves.",
            ),
        ),
        migrations.AddField(
            model_name="vendor",
            name="other_ibans",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.CharField(max_length=64),
                blank=True,
                default=list,
                help_text="Paid when a bill names one. Each needs a second person, and is listed here once it is confirmed.",
                size=None,
                verbose_name="further accounts",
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
                    ("unusual", "Unusually large"),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="evidence",
            name="kind",
            field=models.CharField(
                choices=[
                    ("term", "Contract term"),
                    ("price_list", "Price list"),
                    ("precedent", "Precedent"),
                    ("objection", "Rejection or escalation"),
                    ("superseded", "Earlier approval that no longer counts"),
                    ("compliant", "Compliant invoice"),
                    ("duplicate", "Earlier document"),
                    ("trust", "Trusted PDF"),
                    ("memory", "Recalled memory"),
                    ("reflection", "Reading of the history"),
                ],
                max_length=12,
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
                    ("unusual", "Unusually large"),
                ],
                max_length=20,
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
                    ("unusual", "Unusually large"),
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
                    ("unusual", "Unusually large"),
                ],
                max_length=20,
            ),
        ),
        migrations.AddConstraint(
            model_name="bankchange",
            constraint=models.UniqueConstraint(
                condition=models.Q(("adds", False), ("status", "pending")),
                fields=("vendor",),
                name="one_pending_bank_change",
            ),
        ),
        migrations.AddConstraint(
            model_name="bankchange",
            constraint=models.UniqueConstraint(
                condition=models.Q(("adds", True), ("status", "pending")),
                fields=("vendor", "new_iban"),
                name="one_pending_further_account",
            ),
        ),
        migrations.AddField(
            model_name="adoption",
            name="adopted_by",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="adoption",
            name="terms",
            field=models.ManyToManyField(blank=True, related_name="+", to="invoices.term"),
        ),
        migrations.AddField(
            model_name="billedprice",
            name="invoice",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="billed_prices", to="invoices.invoice"
            ),
        ),
        migrations.AddField(
            model_name="companion",
            name="invoice",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT, related_name="companion", to="invoices.invoice"
            ),
        ),
        migrations.AddField(
            model_name="companion",
            name="original",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="companions", to="invoices.original"
            ),
        ),
        migrations.AddField(
            model_name="layout",
            name="vendor",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="layout", to="invoices.vendor"
            ),
        ),
        migrations.AddField(
            model_name="mail",
            name="added_by",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="mail",
            name="dismissed_by",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="mail",
            name="original",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="invoices.original",
            ),
        ),
        migrations.AddField(
            model_name="mailattachment",
            name="mail",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="attachments", to="invoices.mail"
            ),
        ),
        migrations.AddField(
            model_name="mailattachment",
            name="original",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="invoices.original",
            ),
        ),
        migrations.AddField(
            model_name="mailsighting",
            name="mail",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="sightings",
                to="invoices.mail",
            ),
        ),
        migrations.AddField(
            model_name="mailsighting",
            name="mailbox",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="sightings", to="invoices.mailbox"
            ),
        ),
        migrations.AddField(
            model_name="pages",
            name="invoice",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="pages",
                to="invoices.invoice",
            ),
        ),
        migrations.AddField(
            model_name="paper",
            name="entered_by",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="paper",
            name="original",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="papers", to="invoices.original"
            ),
        ),
        migrations.AddField(
            model_name="paper",
            name="vendor",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="papers",
                to="invoices.vendor",
            ),
        ),
        migrations.AddField(
            model_name="pages",
            name="paper",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="pages",
                to="invoices.paper",
            ),
        ),
        migrations.AddField(
            model_name="adoption",
            name="paper",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT, related_name="adoption", to="invoices.paper"
            ),
        ),
        migrations.AddField(
            model_name="price",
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
            model_name="price",
            name="vendor",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="prices", to="invoices.vendor"
            ),
        ),
        migrations.AddField(
            model_name="adoption",
            name="prices",
            field=models.ManyToManyField(blank=True, related_name="+", to="invoices.price"),
        ),
        migrations.AddField(
            model_name="trust",
            name="given_by",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="trust",
            name="vendor",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="trusts", to="invoices.vendor"
            ),
        ),
        migrations.AddField(
            model_name="pages",
            name="trust",
            field=models.ForeignKey(
                blank=True,
                help_text="Taken as confirmed under it.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="pages",
                to="invoices.trust",
            ),
        ),
        migrations.AddConstraint(
            model_name="mailattachment",
            constraint=models.UniqueConstraint(fields=("mail", "place"), name="one_attachment_a_place"),
        ),
        migrations.AddConstraint(
            model_name="mailsighting",
            constraint=models.UniqueConstraint(fields=("mailbox", "uid"), name="one_sighting_a_uid"),
        ),
        migrations.AddConstraint(
            model_name="price",
            constraint=models.UniqueConstraint(
                condition=models.Q(("withdrawn_at__isnull", True)),
                fields=("vendor", "subject", "effective_from"),
                name="one_price_per_start",
            ),
        ),
        migrations.AddConstraint(
            model_name="price",
            constraint=models.CheckConstraint(
                condition=models.Q(("effective_to__gte", models.F("effective_from"))),
                name="price_ends_after_start",
                violation_error_message="The last day is before the first.",
            ),
        ),
        migrations.AddConstraint(
            model_name="price",
            constraint=models.CheckConstraint(
                condition=models.Q(("price_base__gt", 0), ("unit_price__gte", 0)),
                name="price_figures_in_range",
                violation_error_message="A price cannot be negative, and is for more than no units.",
            ),
        ),
        migrations.AddConstraint(
            model_name="trust",
            constraint=models.UniqueConstraint(
                condition=models.Q(("ended_at__isnull", True)), fields=("vendor",), name="one_standing_trust"
            ),
        ),
        migrations.AddConstraint(
            model_name="pages",
            constraint=models.CheckConstraint(
                condition=models.Q(("invoice__isnull", False), ("paper__isnull", False), _connector="OR"),
                name="pages_are_of_one",
            ),
        ),
    ]
