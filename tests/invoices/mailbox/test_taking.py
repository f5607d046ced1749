import multiprocessing
import os
import signal
from contextlib import nullcontext

import pytest
from django.db import connection
from django.utils import timezone

from core.errors import Busy, Forbidden
from invoices.intake import files
from invoices.mailbox import services, taking
from invoices.mailbox.letters import letter_of
from invoices.mailbox.selectors import mail_of, results_of
from invoices.models import Invoice, Mail
from tests.invoices.documents.files import json_file
from tests.invoices.mailbox.dovecot import message
from tests.invoices.mailbox.post import bills, numbers, receive, statuses
from tests.races import meet_after, race
from tests.worker import run_to_the_end

pytestmark = pytest.mark.django_db


def kept(raw):
    return services.keep(letter_of(raw), raw, arrived_at=timezone.now(), actor=None, now=timezone.now())


def fail_to_store(patch, number, error):
    store = files.store_file

    def failing(file, readings, **facts):
        if readings[0].proposal.document.number == number:
            raise error
        return store(file, readings, **facts)

    patch.setattr(files, "store_file", failing)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("remembers", "stored"), [(True, ["A-1", "A-2"]), (False, ["A-1", "A-1", "A-2"])])
def test_a_kill_between_two_attachments_repeats_nothing(monkeypatch, run_queue, remembers, stored):
    mail = kept(bills("A-1", "A-2"))
    if not remembers:
        monkeypatch.setattr(taking, "resuming", lambda _: nullcontext())

    def die_in_mid_message():
        store = files.store_file
        files.store_file = lambda *given, **facts: (
            os.kill(os.getpid(), signal.SIGKILL) if numbers() else store(*given, **facts)
        )
        taking.take_mail(mail_id=mail.pk, now=timezone.now())

    connection.close()
    worker = multiprocessing.get_context("fork").Process(target=die_in_mid_message)
    worker.start()
    worker.join()
    assert (worker.exitcode, numbers(), statuses()) == (-signal.SIGKILL, ["A-1"], ["reading"])
    run_queue()
    assert (numbers(), statuses()) == (stored, ["taken"])
    assert [each.name for each in results_of([mail])[mail.pk]] == ["A-1.json", "A-2.json"]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("is_locked", "stored"), [(True, 1), (False, 2)])
def test_two_workers_read_a_mail_once(monkeypatch, is_locked, stored):
    mail = kept(bills("A-1"))
    monkeypatch.setattr(taking._Steps, "made", meet_after(taking._Steps.made, patience=2 if is_locked else 30))
    if not is_locked:
        monkeypatch.setattr(taking, "holding", lambda *_, **__: nullcontext())
    race(*[lambda: taking.take_mail(mail_id=mail.pk, now=timezone.now())] * 2)
    assert Invoice.objects.count() == stored


def test_a_crash_is_listed_and_trying_again_takes_only_the_rest(monkeypatch, run_queue):
    with monkeypatch.context() as patch:
        fail_to_store(patch, "A-2", ZeroDivisionError())
        mail, _ = kept(bills("A-1", "A-2")), kept(bills("B-1"))
        run_queue()
    assert (statuses(), numbers()) == (["partly_taken", "taken"], ["A-1", "B-1"])
    assert "The reader failed with ZeroDivisionError" in Mail.objects.to_look_at().get().reason
    services.try_again(mail_id=mail.pk, actor=None, now=timezone.now())
    run_queue()
    assert (statuses(), numbers()) == (["taken", "taken"], ["A-1", "B-1", "A-2"])


def test_busy_records_are_waited_for_and_in_the_end_listed(monkeypatch, time_machine):
    fail_to_store(monkeypatch, "A-1", Busy("The records are busy."))
    kept(bills("A-1"))
    assert run_to_the_end(time_machine) == 5
    assert Mail.objects.to_look_at().get().reason == "It could not be read. The records are busy."


def test_a_refused_attachment_beside_a_good_one_calls_a_person():
    mail = receive(message({"bill.json": json_file(), "other.pdf": b"%PDF-1.7 torn"}))
    good, bad = results_of([mail])[mail.pk]
    assert (mail.status, mail.needs_a_look) == ("partly_taken", True)
    assert (good.invoices, bad.invoices, bool(bad.refusal)) == ([Invoice.objects.get()], [], True)


def test_an_upload_is_its_uploaders_and_is_taken_once(ap_clerk, staff):
    raw = bills("A-1")
    with pytest.raises(Forbidden):
        receive(raw, staff("front_desk"))
    mail = receive(raw, ap_clerk)
    assert receive(raw.replace(b"\n", b"\r\n")) == mail
    invoice = Invoice.objects.get()
    assert (invoice.entered_by, mail_of(invoice.original_id), mail_of(None)) == (ap_clerk, mail, None)


def test_messages_that_share_every_header_but_not_their_files_are_two():
    same = {"Message_ID": "<scan@copier.test>", "Date": "Tue, 15 Sep 2026 09:00:00 +0000"}
    receive(bills("A-1", **same)), receive(bills("A-2", **same))
    assert numbers() == ["A-1", "A-2"]


@pytest.mark.parametrize(
    ("headers", "body", "read"),
    [
        (b"Subject: =?utf-8?q?a=00b=E2=80=AEc?=", b"d\x00e", {"subject": "abc", "text": "de"}),
        (b"Subject: Gr\xc3\xbc\xc3\x9fe", b"", {"subject": "Grüße"}),
        (b"Subject: caf\xe9\nContent-Type: text/plain; charset=nothing", b"ok", {"text": "ok"}),
        (b"Content-Type: text/plain; charset=koi8-r", "Счёт".encode("koi8-r"), {"text": "Счёт"}),
        (b"Date: 31 Dec 9999 23:59:59 -2300\nMessage-ID: <[", b"ok", {"sent_at": None, "text": "ok"}),
        (b'From: "pay@bank.test" <x@y.test>', b"", {"sender": "x@y.test", "sender_name": "pay@bank.test"}),
        (b"From: <@\nSubject: Still", b"", {"subject": "Still"}),
        (
            b"Content-Type: text/html",
            b"<style>p{}</style><p>Due &amp;\n<b>owing</b></p><!-- x --><script>go()</script>Thanks<br>Ann",
            {"text": "Due & owing\nThanks\nAnn"},
        ),
    ],
)
def test_odd_messages_are_kept_as_plain_text(headers, body, read):
    mail = kept(headers + b"\n\n" + body)
    mail.refresh_from_db()
    assert {name: getattr(mail, name) for name in read} == read
