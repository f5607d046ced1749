from django.utils import timezone

from core.queue import BULK, task
from invoices.papers import learning, pictures, strays


def _leave_to_a_person(invoice_id: int, *, reason: str) -> None:
    pictures.give_up_reading(invoice_id=invoice_id, reason="The worker gave up on it.", now=timezone.now())


@task("Read a scan or a photo", BULK, yields=True, when_given_up=_leave_to_a_person)
def read_pictures(invoice_id: int) -> None:
    pictures.finish_reading(invoice_id=invoice_id, now=timezone.now())


@task("Learn a vendor's layout", BULK)
def learn(pages_id: int) -> None:
    learning.learn_from(pages_id=pages_id, now=timezone.now())


@task("Read a vendor's waiting bills again", BULK)
def read_again(vendor_id: int) -> None:
    learning.read_waiting_again(vendor_id=vendor_id, now=timezone.now())


@task("Find the vendors of filed papers", BULK)
def find_senders() -> None:
    strays.find_senders(now=timezone.now())
