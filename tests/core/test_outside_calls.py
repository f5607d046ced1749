"""Mail and Hindsight against servers that fail or never finish. Webhooks and the model have files of their own."""

import pytest
import time_machine as clocks
from django.utils import timezone

from core import given_up
from core.deadlines import within
from core.llm import client
from core.locks import if_free
from core.models import GivenUpWork
from core.queue import OUTSIDE, URGENT, NotYet
from hotel.chat.mail import mail_notice
from memory.hindsight import service as hindsight
from tests.config.running import wait_for
from tests.hotel.chat.guests import GuestClient
from tests.hotel.factories import StayFactory, at
from tests.hotel.steps import ask, decide
from tests.llm.server import hangs
from tests.races import race
from tests.servers import MailServer, Trickler
from tests.worker import run_due, run_to_the_end

pytestmark = pytest.mark.django_db


@pytest.fixture
def notify(settings, staff, time_machine):
    """Sends a guest a notice, which is then to be mailed through the given server."""

    def send(server):
        settings.EMAIL_BACKEND, settings.MAIL_IS_SET_UP = "django.core.mail.backends.smtp.EmailBackend", True
        settings.EMAIL_HOST, settings.EMAIL_PORT, settings.EMAIL_TIMEOUT = "127.0.0.1", server.port, 1
        time_machine.move_to(at("08:15"))
        decide(ask(StayFactory(reference="R-7", email="mina@example.com"), "15:00").approval, "approve", staff())
        assert run_due(URGENT) == 1

    return send


def test_mail_outlasts_an_outage_of_hours(notify, time_machine):
    with MailServer([b"421 Try again later"] * 9) as server:
        notify(server)
        run_to_the_end(time_machine)
    assert (len(server.mails), GivenUpWork.objects.count()) == (1, 0)
    assert timezone.now() > at("10:00")


def test_mail_that_is_given_up_on_names_the_reservation_and_can_be_sent_again(notify, time_machine):
    with MailServer([b"421 Try again later"] * (len(OUTSIDE.pauses) + 1)) as server:
        notify(server)
        run_to_the_end(time_machine)
        work = GivenUpWork.objects.get()
        assert (work.reason, server.mails) == ("The mail server answered 421 for reservation R-7.", [])
        given_up.send_again(work_id=work.id, actor=None, now=timezone.now())
        run_due()
    assert len(server.mails) == 1


def test_an_unknown_address_is_given_up_on_at_once_and_not_kept(notify):
    with MailServer(verdict=b"550 No mina@example.com here") as server:
        notify(server)
        run_due()
    assert GivenUpWork.objects.get().reason == "The mail server refused the address of reservation R-7 (550)."


def test_a_mail_server_that_never_finishes_its_greeting_frees_the_worker(notify):
    with Trickler(b"220 ") as server:
        notify(server)
        assert (run_due(), server.calls, server.open) == (1, 1, 1)


def test_a_mail_server_that_never_finishes_an_answer_is_hung_up_on(notify):
    with Trickler(b"220 ready\r\n250 ") as server:
        notify(server)
        assert (run_due(), server.calls) == (1, 1)
        assert wait_for(lambda: server.open == 0, 10)


@pytest.mark.django_db(transaction=True)
def test_a_second_mail_waits_in_the_queue_and_not_in_a_worker():
    with if_free("mail"):
        assert isinstance(race(lambda: mail_notice(1))[0], NotYet)


def test_a_hindsight_that_never_finishes_is_hung_up_on(monkeypatch):
    with Trickler(b"HTTP/1.1 200 OK\r\nX-Wait: ") as server:
        monkeypatch.setenv("HINDSIGHT_URL", f"http://127.0.0.1:{server.port}")
        with pytest.raises(hindsight.HindsightUnavailable, match="did not answer within"):
            hindsight.version(seconds=0.5)


def test_a_notice_waits_for_the_model_a_third_as_long_as_a_reply(groq, staff, monkeypatch):
    allowed = []
    monkeypatch.setenv("GROQ_TIMEOUT", "1.5")
    monkeypatch.setattr(client, "within", lambda seconds, *a, **k: allowed.append(seconds) or within(seconds, *a, **k))
    groq.will(then=lambda _: hangs())
    with clocks.travel(at("08:15")):
        guest = GuestClient(StayFactory())
        decide(ask(guest.stay, "15:00").approval, "approve", staff())
        run_due(URGENT)
        assert len(guest.messages("notice")) == 1
    assert 0 < sum(allowed) <= 0.5
