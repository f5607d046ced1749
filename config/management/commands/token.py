from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import transaction
from django.utils import timezone

from core.errors import Refusal
from core.models import Role, User
from core.people import issue_token, save_colleague


class Command(BaseCommand):
    help = "Print a new API token for a member of staff, who is created or given the role if need be."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="The username.")
        parser.add_argument(
            "--role", dest="roles", action="append", required=True, choices=Role.values, help="May be repeated."
        )
        parser.add_argument("--label", default="Command line", help="What the token is for; the console shows it.")

    def handle(self, *, name: str, roles: list[str], label: str, **options: Any) -> None:
        now = timezone.now()
        try:
            with transaction.atomic():
                user = User.objects.filter(username=name).first()
                held = user.roles if user else []
                wanted = list(dict.fromkeys([*held, *roles]))
                if user is None or wanted != held:
                    user_id = user.id if user else None
                    user = save_colleague(user_id=user_id, username=name, roles=wanted, actor=None, now=now)
                _, token = issue_token(user=user, label=label, actor=None, now=now)
        except Refusal as refusal:
            raise CommandError(refusal.message) from refusal
        self.stdout.write(f"A token for {name} ({', '.join(user.roles)}). It is not shown again:")
        self.stdout.write(token)
