import django.db.models.functions.text
from django.contrib.postgres.operations import UnaccentExtension
from django.db import migrations, models

MARK_NAMESAKES = """
    UPDATE core_user later SET is_namesake = true
    WHERE EXISTS (
        SELECT FROM core_user earlier WHERE earlier.id < later.id AND upper(earlier.username) = upper(later.username)
    )
"""


class Migration(migrations.Migration):
    dependencies = [("core", "0003_owners_of_earlier_webhooks")]

    operations = [
        UnaccentExtension(),
        migrations.AddField(
            model_name="profile",
            name="hides_checklist",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
        migrations.AddField(
            model_name="user",
            name="is_namesake",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
        migrations.AddField(
            model_name="user",
            name="times_removed",
            field=models.PositiveIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AlterField(
            model_name="user",
            name="is_active",
            field=models.BooleanField(
                default=True,
                help_text="Switch this off when someone leaves. It signs them out and revokes their tokens, for good.",
                verbose_name="active",
            ),
        ),
        migrations.RunSQL(MARK_NAMESAKES, migrations.RunSQL.noop),
        migrations.AddConstraint(
            model_name="user",
            constraint=models.UniqueConstraint(
                django.db.models.functions.text.Upper("username"),
                condition=models.Q(("is_namesake", False)),
                name="one_per_username",
            ),
        ),
    ]
