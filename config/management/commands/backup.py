from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from config.backup.checks import check_worth_saving
from config.backup.saving import save_backup
from core.errors import Refusal


class Command(BaseCommand):
    help = "Write everything stored, original files included, to one file. Backdesk can keep running meanwhile."
    requires_system_checks = ()
    needs_demo = False  # or a new demo would replace the backup of a used one

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            check_worth_saving(file)
            manifest = save_backup(file, now=timezone.now())
        except Refusal as refusal:
            raise CommandError(refusal.message) from refusal
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}") from error
        self.stdout.write(f"Saved {manifest.rows:,} rows to {file}. It holds guests' and vendors' data: keep it safe.")
