"""The demo's month of mail from suppliers who bill without orders, and what its staff did with it."""

import csv
import logging
import re
from datetime import date, datetime, time, timedelta
from email.message import EmailMessage
from pathlib import Path

from django.conf import settings
from django.db import transaction

from core.errors import Refusal
from core.imports.services import import_file
from core.models import Role, User
from core.profile import hotel_zone
from invoices.intake.files import take_files
from invoices.mailbox.selectors import results_of
from invoices.mailbox.services import receive_mail
from invoices.models import Invoice, Outcome, Vendor
from invoices.services.decisions import decide
from invoices.services.intake import revise
from invoices.services.reviews import finish_without_advice
from invoices.services.trust import give_trust

DRAWN_UNTIL = date(2026, 9, 30)  # the last day of the story, as its files are dated
ARRIVES, IS_HANDLED = time(6, 40), time(9, 15)
PHOTO = "tolliver-photo.jpg"
_DAY = re.compile(rb"20\d\d-\d\d-\d\d")

log = logging.getLogger(__name__)


def load(*, clerk: User, now: datetime) -> None:
    """Play it once, so that it ends yesterday. A demo whose controls have been changed may refuse it."""
    if User.objects.filter(username="demo-approver").exists():
        return
    approver = User.objects.create(username="demo-approver", roles=[Role.AP_APPROVER], password="!")
    try:
        _play(clerk, approver, now)
    except Refusal as refusal:
        log.warning("The demo's mail was left out: %s", refusal.message)
    # While there is a second approver, a visitor could approve nothing that they had entered themselves.
    User.objects.filter(id=approver.id).update(is_active=False)


@transaction.atomic
def _play(clerk: User, approver: User, now: datetime) -> None:
    shift = now.astimezone(hotel_zone()).date() - timedelta(days=1) - DRAWN_UNTIL
    with _seed("mail.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    days = [date.fromisoformat(row["date"]) + shift for row in rows]
    vendors = _seed("vendors.csv").read_bytes()
    import_file("vendors", vendors, name="vendors.csv", actor=None, now=_at(days[0], time.min))
    for row, day in zip(rows, days, strict=True):
        arrived = _at(day, ARRIVES)
        mail = receive_mail(raw=_message(row, shift, arrived), actor=None, now=arrived)
        for result in results_of([mail])[mail.pk]:
            for invoice in result.invoices:
                _handle(invoice.pk, row, clerk, approver, _at(day, IS_HANDLED))
    list(take_files([(PHOTO, _seed(PHOTO).read_bytes())], actor=clerk, now=now))


def _handle(invoice_id: int, row: dict[str, str], clerk: User, approver: User, now: datetime) -> None:
    steps = row["then"].split()
    if "confirm" in steps:
        revise(invoice_id=invoice_id, document=Invoice.objects.get(id=invoice_id).stated, actor=clerk, now=now)
    # No model is asked, and the next day's bill must find this one settled.
    finish_without_advice(invoice_id=invoice_id, now=now)
    if "approve" in steps:
        decide(invoice_id=invoice_id, outcome=Outcome.APPROVE, reason=row["reason"], actor=approver, now=now)
    if "trust" in steps:
        give_trust(vendor_id=Vendor.objects.get(invoices=invoice_id).id, actor=approver, now=now)


def _message(row: dict[str, str], shift: timedelta, sent_at: datetime) -> bytes:
    def moved(found: re.Match[bytes]) -> bytes:
        return (date.fromisoformat(found[0].decode()) + shift).isoformat().encode()

    message = EmailMessage()
    message["From"], message["Subject"], message["Date"] = row["from"], row["subject"], sent_at
    message.set_content("Good morning,\n\nPlease find it attached.")
    # The PDFs are not compressed, and a date keeps its length, so they stay sound.
    content = _DAY.sub(moved, _seed(row["file"]).read_bytes())
    message.add_attachment(content, maintype="application", subtype="pdf", filename=row["file"])
    return bytes(message)


def _at(day: date, clock: time) -> datetime:
    return datetime.combine(day, clock, hotel_zone())


def _seed(name: str) -> Path:
    return Path(settings.SEEDS_DIR) / "payables" / "post" / name
