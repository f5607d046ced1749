import django.contrib.postgres.fields
import django.contrib.postgres.indexes
from django.db import migrations, models

import memory.models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Memory",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "source",
                    models.CharField(help_text="The row it came from, such as term:7.", max_length=200, unique=True),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("term", "Contract term or policy"), ("decision", "Decision")], max_length=10
                    ),
                ),
                ("text", models.TextField()),
                ("tags", django.contrib.postgres.fields.ArrayField(base_field=models.TextField(), size=None)),
                ("true_date", models.DateField(verbose_name="true from")),
                (
                    "until_date",
                    models.DateField(blank=True, help_text="A term's last day.", null=True, verbose_name="true until"),
                ),
                ("recorded_at", models.DateTimeField()),
                ("withdrawn_at", models.DateTimeField(blank=True, null=True)),
                (
                    "mirrored",
                    models.BooleanField(default=False, editable=False, help_text="Hindsight has it as it is now."),
                ),
                ("scope", models.TextField(editable=False)),
                (
                    "words",
                    django.contrib.postgres.fields.ArrayField(base_field=models.TextField(), editable=False, size=None),
                ),
            ],
            options={
                "verbose_name_plural": "memories",
                "default_permissions": ("view",),
                "indexes": [
                    models.Index(
                        condition=models.Q(("withdrawn_at__isnull", True)),
                        fields=["scope", "kind", "-true_date", "-id"],
                        name="memory_by_scope",
                    ),
                    models.Index(
                        condition=models.Q(("withdrawn_at__isnull", True)),
                        fields=["kind", "-true_date", "-id"],
                        name="memory_by_kind",
                    ),
                    models.Index(fields=["-true_date", "-id"], name="memory_by_date"),
                    models.Index(
                        condition=models.Q(("mirrored", False)), fields=["-kind", "id"], name="memory_to_mirror"
                    ),
                    django.contrib.postgres.indexes.GinIndex(fields=["tags"], name="memory_by_tag"),
                    django.contrib.postgres.indexes.GinIndex(fields=["words"], name="memory_by_word"),
                ],
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("text", ""), _negated=True), name="memory_has_text"),
                    models.CheckConstraint(
                        condition=models.Q(("until_date__gte", models.F("true_date"))), name="memory_ends_after_start"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Mirror",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("bank", models.CharField(default=memory.models.new_bank_name, max_length=40)),
                (
                    "server",
                    models.CharField(
                        blank=True, help_text="A digest of the address at which it was made.", max_length=64
                    ),
                ),
                ("failed_at", models.DateTimeField(blank=True, help_text="Set if the latest call failed.", null=True)),
                ("failure", models.TextField(blank=True)),
            ],
            options={
                "default_permissions": ("change",),
                "constraints": [models.CheckConstraint(condition=models.Q(("id", 1)), name="one_mirror")],
            },
        ),
    ]
