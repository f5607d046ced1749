"""Keeping mail, and what people do about it."""

import hashlib
from collections.abc import Iterable
from dataclasses import asdict
from datetime import date, datetime

from django.db import transaction

from core import audit, given_up
from core.access import require
from core.errors import Conflict, Refusal
from core.locks import lock_name
from core.models import User
from core.profile import hotel_zone
from core.queue import enqueue
from invoices.documents import MAX_DOCUMENT_BYTES
from invoices.mailbox.account import MailboxFailure, account, is_set_up
from invoices.mailbox.letters import Letter, letter_of
from invoices.mailbox.models import Mail, Mailbox, MailStatus
from invoices.mailbox.taking import FILE_NAME, take_mail
from invoices.models import Original
from invoices.services.locking import existing, for_update

CHECK_TASK, READ_TASK = "invoices.mailbox.tasks.check_mailbox", "invoices.mailbox.tasks.read_mail"
TO_HANDLE = "invoices.add_invoice"
EARLIEST_START = date(2000, 1, 1)
TOO_LARGE = f"The message is larger than {MAX_DOCUMENT_BYTES // 2**20} MB. Save its attachments, and upload those."


def receive_mail(*, raw: bytes, actor: User | None, now: datetime) -> Mail:
    """Keep a raw message, and take its attachments at once. One that is already kept is returned, and not repeated."""
    require(actor, TO_HANDLE)
    if len(raw) > MAX_DOCUMENT_BYTES:
        raise Refusal(TOO_LARGE, code="too_large")
    mail = keep(letter_of(raw), raw, arrived_at=now, actor=actor, now=now)
    if mail.status == MailStatus.OLD:
        try_again(mail_id=mail.pk, actor=actor, now=now)
    return take_mail(mail_id=mail.pk, now=now)


@transaction.atomic
def keep(
    letter: Letter,
    raw: bytes | None,
    *,
    status: MailStatus = MailStatus.READING,
    reason: str = "",
    arrived_at: datetime,
    actor: User | None,
    now: datetime,
) -> Mail:
    """Store a message that is new, and queue its reading."""
    lock_name(f"mail {letter.fingerprint}")
    if known := Mail.objects.filter(fingerprint=letter.fingerprint).first():
        return known
    mail = Mail(**asdict(letter), status=status, reason=reason, arrived_at=arrived_at, added_by=actor)
    if raw is not None:
        digest = hashlib.sha256(raw).hexdigest()
        mail.original = Original.objects.create(name=FILE_NAME, media_type="message/rfc822", sha256=digest, content=raw)
    mail.save()
    audit.record("mail.received", mail, actor=actor, now=now)
    if status == MailStatus.READING:
        enqueue(READ_TASK, mail.pk)
    return mail


@transaction.atomic
def try_again(*, mail_id: int, actor: User | None, now: datetime) -> Mail:
    """Have the worker take what the message has not given yet. What it has given is not stored again."""
    require(actor, TO_HANDLE)
    mail = existing(for_update(Mail.objects.all()), mail_id)
    if not mail.can_be_tried_again:
        why = mail.reason if mail.status == MailStatus.TOO_LARGE else "This mail is already taken, or being read."
        raise Conflict(why, code="not_retried")
    if mail.status == MailStatus.NOT_FETCHED:
        if not mail.sightings.update(is_settled=False, tries=0):
            raise Conflict("The folder has been renumbered, and read again since. Dismiss this.", code="not_retried")
        request_check(actor=actor, now=now)
    else:
        mail.status, mail.reason = MailStatus.READING, ""
        given_up.forget(READ_TASK, mail.pk)
        enqueue(READ_TASK, mail.pk)
    mail.dismissed_at = mail.dismissed_by = None
    mail.save()
    audit.record("mail.retried", mail, actor=actor, now=now)
    return mail


@transaction.atomic
def dismiss(*, mail_ids: Iterable[int], actor: User | None, now: datetime) -> int:
    """Say that nothing more is wanted from these. They stay on file. Returns how many were still to be looked at."""
    require(actor, TO_HANDLE)
    waiting = list(for_update(Mail.objects.to_look_at().filter(pk__in=mail_ids)))
    if not waiting:
        raise Conflict("That mail has already been dealt with.", code="settled")
    for mail in waiting:
        mail.dismissed_at, mail.dismissed_by = now, actor
        mail.save(update_fields=["dismissed_at", "dismissed_by"])
        given_up.forget(READ_TASK, mail.pk)
        audit.record("mail.dismissed", mail, actor=actor, now=now)
    return len(waiting)


@transaction.atomic
def request_check(*, actor: User | None, now: datetime) -> None:
    require(actor, TO_HANDLE)
    if Mailbox.objects.filter(pk=mailbox_in_use(now).pk, check_is_requested=False).update(check_is_requested=True):
        enqueue(CHECK_TASK)


@transaction.atomic
def set_start(*, start_date: date, actor: User | None, now: datetime) -> None:
    """Take the mail that has arrived since that day. A later day stops the fetching, and undoes nothing."""
    require(actor, TO_HANDLE)
    if not EARLIEST_START <= start_date <= _today(now):
        raise Refusal(f"Choose a day from the year {EARLIEST_START.year} up to today.", code="invalid")
    mailbox = for_update(Mailbox.objects.all()).get(pk=mailbox_in_use(now).pk)
    if start_date != mailbox.start_date:
        audit.record("mailbox.start_set", mailbox, actor=actor, now=now, start=start_date, former=mailbox.start_date)
        mailbox.start_date = start_date
        mailbox.save(update_fields=["start_date"])
    request_check(actor=actor, now=now)


def mailbox_in_use(now: datetime) -> Mailbox:
    """A folder starts on the day that it is first tried: what is older has most likely been paid."""
    if not is_set_up():
        raise Conflict("No mailbox is set up. MAILBOX_URL names one.", code="no_mailbox")
    try:
        name = str(account())
    except MailboxFailure as failure:
        raise Conflict(str(failure), code="no_mailbox") from None
    return Mailbox.objects.get_or_create(name=name, defaults={"start_date": _today(now)})[0]


def _today(now: datetime) -> date:
    return now.astimezone(hotel_zone()).date()
