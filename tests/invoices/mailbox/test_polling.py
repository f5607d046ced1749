from contextlib import nullcontext
from datetime import timedelta
from email.utils import format_datetime
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from core.queue import BULK, OUTSIDE, is_periodic, terms_of
from invoices.documents import MAX_DOCUMENT_BYTES
from invoices.mailbox import imap, polling, services, tasks
from invoices.mailbox.account import MailboxFailure
from invoices.mailbox.selectors import mail_of, mailbox_state
from invoices.models import Invoice, Mail, Mailbox
from tests.invoices.mailbox.dovecot import message
from tests.invoices.mailbox.post import bills, numbers, statuses
from tests.races import meet_after, race

pytestmark = pytest.mark.django_db


def ago(days):
    return timezone.now() - timedelta(days=days)


def test_a_mail_becomes_an_approved_invoice_and_the_mailbox_is_untouched(inbox, mer, run_queue):
    mer.order(order="PO-1")
    inbox.deliver(raw := bills("A-1"))
    tasks.check_mailbox()
    run_queue()
    invoice = Invoice.objects.get()
    mail = mail_of(invoice.original_id)
    assert (invoice.status, mail.status, mail.sender) == ("approved", "taken", "billing@supplier.test")
    assert bytes(mail.original.content) == raw.replace(b"\n", b"\r\n")
    with inbox.client() as client:
        client.select_folder("INBOX", readonly=True)
        assert client.get_flags([1]) == {1: (b"\\Recent",)}  # a session that may write would have cleared this


def test_the_worker_polls_outside_the_urgent_lane():
    assert is_periodic(services.CHECK_TASK)
    assert (terms_of(services.CHECK_TASK).lane, terms_of(services.READ_TASK).lane) == (OUTSIDE, BULK)


def test_a_message_is_fetched_once(inbox, poll):
    assert poll().fetched == []
    inbox.deliver(bills("A-1"))
    assert [len(poll().fetched), len(poll().fetched)] == [1, 0]


def test_a_message_that_is_moved_out_and_back_is_not_taken_again(inbox, poll):
    inbox.deliver(bills("A-1"))
    first = poll()
    inbox.move_all("INBOX", "Done")
    poll()
    inbox.move_all("Done", "INBOX")
    assert poll().fetched == first.fetched
    assert numbers() == ["A-1"]


def test_a_renumbered_folder_gives_only_what_is_new(inbox, poll, monkeypatch):
    monkeypatch.setenv("MAILBOX_URL", inbox.url(folder="Rechnungen für uns"))
    inbox.deliver(known := bills("A-1"), folder="Rechnungen für uns")
    poll()
    before = Mailbox.objects.get().validity
    with inbox.client() as client:
        client.delete_folder("Rechnungen für uns")
    inbox.deliver(bills("A-2"), b"Received: by another.server.test\n" + known, folder="Rechnungen für uns")
    poll()
    assert Mailbox.objects.get().validity != before
    assert numbers() == ["A-1", "A-2"]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("is_locked", [True, False])
def test_of_two_pollers_one_works_and_either_way_a_message_is_kept_once(inbox, monkeypatch, run_queue, is_locked):
    polling.check(now=timezone.now())
    inbox.deliver(bills("A-1"))
    monkeypatch.setattr(polling, "letter_of", meet_after(polling.letter_of, patience=2))
    if not is_locked:
        monkeypatch.setattr(polling, "if_free", lambda _: nullcontext(True))
    checks = race(*[lambda: polling.check(now=timezone.now())] * 2)
    run_queue()
    assert [done.failure for done in checks if done] == [""] * (1 if is_locked else 2)
    assert numbers() == ["A-1"]


def test_years_of_mail_are_left_alone_until_a_person_asks(inbox, poll):
    for days in (700, 20):
        inbox.deliver(bills(f"OLD-{days}", Date=format_datetime(ago(days))), arrived_at=ago(days))
    poll()
    assert (statuses(), Mailbox.objects.get().left_alone) == ([], 2)
    services.set_start(start_date=ago(30).date(), actor=None, now=timezone.now())
    poll()
    assert (numbers(), Mailbox.objects.get().left_alone) == (["OLD-20"], 1)


def test_old_mail_that_was_restamped_or_is_moved_in_waits_for_a_person(inbox, poll):
    inbox.deliver(bills("COPIED", Date=format_datetime(ago(400))))
    poll()
    inbox.deliver(bills("DRAGGED"), arrived_at=ago(10))
    inbox.deliver(bills("WRONG-CLOCK", Date=format_datetime(ago(400))))
    poll()
    assert (statuses(), numbers()) == (["old", "old", "taken"], ["WRONG-CLOCK"])
    services.try_again(mail_id=Mail.objects.order_by("id")[1].pk, actor=None, now=timezone.now())
    poll()
    assert numbers() == ["WRONG-CLOCK", "DRAGGED"]


def test_a_turn_is_bounded_and_new_mail_passes_a_backlog(inbox, poll, monkeypatch):
    monkeypatch.setattr(polling, "MESSAGES_A_TURN", 2)
    inbox.deliver(*(bills(f"A-{n}") for n in range(4)))
    assert poll().to_fetch == 2
    inbox.deliver(bills("NEW"))
    assert poll().to_fetch == 1
    assert numbers() == ["A-0", "A-1", "NEW", "A-2"]


def test_oversized_and_broken_messages_are_listed_and_block_nothing(inbox, poll):
    huge = message(subject="Scans") + (b"x" * 998 + b"\n") * (MAX_DOCUMENT_BYTES // 999)
    inbox.deliver(huge, b"\xff\xfe no headers at all", message(), bills("A-1"))
    poll()
    large, broken, bare, _ = Mail.objects.order_by("id")
    assert statuses() == ["too_large", "nothing", "nothing", "taken"]
    assert (large.subject, large.original, "larger than 20 MB" in large.reason) == ("Scans", None, True)
    assert broken.reason
    assert "no attachment" in bare.reason
    assert Mail.objects.to_look_at().count() == 3


def test_a_message_that_cannot_be_fetched_is_passed_then_listed_and_can_be_tried_again(inbox, poll, monkeypatch):
    download = imap.Folder.download

    def fails_on_the_first(folder, uid, most):
        if uid == 1 and most > MAX_DOCUMENT_BYTES:
            raise MailboxFailure("Fetching a message failed.")
        return download(folder, uid, most)

    inbox.deliver(bills("A-1", subject="Slow"), bills("A-2"))
    with monkeypatch.context() as patch:
        patch.setattr(imap.Folder, "download", fails_on_the_first)
        poll(), poll()
        assert numbers() == ["A-2"]
        poll(), poll()
    listed = Mail.objects.to_look_at().get()
    assert (listed.status, listed.subject, mailbox_state().failure) == ("not_fetched", "Slow", "")
    services.try_again(mail_id=listed.pk, actor=None, now=timezone.now())
    poll()
    assert (numbers(), statuses()) == (["A-2", "A-1"], ["taken", "taken"])


def test_the_command_takes_everything_and_says_what_came_of_it(inbox, monkeypatch):
    monkeypatch.setattr(polling, "MESSAGES_A_TURN", 1)
    inbox.deliver(bills("A-1"), arrived_at=ago(5))
    inbox.deliver(message(subject="=?utf-8?q?Hello=1B[2J?="))
    call_command("fetch_mail", "--since", str(ago(9).date()), stdout=(said := StringIO()))
    taken, bare, summary = said.getvalue().splitlines()
    assert taken == f"billing@supplier.test, “Our invoice”: taken (invoice ids: {Invoice.objects.get().pk})."
    assert bare.startswith("billing@supplier.test, “Hello[2J”: gave nothing. The email has no attachment.")
    assert summary == "New messages: 2."
    monkeypatch.setenv("MAILBOX_URL", inbox.url(folder="Nowhere"))
    with pytest.raises(CommandError, match="Opening the folder Nowhere failed"):
        call_command("fetch_mail")
    monkeypatch.delenv("MAILBOX_URL")
    with pytest.raises(CommandError, match="No mailbox is set up"):
        call_command("fetch_mail")
