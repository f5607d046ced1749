import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from hotel.models import Stay
from hotel.services.privacy import erase_guest, export_guest


class Command(BaseCommand):
    help = "Export a guest's data as JSON, or erase it."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("action", choices=["export", "erase"])
        parser.add_argument(
            "guests", nargs="+", metavar="GUEST", help="a reference, or an e-mail address for all its stays"
        )
        parser.add_argument("--yes", action="store_true", help="erase; without it, only list what would be erased")

    @transaction.atomic
    def handle(self, *args: Any, action: str, guests: list[str], yes: bool, **options: Any) -> None:
        stays = list(dict.fromkeys(stay for guest in guests for stay in _stays_of(guest)))
        now, references = timezone.now(), ", ".join(map(str, stays))
        if action == "export":
            held = [export_guest(stay_id=stay.pk, actor=None, now=now) for stay in stays]
            self.stdout.write(json.dumps(held, indent=2, ensure_ascii=False))
        elif yes:
            for stay in stays:
                erase_guest(stay_id=stay.pk, actor=None, now=now)
            self.stdout.write(f"Erased the guest's data from {references}.")
        else:
            raise CommandError(f"This would erase the guest's data from {references}, for good. Add --yes to do it.")


def _stays_of(guest: str) -> list[Stay]:
    # An empty argument must not match every stay that has no address.
    matching = Q(reference=guest) | Q(email__iexact=guest) if "@" in guest else Q(reference=guest)
    stays = list(Stay.objects.filter(matching).order_by("id"))
    if not stays:
        raise CommandError(f"No reservation has the reference or address {guest!r}.")
    return stays
