from typing import Any

from django.db import migrations

from core.words import plain_words


def index_again(apps: Any, _schema_editor: Any) -> None:
    memories = apps.get_model("memory", "Memory").objects
    rows = list(memories.filter(text__regex=r"[^\x01-\x7f]").only("text"))
    for row in rows:
        row.words = plain_words(row.text)
    memories.bulk_update(rows, ["words"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("memory", "0001_initial")]
    operations = [migrations.RunPython(index_again, migrations.RunPython.noop)]
