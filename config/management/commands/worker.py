from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from config.worker import Worker


class Command(BaseCommand):
    help = "Run the worker alone: all three queues, with a heartbeat. It exits with an error if one wedges."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--beat-file", type=Path, help="A file to touch at each heartbeat, for a liveness probe.")

    def handle(self, *, beat_file: Path | None, **options: Any) -> None:
        if not Worker(beat_file=beat_file).run():
            raise CommandError("A queue stopped working.")
