"""Handing a kept message to the intake, and noting what came of it. It can be cut off anywhere and run again."""

import logging
from collections.abc import Iterable
from datetime import datetime

from django.db import InterfaceError, OperationalError, transaction

from core import audit
from core.confined import ReadersBusy
from core.errors import Busy, Refusal
from core.locks import holding
from core.stepwise import resuming
from invoices.intake.files import Taken, take_files
from invoices.mailbox.letters import one_line
from invoices.mailbox.models import Mail, MailStatus
from invoices.models import Original
from invoices.services.locking import existing, for_update

FILE_NAME = "mail.eml"
WAIT_SECONDS = 120
PASSING = (Busy, ReadersBusy, OperationalError, InterfaceError)  # not the message's fault, so the task is retried

log = logging.getLogger(__name__)


class _Steps:
    """Kept on the mail for good, since a person may try it again months later."""

    def __init__(self, mail: Mail) -> None:
        self.rows = Mail.objects.filter(pk=mail.pk)

    def all(self) -> dict[str, int]:
        return dict(self.rows.values_list("steps", flat=True).get())

    def made(self, step: str) -> int | None:
        return self.all().get(step)

    def note(self, step: str, pk: int) -> None:
        self.rows.update(steps=self.all() | {step: pk})


def take_mail(*, mail_id: int, now: datetime) -> Mail:
    with holding(f"reading mail {mail_id}", seconds=WAIT_SECONDS):
        mail = existing(Mail.objects.all(), mail_id)
        if mail.status != MailStatus.READING:
            return mail
        assert mail.original is not None
        try:
            with resuming(_Steps(mail)):
                taken = list(take_files([(FILE_NAME, bytes(mail.original.content))], actor=mail.added_by, now=now))
            for each in taken:
                if isinstance(each.refusal, PASSING):
                    raise each.refusal
            reason = note_attachments(mail, FILE_NAME, taken)
        except PASSING:
            raise
        except Refusal as refusal:
            reason = refusal.message
        except Exception as error:
            log.exception("Reading mail %s failed", mail_id)
            reason = f"The reader failed with {type(error).__name__}. Download the message, and upload what is missing."
            stored = Original.objects.filter(pk__in=_Steps(mail).all().values()).defer("content").order_by("id")
            note_attachments(mail, FILE_NAME, [Taken(each.name, original=each) for each in stored])
        return conclude(mail_id=mail_id, reason=reason, now=now)


@transaction.atomic
def conclude(*, mail_id: int, reason: str, now: datetime) -> Mail:
    mail = existing(for_update(Mail.objects.all()), mail_id)
    if mail.status != MailStatus.READING:
        return mail
    stored, refused = mail.attachments.filter(refusal="").count(), mail.attachments.exclude(refusal="").count()
    if not stored:
        mail.status = MailStatus.NOTHING
    else:
        mail.status = MailStatus.PARTLY_TAKEN if refused or reason else MailStatus.TAKEN
    mail.reason = reason if reason or stored or refused else "It holds no document."
    mail.save(update_fields=["status", "reason"])
    audit.record("mail.read", mail, actor=None, now=now, stored=stored, refused=refused)
    return mail


def note_attachments(mail: Mail, file_name: str, became: Iterable[Taken]) -> str:
    """Returns why the message as a whole was refused, if it was."""
    reason, listed = "", list[dict[str, object]]()
    for taken in became:
        refusal = one_line(taken.refusal.message) if taken.refusal else ""
        name = one_line(taken.name.removeprefix(f"{file_name}/"))
        facts: dict[str, object] = {"name": name, "original": taken.original, "refusal": refusal}
        if refusal and taken.name == file_name:
            reason = refusal
        elif facts not in listed:  # one file may hold several bills
            mail.attachments.update_or_create(place=len(listed), defaults=facts)
            listed.append(facts)
    mail.attachments.filter(place__gte=len(listed)).delete()
    return reason
