"""Whether this database is worth a backup. A mistyped BACKDESK_HOME or DATABASE_URL opens a new, empty one."""

from pathlib import Path

from config.backup.restoring import read_manifest
from core.errors import Refusal
from core.models import AuditEntry, User
from core.profile import profile

SETTING_UP = ("colleague.added", "token.issued")  # all that a first start and `token` do
ADVICE = "Check BACKDESK_HOME, DATABASE_URL and --demo."


def has_records() -> bool:
    return AuditEntry.objects.exclude(action__in=SETTING_UP).exists()


def check_worth_saving(path: Path) -> None:
    is_used = has_records()
    if not is_used and not User.objects.exclude(username="admin", last_login=None).exists():
        raise Refusal(f"This database has never been used, so nothing was written to {path}. {ADVICE}")
    try:
        earlier = read_manifest(path)
    except Refusal:
        return  # there is no backup to lose
    if profile().is_demo and not earlier.is_demo:
        raise Refusal(f"{path} holds a real hotel, and the demo does not replace it. Choose another file.")
    entries = sum(table.rows for table in earlier.tables if table.name == AuditEntry._meta.db_table)
    if not is_used and entries > AuditEntry.objects.count():
        raise Refusal(f"This database holds only colleagues and tokens, and {path} holds more, so it is kept. {ADVICE}")
