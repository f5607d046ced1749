import json
import logging
import time
from io import StringIO
from urllib.parse import parse_qsl

import pytest
from django.core.management import call_command
from django.utils import timezone

from config.status import doctor
from invoices.mailbox import imap, tokens
from invoices.mailbox.account import MailboxFailure, account
from invoices.mailbox.selectors import mailbox_state
from tests.invoices.mailbox.dovecot import ACCESS_TOKEN, PASSWORD
from tests.invoices.mailbox.post import bills, numbers
from tests.servers import Server, Trickler

pytestmark = pytest.mark.django_db


class TokenServer(Server):
    """Each refresh token works once, and buys the next."""

    def __init__(self):
        super().__init__()
        self.valid, self.access_token, self.seconds = "refresh-0", ACCESS_TOKEN, 3600

    def talk(self, lines, say):
        headers = dict(line.lower().split(b": ", 1) for line in iter(lines.readline, b"\r\n") if b": " in line)
        form = dict(parse_qsl(lines.read(int(headers[b"content-length"])).decode()))
        status, answer = 400, {"error": "invalid_grant"}
        client = {"client_id": "desk", "client_secret": "client-secret"}
        if form == {"grant_type": "refresh_token", "refresh_token": self.valid} | client:
            status, self.valid = 200, f"refresh-{self.calls}"
            answer = {"access_token": self.access_token, "refresh_token": self.valid, "expires_in": self.seconds}
        say(b"HTTP/1.0 %d X\r\n\r\n%b" % (status, json.dumps(answer).encode()))


class Parrot(Server):
    """Offers no STARTTLS, and refuses each command by repeating it."""

    def __init__(self):
        super().__init__()
        self.heard = b""

    def talk(self, lines, say):
        say(b"* OK ready\r\n")
        for line in lines:
            self.heard += line
            tag, rest = line.split(b" ", 1)
            say(b"* CAPABILITY IMAP4rev1\r\n%b OK done\r\n" % tag if b"CAPABILITY" in rest else tag + b" NO " + rest)


@pytest.fixture
def issuer(inbox, monkeypatch, settings, tmp_path):
    settings.STATE_DIR = tmp_path
    with TokenServer() as server:
        given = {"URL": inbox.url(password=""), "TOKEN_URL": f"http://127.0.0.1:{server.port}/token"}
        given |= {"CLIENT_ID": "desk", "CLIENT_SECRET": "client-secret", "REFRESH_TOKEN": "refresh-0"}
        for name, value in given.items():
            monkeypatch.setenv(f"MAILBOX_{name}", value)
        yield server


@pytest.mark.parametrize("how", [{"scheme": "imaps"}, {"scheme": "imap"}, {"scheme": "imap", "options": "tls=off"}])
def test_each_way_of_connecting(inbox, poll, monkeypatch, how):
    monkeypatch.setenv("MAILBOX_URL", inbox.url(**how))
    inbox.deliver(bills("A-1"))
    assert (poll().failure, numbers()) == ("", ["A-1"])


@pytest.mark.parametrize("scheme", ["imaps", "imap"])
@pytest.mark.parametrize("flaw", [{"options": ""}, {"host": "localhost"}], ids=["authority", "name"])
def test_a_certificate_is_checked(inbox, poll, monkeypatch, scheme, flaw):
    monkeypatch.setenv("MAILBOX_URL", inbox.url(scheme, **flaw))
    assert "its certificate is not trusted" in poll().failure


@pytest.mark.parametrize(
    ("url", "said"),
    [
        ("imap://u:hunter2@mail.example.test/?tls=off", "only for a server on this machine"),
        ("imaps://u:hunter2/x@mail.example.test/", "cannot be read"),
        ("imaps://u:12#hunter2@mail.example.test/", "cannot be read"),
        ("imaps://u:hunter2%0D%0A@mail.example.test/", "cannot be read"),
        ("imaps://u:hunter2@mail.example.test/?verify=no", "cannot be read"),
        ("imaps://u:hunter2@/INBOX", "cannot be read"),
        ("pop3://u:hunter2@mail.example.test", "cannot be read"),
        ("imaps://u@mail.example.test", "either a password"),
    ],
)
def test_a_bad_address_is_refused_without_being_quoted(monkeypatch, url, said):
    monkeypatch.setenv("MAILBOX_URL", url)
    assert said in mailbox_state().failure
    assert "hunter2" not in mailbox_state().failure


def test_no_password_is_sent_without_starttls_and_none_is_repeated(poll, monkeypatch):
    with Parrot() as server:
        url = f"imap://u:hunter%222%5C@127.0.0.1:{server.port}/"
        monkeypatch.setenv("MAILBOX_URL", url)
        assert "STARTTLS" in poll().failure
        assert b"hunter" not in server.heard
        monkeypatch.setenv("MAILBOX_URL", f"{url}?tls=off")
        failure = poll().failure
        assert ("[secret]" in failure, "hunter" in failure) == (True, False)


def test_a_trickling_server_meets_the_deadline_and_is_hung_up_on(poll, monkeypatch):
    monkeypatch.setattr(imap, "SECONDS", 1)
    with Trickler(b"* OK ") as server:
        monkeypatch.setenv("MAILBOX_URL", f"imap://u:p@127.0.0.1:{server.port}/?tls=off")
        assert poll().failure == "Connecting to 127.0.0.1 failed: the server did not answer in time."
        for _ in range(600):
            time.sleep(0.05 * server.open)
        assert (server.calls, server.open) == (1, 0)


def test_a_failure_shows_until_it_is_mended_and_the_password_never(inbox, poll, monkeypatch, client, staff, caplog):
    caplog.set_level(logging.DEBUG)
    client.force_login(staff())
    monkeypatch.setenv("MAILBOX_URL", inbox.url(password="wrong-hunter2"))
    poll()
    pages = ("/admin/", "/admin/status/", "/admin/payables/mail/")
    shown = [client.get(page).text for page in pages]
    assert all("The server refused the sign-in" in text for text in shown)
    assert doctor._mailbox().health == "down"
    call_command("dumpdata", stdout=(dump := StringIO()))
    assert "hunter2" not in "".join([*shown, caplog.text, dump.getvalue()])
    monkeypatch.setenv("MAILBOX_URL", inbox.url(password=PASSWORD))
    poll()
    assert not any("refused the sign-in" in client.get(page).text for page in pages)


def test_an_access_token_is_reused_and_a_replaced_refresh_token_is_kept(inbox, issuer, poll, time_machine, tmp_path):
    inbox.deliver(bills("A-1"))
    assert (poll().failure, poll().failure, issuer.calls, numbers()) == ("", "", 1, ["A-1"])
    time_machine.move_to(timezone.now().timestamp() + 3600)
    assert (poll().failure, issuer.calls) == ("", 2)
    assert [path.stat().st_mode & 0o777 for path in tmp_path.iterdir()] == [0o600]


def test_an_access_token_that_is_refused_is_replaced(issuer, poll):
    issuer.access_token = "revoked"
    assert "Check that this token may use IMAP" in poll().failure
    issuer.access_token = ACCESS_TOKEN
    assert poll().failure == ""


def test_a_lapsed_refresh_token_says_what_to_do(issuer, poll):
    issuer.valid = "another"
    assert "Set a new MAILBOX_REFRESH_TOKEN" in poll().failure


def test_the_token_server_has_a_deadline_and_needs_tls(issuer, poll, monkeypatch):
    monkeypatch.setattr(tokens, "SECONDS", 0.5)
    with Trickler(b"HTTP/1.0 200 OK\r\n\r\n") as server:
        monkeypatch.setenv("MAILBOX_TOKEN_URL", f"http://127.0.0.1:{server.port}/")
        assert "The token server gave no usable answer" in poll().failure
    monkeypatch.setenv("MAILBOX_TOKEN_URL", "http://login.example.test/token")
    with pytest.raises(MailboxFailure, match="https://"):
        account()
