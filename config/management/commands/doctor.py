from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from config.status.doctor import examine
from config.status.parts import Health


class Command(BaseCommand):
    help = "Try each service that is set up, and say what to fix. Exits with 1 if one is down."

    def handle(self, **options: Any) -> None:
        styles = {Health.OK: self.style.SUCCESS, Health.DEGRADED: self.style.WARNING, Health.DOWN: self.style.ERROR}
        down = []
        for part in examine(timezone.now()):
            self.stdout.write(f"{styles[part.health](f'{part.health:<9}')}{part.name:<9}{part.using}. {part.detail}")
            if part.fix:
                self.stdout.write(f"{'':<9}{'to fix':<9}{part.fix}")
            self.stdout.flush()
            down += [part.name] * (part.health is Health.DOWN)
        if down:
            raise CommandError(f"Down: {', '.join(down)}.")
