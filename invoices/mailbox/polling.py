"""One check of the folder. It only keeps messages: each is read by a task of its own."""

import logging
import time
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction

from core.locks import if_free
from core.profile import hotel_zone
from invoices.documents import MAX_DOCUMENT_BYTES
from invoices.mailbox.account import MailboxFailure, account
from invoices.mailbox.imap import Folder, opened
from invoices.mailbox.letters import HEAD_BYTES, Letter, heading_of, letter_of
from invoices.mailbox.models import Mail, Mailbox, MailSighting, MailStatus
from invoices.mailbox.services import TOO_LARGE, keep, mailbox_in_use

MESSAGES_A_TURN = 50
SECONDS_A_TURN = 30  # no further message is begun after this
MOST_TRIES = 3
SLACK = timedelta(days=1)  # the server's day may not be the hotel's
OLD = "It is from before the mailbox's start, so its bills may have been paid. Take it if they have not."
NOT_FETCHED = f"It could not be fetched in {MOST_TRIES} tries. Open it in a mail program, and upload its attachments."

log = logging.getLogger(__name__)


@dataclass
class Check:
    fetched: list[int] = field(default_factory=list)  # mails' ids, also of those that were known
    to_fetch: int = 0
    failure: str = ""


class _Fetched(NamedTuple):
    letter: Letter
    raw: bytes | None
    arrived_at: datetime
    status: MailStatus = MailStatus.READING
    reason: str = ""


def check(*, now: datetime) -> Check | None:
    """None if another check is under way. Refuses if no mailbox is set up."""
    with if_free("mailbox") as is_ours:
        if not is_ours:
            return None
        mailbox, done = mailbox_in_use(now), Check()
        try:
            with opened(account()) as folder:
                _take_turn(mailbox, folder, done, now)
        except MailboxFailure as failure:
            done.failure = str(failure)
        except Exception as error:
            log.exception("The check of the mailbox failed")
            done.failure = f"The check failed with {type(error).__name__}. The log has the details."
        mailbox.checked_at, mailbox.check_is_requested = now, False
        mailbox.failure, mailbox.to_fetch = done.failure, done.to_fetch
        mailbox.save(update_fields=["checked_at", "check_is_requested", "failure", "to_fetch", "left_alone"])
        return done


def _take_turn(mailbox: Mailbox, folder: Folder, done: Check, now: datetime) -> None:
    ends_at = time.monotonic() + SECONDS_A_TURN
    if mailbox.validity != folder.validity:
        _renumber(mailbox, folder)
    wanted = folder.arrived_since(mailbox.start_date) | folder.numbered_from(mailbox.first_new_uid)
    unsettled = wanted - set(mailbox.sightings.filter(is_settled=True).values_list("uid", flat=True))
    tries = dict(mailbox.sightings.filter(is_settled=False).values_list("uid", "tries"))
    mailbox.left_alone, done.to_fetch = max(folder.count - len(wanted), 0), len(unsettled)
    # What has failed goes last, and new mail goes before a backlog.
    in_order = sorted(unsettled, key=lambda uid: (tries.get(uid, 0), uid < mailbox.first_new_uid, uid))
    for uid in in_order[:MESSAGES_A_TURN]:
        # Counted beforehand, so that a message which kills the process comes to an end too.
        sighting, _ = mailbox.sightings.update_or_create(uid=uid, defaults={"tries": tries.get(uid, 0) + 1})
        fetch = _fetch if sighting.tries <= MOST_TRIES else _give_up
        if fetched := fetch(sighting, folder, now):
            done.fetched.append(_settle(sighting, fetched, now).pk)
            done.to_fetch -= 1
        if fetch is _give_up or time.monotonic() > ends_at:  # giving up may have cost the connection
            return


@transaction.atomic
def _renumber(mailbox: Mailbox, folder: Folder) -> None:
    """The UIDs mean nothing now. All since the start is fetched again, and known by its fingerprint."""
    mailbox.sightings.all().delete()
    mailbox.validity, mailbox.first_new_uid = folder.validity, folder.next_uid
    mailbox.save(update_fields=["validity", "first_new_uid"])


def _fetch(sighting: MailSighting, folder: Folder, now: datetime) -> _Fetched | None:
    size, arrived_at = folder.envelope(sighting.uid)
    arrived_at = arrived_at or now
    # Some servers only estimate the size, so the download has a limit of its own.
    raw = folder.download(sighting.uid, HEAD_BYTES if size > MAX_DOCUMENT_BYTES else MAX_DOCUMENT_BYTES + 1)
    if raw is None:
        return None
    if max(size, len(raw)) > MAX_DOCUMENT_BYTES:
        return _Fetched(heading_of(raw, identity=b"%d" % size), None, arrived_at, MailStatus.TOO_LARGE, TOO_LARGE)
    letter, mailbox = letter_of(raw), sighting.mailbox
    # Copying a folder to another server can stamp years of mail with the day of the copy.
    was_there = sighting.uid < mailbox.first_new_uid
    dated = min(arrived_at, letter.sent_at) if was_there and letter.sent_at else arrived_at
    if dated.astimezone(hotel_zone()).date() < mailbox.start_date - SLACK:
        return _Fetched(letter, raw, arrived_at, MailStatus.OLD, OLD)
    return _Fetched(letter, raw, arrived_at)


def _give_up(sighting: MailSighting, folder: Folder, now: datetime) -> _Fetched:
    head = None
    with suppress(MailboxFailure):
        head = folder.download(sighting.uid, HEAD_BYTES)
    place = f"{sighting.mailbox_id} {folder.validity} {sighting.uid}"
    return _Fetched(heading_of(head or b"", identity=place.encode()), None, now, MailStatus.NOT_FETCHED, NOT_FETCHED)


@transaction.atomic
def _settle(sighting: MailSighting, fetched: _Fetched, now: datetime) -> Mail:
    letter, raw, arrived_at, status, reason = fetched
    mail = keep(letter, raw, status=status, reason=reason, arrived_at=arrived_at, actor=None, now=now)
    stood_in = Mail.objects.filter(pk=sighting.mail_id or 0, status=MailStatus.NOT_FETCHED).exclude(pk=mail.pk)
    sighting.mail, sighting.is_settled = mail, True
    sighting.save()
    stood_in.delete()
    return mail
