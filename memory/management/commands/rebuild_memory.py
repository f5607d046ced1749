from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from memory.hindsight import mirror, service
from memory.models import STANDING, Memory


class Command(BaseCommand):
    help = "Empty Hindsight's bank and fill it again from PostgreSQL."

    def handle(self, **options: Any) -> None:
        if not service.address():
            raise CommandError("HINDSIGHT_URL is not set. The built-in memory has no copy that could need rebuilding.")
        try:
            with tqdm(total=Memory.objects.filter(STANDING).count(), unit=" memories", disable=None) as bar:
                mirror.rebuild(bar.update)
        except service.HindsightUnavailable as failure:
            message = f"Hindsight failed: {failure}. Nothing is lost, and the worker carries on once it answers."
            raise CommandError(message) from failure
        self.stdout.write(f"The bank {mirror.state()} holds {Memory.objects.filter(STANDING).count():,} memories.")
