from contextlib import suppress

from django.utils import timezone

from core.errors import Conflict
from core.queue import BULK, OUTSIDE, periodic, task
from invoices.mailbox import polling, taking
from invoices.mailbox.account import is_set_up


@periodic(minutes=1)
@task("Check the suppliers' mailbox", OUTSIDE)
def check_mailbox() -> None:
    """A failure is shown on the status page, and the next minute's check is its retry."""
    if is_set_up():
        with suppress(Conflict):
            polling.check(now=timezone.now())


def _not_read(mail_id: int, *, reason: str) -> None:
    taking.conclude(mail_id=mail_id, reason=f"It could not be read. {reason}", now=timezone.now())


@task("Read a supplier's mail", BULK, yields=True, when_given_up=_not_read)
def read_mail(mail_id: int) -> None:
    taking.take_mail(mail_id=mail_id, now=timezone.now())
