from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from config.backup.saving import save_backup


class Command(BaseCommand):
    help = "Write everything stored, original files included, to one file. Backdesk can keep running meanwhile."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            manifest = save_backup(file, now=timezone.now())
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}") from error
        self.stdout.write(f"Saved {manifest.rows:,} rows to {file}. It holds guests' and vendors' data: keep it safe.")
