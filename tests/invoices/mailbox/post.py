from django.utils import timezone

from invoices.mailbox.services import receive_mail
from invoices.models import Invoice, Mail
from tests.invoices.documents.files import json_file
from tests.invoices.mailbox.dovecot import message


def bills(*numbers, **headers):
    return message({f"{number}.json": json_file(number=number) for number in numbers}, **headers)


def numbers():
    return list(Invoice.objects.order_by("id").values_list("number", flat=True))


def statuses():
    return list(Mail.objects.order_by("id").values_list("status", flat=True))


def receive(raw, actor=None):
    return receive_mail(raw=raw, actor=actor, now=timezone.now())
