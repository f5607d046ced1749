"""Files that a person or a program hands in. A saved email among them is kept as mail too."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime

from django.db import transaction

from core.confined import ReadersBusy
from core.locks import lock_name
from core.models import User
from invoices.intake.emails import is_email
from invoices.intake.files import Taken, take_each
from invoices.intake.unpacking import Unpacked
from invoices.mailbox.letters import letter_of
from invoices.mailbox.models import Mail
from invoices.mailbox.services import keep
from invoices.mailbox.taking import conclude, note_attachments


def take_uploads(files: Iterable[Unpacked], *, actor: User | None, now: datetime) -> Iterator[Taken]:
    """As `take_files`. An email that gave nothing is only refused, and one that is kept already is not kept again."""
    for (name, content), became in take_each(files, actor=actor, now=now):
        if isinstance(content, bytes) and is_email(content) and any(each.original for each in became):
            with suppress(ReadersBusy):  # its bills are stored, and a refusal now would have them sent twice
                _keep_as_mail(name, content, became, actor, now)
        yield from became


def _keep_as_mail(name: str, raw: bytes, became: list[Taken], actor: User | None, now: datetime) -> None:
    letter = letter_of(raw)
    with transaction.atomic():
        lock_name(f"mail {letter.fingerprint}")
        if not Mail.objects.filter(fingerprint=letter.fingerprint).exists():
            mail = keep(letter, raw, arrived_at=now, actor=actor, now=now)
            conclude(mail_id=mail.pk, reason=note_attachments(mail, name, became), now=now)
