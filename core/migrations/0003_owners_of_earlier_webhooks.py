from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def name_owners(apps: Any, _: Any) -> None:
    """The audit trail knows who added each one."""
    added = apps.get_model("core", "AuditEntry").objects.filter(action="webhook.added", target_id=OuterRef("id"))
    apps.get_model("core", "Webhook").objects.update(owner=Subquery(added.values("actor")[:1]))


class Migration(migrations.Migration):
    dependencies = [("core", "0002_lanes_and_webhook_owners")]
    operations = [migrations.RunPython(name_owners, migrations.RunPython.noop)]
