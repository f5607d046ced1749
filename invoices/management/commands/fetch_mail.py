from datetime import date
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db.models import Max
from django.utils import timezone

from core.errors import Refusal
from invoices.mailbox import polling
from invoices.mailbox.models import Mail, MailStatus
from invoices.mailbox.selectors import results_of, why_not_taken
from invoices.mailbox.services import set_start
from invoices.mailbox.taking import take_mail


class Command(BaseCommand):
    help = "Check the suppliers' mailbox (MAILBOX_URL), take its new mail, and print what became of each message."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--since", type=date.fromisoformat, metavar="YYYY-MM-DD", help="move the start, to take older mail too"
        )

    def handle(self, *_: Any, since: date | None, **options: Any) -> None:
        try:
            if since:
                set_start(start_date=since, actor=None, now=timezone.now())
            self._fetch()
        except Refusal as refusal:
            raise CommandError(refusal.message) from refusal

    def _fetch(self) -> None:
        last_known = Mail.objects.aggregate(last=Max("id", default=0))["last"]
        while (done := polling.check(now=timezone.now())) and done.fetched and done.to_fetch and not done.failure:
            pass
        if done is None:
            raise CommandError("Another check of the mailbox is under way. Try again in a moment.")
        # No worker may be running, so the command does the worker's part.
        new = Mail.objects.filter(id__gt=last_known) | Mail.objects.filter(status=MailStatus.READING)
        ids = list(new.order_by("id").values_list("id", flat=True))
        for mail_id in ids:
            self.stdout.write(_told(take_mail(mail_id=mail_id, now=timezone.now())))
        if done.failure:
            raise CommandError(done.failure)
        left = f" Left for the next check: {done.to_fetch}." * bool(done.to_fetch)
        self.stdout.write(f"New messages: {len(ids)}.{left}")


def _told(mail: Mail) -> str:
    results = results_of([mail])[mail.pk]
    ids = ", ".join(str(invoice.pk) for each in results for invoice in each.invoices)
    outcome = f"{mail.get_status_display().lower()}{f' (invoice ids: {ids})' * bool(ids)}."
    return f"{mail.sender or 'No sender'}, “{mail}”: {outcome} {why_not_taken(mail, results)}".strip()
