import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="delivery",
            name="is_alarm",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="modelcall",
            name="error",
            field=models.CharField(blank=True, help_text="What the service said, if it refused.", max_length=500),
        ),
        migrations.AddField(
            model_name="webhook",
            name="deleted_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="webhook",
            name="hangs",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="webhook",
            name="owner",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="webhook",
            name="paused_until",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AlterField(
            model_name="modelsettings",
            name="daily_tokens",
            field=models.PositiveIntegerField(
                default=200000,
                help_text="Once it is spent, the built-in planner and rules work until midnight. 0 switches the model off.",
                verbose_name="daily token budget",
            ),
        ),
        migrations.CreateModel(
            name="GivenUpWork",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.CharField(max_length=200, verbose_name="work")),
                ("reason", models.TextField()),
                ("given_up_at", models.DateTimeField(verbose_name="given up")),
                ("function", models.CharField(blank=True, max_length=200)),
                ("ids", models.JSONField(default=list)),
            ],
            options={
                "verbose_name": "given-up work",
                "verbose_name_plural": "given-up work",
                "default_permissions": ["view", "change"],
                "constraints": [models.UniqueConstraint(fields=("function", "ids"), name="given_up_once")],
            },
        ),
    ]
