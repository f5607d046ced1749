import django.contrib.postgres.fields
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Conversation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("agent", models.CharField(max_length=20)),
                ("language", models.CharField(default="en", max_length=10)),
                ("last_seq", models.PositiveIntegerField(default=0)),
                (
                    "notes",
                    models.JSONField(blank=True, default=dict, help_text="What the last reply left for the next turn."),
                ),
                (
                    "mentioned",
                    models.JSONField(
                        blank=True, default=list, help_text="The latest entities spoken of, latest first."
                    ),
                ),
                (
                    "waiting_since",
                    models.DateTimeField(blank=True, help_text="Since when a person's answer is owed.", null=True),
                ),
                ("started_at", models.DateTimeField()),
                ("last_message_at", models.DateTimeField(blank=True, null=True)),
                (
                    "taken_over_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="conversations",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": ("view", "change"),
            },
        ),
        migrations.CreateModel(
            name="Message",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("seq", models.PositiveIntegerField()),
                (
                    "role",
                    models.CharField(
                        choices=[("guest", "Guest"), ("agent", "Agent"), ("staff", "Staff"), ("notice", "Notice")],
                        max_length=10,
                    ),
                ),
                ("client_id", models.CharField(blank=True, max_length=100)),
                ("text", models.TextField()),
                ("language", models.CharField(max_length=10)),
                ("receipts", models.JSONField(blank=True, default=list)),
                ("about", models.JSONField(blank=True, default=list)),
                ("asks", models.BooleanField(default=False)),
                ("choices", models.JSONField(blank=True, default=list)),
                ("tables", models.JSONField(blank=True, default=list)),
                ("links", models.JSONField(blank=True, default=list)),
                ("sent_at", models.DateTimeField()),
                (
                    "author",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "conversation",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="messages",
                        to="conversations.conversation",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RegistryEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("type", models.CharField(max_length=20)),
                ("key", models.TextField()),
                ("label", models.TextField(blank=True)),
                ("url", models.TextField(blank=True)),
                ("attributes", models.JSONField(default=dict)),
                (
                    "aliases",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), default=list, help_text="What it was called here.", size=None
                    ),
                ),
                ("position", models.PositiveIntegerField(help_text="In order of first mention.")),
                ("first_seq", models.PositiveIntegerField()),
                ("last_seq", models.PositiveIntegerField()),
                ("mentions", models.PositiveIntegerField()),
                ("heat", models.FloatField(help_text="As it was at the last mention.")),
                ("set_seq", models.PositiveIntegerField(help_text="When it was last one of several.")),
                ("set_place", models.PositiveIntegerField()),
                (
                    "conversation",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="conversations.conversation",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Turn",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("client_id", models.CharField(max_length=100)),
                (
                    "leased_until",
                    models.DateTimeField(blank=True, help_text="Empty once the turn has finished.", null=True),
                ),
                (
                    "conversation",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="turns",
                        to="conversations.conversation",
                    ),
                ),
                (
                    "message",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="turn", to="conversations.message"
                    ),
                ),
                (
                    "reply",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answers",
                        to="conversations.message",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField()),
                ("planner", models.CharField(max_length=100)),
                ("thought", models.TextField(blank=True)),
                ("tool", models.CharField(blank=True, max_length=100)),
                ("arguments", models.JSONField(blank=True, default=dict)),
                ("observation", models.JSONField(blank=True, default=dict)),
                ("plan", models.JSONField(blank=True, null=True)),
                ("error", models.TextField(blank=True)),
                ("milliseconds", models.PositiveIntegerField(default=0)),
                (
                    "turn",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="steps",
                        to="conversations.turn",
                    ),
                ),
            ],
            options={
                "ordering": ["turn_id", "number"],
            },
        ),
        migrations.CreateModel(
            name="Receipt",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("tool", models.CharField(blank=True, max_length=100)),
                ("kind", models.CharField(max_length=40)),
                ("status", models.CharField(max_length=40)),
                ("target", models.CharField(blank=True, max_length=60)),
                ("facts", models.JSONField(blank=True, default=dict)),
                ("issued_at", models.DateTimeField()),
                (
                    "conversation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="receipts",
                        to="conversations.conversation",
                    ),
                ),
                (
                    "turn",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="receipts",
                        to="conversations.turn",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="UserMemory",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.TextField()),
                (
                    "entities",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), default=list, help_text="Tags such as vendor:MER.", size=None
                    ),
                ),
                ("vector", models.BinaryField(null=True)),
                ("vector_model", models.TextField(blank=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[("nickname", "Nickname"), ("preference", "Preference"), ("fact", "Fact")],
                        max_length=12,
                    ),
                ),
                (
                    "subject",
                    models.CharField(
                        help_text="A newer statement on the same subject supersedes this one.", max_length=200
                    ),
                ),
                ("value", models.TextField(blank=True, help_text="What a nickname stands for, or a setting's value.")),
                ("stated_at", models.DateTimeField()),
                ("superseded_at", models.DateTimeField(blank=True, null=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Fragment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.TextField()),
                (
                    "entities",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), default=list, help_text="Tags such as vendor:MER.", size=None
                    ),
                ),
                ("vector", models.BinaryField(null=True)),
                ("vector_model", models.TextField(blank=True)),
                ("seq", models.PositiveIntegerField()),
                ("answer", models.TextField(blank=True)),
                (
                    "setting",
                    models.TextField(help_text="When it was said and whom it is about, which the words may leave out."),
                ),
                (
                    "conversation",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="conversations.conversation",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [models.UniqueConstraint(fields=("conversation", "seq"), name="one_fragment_per_turn")],
            },
        ),
        migrations.AddConstraint(
            model_name="message",
            constraint=models.UniqueConstraint(fields=("conversation", "seq"), name="one_message_per_seq"),
        ),
        migrations.AddConstraint(
            model_name="registryentry",
            constraint=models.UniqueConstraint(fields=("conversation", "type", "key"), name="one_entry_per_entity"),
        ),
        migrations.AddConstraint(
            model_name="turn",
            constraint=models.UniqueConstraint(fields=("conversation", "client_id"), name="one_turn_per_client_id"),
        ),
        migrations.AddConstraint(
            model_name="turn",
            constraint=models.UniqueConstraint(
                condition=models.Q(("leased_until__isnull", False)), fields=("conversation",), name="one_running_turn"
            ),
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=models.UniqueConstraint(fields=("turn", "number"), name="one_step_per_number"),
        ),
        migrations.AddConstraint(
            model_name="usermemory",
            constraint=models.UniqueConstraint(
                condition=models.Q(("superseded_at", None)),
                fields=("user", "kind", "subject"),
                name="one_current_user_memory",
            ),
        ),
    ]
