from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from config.backup.checks import has_records
from config.backup.restoring import others_are_connected, read_manifest, restore_backup
from config.backup.saving import save_backup
from config.database import Database
from core.errors import Refusal
from core.profile import profile


class Command(BaseCommand):
    help = "Bring back everything in a backup. Stop Backdesk first."
    requires_system_checks = ()
    needs_demo = False
    database: Database | None = None  # the command line sets it

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="Replace existing records, after saving them in the state folder."
        )

    def handle(self, *, file: Path, replace: bool, **options: Any) -> None:
        now = timezone.now()
        try:
            self._check(file, replace)
            if replace:
                kept = settings.STATE_DIR / f"before-restore-{now:%Y%m%d-%H%M%S}.zip"
                kept.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                save_backup(kept, now=now)
                self.stdout.write(f"The present records are saved in {kept}.")
            manifest = restore_backup(file, now=now)
        except (Refusal, OSError) as error:
            raise CommandError(str(error)) from error
        self.stdout.write(f"Restored {manifest.rows:,} rows, as they were on {manifest.made_at:%Y-%m-%d at %H:%M} UTC.")

    def _check(self, file: Path, replace: bool) -> None:
        is_demo = read_manifest(file).is_demo
        if is_demo != (profile().is_demo or bool(self.database and self.database.demo)):
            raise Refusal("This is the demo's backup. Add --demo." if is_demo else "Keep real records out of the demo.")
        if others_are_connected():
            raise Refusal("Something else is using the database. Stop Backdesk, on every host, and try again.")
        if not replace and has_records():
            raise Refusal("This database has records of its own. Add --replace to set them aside and restore.")
