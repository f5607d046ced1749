"""A real Dovecot on loopback, from a temporary configuration. Import both fixtures, and ask for `inbox`."""

import grp
import os
import pwd
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from itertools import count
from pathlib import Path
from urllib.parse import quote

import pytest
from imapclient import IMAPClient

DOVECOT = shutil.which("dovecot", path=f"{os.environ.get('PATH', '')}:/usr/sbin:/usr/local/sbin")
PASSWORD = 'pa55/w@rd "of" the#desk'
CONFIG = """
base_dir = {home}/run
state_dir = {home}/state
log_path = {home}/log
protocols = imap
listen = 127.0.0.1
default_login_user = {user}
default_internal_user = {user}
default_internal_group = {group}
first_valid_uid = 1
first_valid_gid = 0
mail_location = maildir:~/Maildir
mail_fsync = never
ssl_cert = <{home}/cert.pem
ssl_key = <{home}/key.pem
auth_mechanisms = plain xoauth2
auth_failure_delay = 0
passdb {{
  driver = passwd-file
  mechanisms = plain
  args = {home}/passwords
}}
passdb {{
  driver = passwd-file
  mechanisms = xoauth2
  args = {home}/tokens
}}
userdb {{
  driver = static
  args = uid={uid} gid={gid} home={home}/mail/%n allow_all_users=yes
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {port}
  }}
  inet_listener imaps {{
    port = {tls_port}
  }}
}}
"""
ACCESS_TOKEN = "an-access-token-that-dovecot-knows"
USERS = 500


class Dovecot:
    def __init__(self, home):
        self.home, self.certificate, self.users = home, home / "cert.pem", count(1)
        with socket.create_server(("127.0.0.1", 0)) as one, socket.create_server(("127.0.0.1", 0)) as other:
            self.port, self.tls_port = one.getsockname()[1], other.getsockname()[1]

    def configure(self):
        # Dovecot will not serve mail as root.
        owner = pwd.getpwnam("nobody") if os.geteuid() == 0 else pwd.getpwuid(os.geteuid())
        names = {"user": owner.pw_name, "group": grp.getgrgid(owner.pw_gid).gr_name}
        (self.home / "dovecot.conf").write_text(
            CONFIG.format(**vars(self), **names, uid=owner.pw_uid, gid=owner.pw_gid)
        )
        for name, secret in (("passwords", PASSWORD), ("tokens", ACCESS_TOKEN)):
            (self.home / name).write_text("".join(f"bills{n}@hotel.test:{{PLAIN}}{secret}\n" for n in range(USERS)))
        (self.home / "mail").mkdir()
        for path in (self.home, *self.home.iterdir()):
            os.chown(path, owner.pw_uid, -1)
        request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem -days 2"
        subject = "-subj /CN=test -addext subjectAltName=IP:127.0.0.1"
        subprocess.run(["openssl", *request.split(), *subject.split()], cwd=self.home, check=True, capture_output=True)

    @contextmanager
    def running(self):
        with subprocess.Popen([DOVECOT, "-F", "-c", self.home / "dovecot.conf"]) as process:
            try:
                self._wait_for(process)
                yield self
            finally:
                process.terminate()

    def _wait_for(self, process):
        ends_at = time.monotonic() + 60
        while process.poll() is None and time.monotonic() < ends_at:
            with suppress(OSError), socket.create_connection(("127.0.0.1", self.port), 10) as line:
                if line.recv(4) == b"* OK":
                    return
            time.sleep(0.05)
        log = self.home / "log"
        raise RuntimeError(f"Dovecot did not start. {log.read_text() if log.exists() else ''}")


class Inbox:
    """The mailbox of one new user."""

    def __init__(self, server):
        self.server, self.user = server, f"bills{next(server.users)}@hotel.test"

    def url(self, scheme="imaps", *, folder="INBOX", password=PASSWORD, host="127.0.0.1", options=None):
        port = self.server.tls_port if scheme == "imaps" else self.server.port
        options = f"ca={self.server.certificate}" if options is None else options
        return f"{scheme}://{quote(self.user)}:{quote(password, safe='')}@{host}:{port}/{quote(folder)}?{options}"

    @contextmanager
    def client(self):
        """As a person's mail program."""
        with IMAPClient("127.0.0.1", self.server.port, ssl=False, timeout=60) as client:
            client.login(self.user, PASSWORD)
            yield client

    def deliver(self, *messages, folder="INBOX", arrived_at=None):
        with self.client() as client:
            if not client.folder_exists(folder):
                client.create_folder(folder)
            for each in messages:
                client.append(folder, bytes(each), msg_time=arrived_at)

    def move_all(self, source, target):
        self.deliver(folder=target)
        with self.client() as client:
            client.select_folder(source)
            client.move(client.search("ALL"), target)


def message(files=None, *, subject="Our invoice", text="Please find it attached.", **headers):
    """`files` maps names to bytes. Write a header such as Message-ID as `Message_ID`."""
    mail = EmailMessage()
    usual = {
        "From": "Accounts <billing@supplier.test>",
        "Date": formatdate(),
        "Message_ID": make_msgid(domain="s.test"),
    }
    for name, value in (usual | {"Subject": subject} | headers).items():
        mail[name.replace("_", "-")] = value
    mail.set_content(text)
    for name, content in (files or {}).items():
        mail.add_attachment(content, "application", "octet-stream", filename=name)
    return bytes(mail)


@contextmanager
def started():
    # Not under pytest's own folder, which only its owner may enter and whose path is too long for a socket.
    with tempfile.TemporaryDirectory(prefix="dovecot-", ignore_cleanup_errors=True) as home:
        server = Dovecot(Path(home))
        server.configure()
        with server.running():
            yield server


@pytest.fixture(scope="session")
def dovecot():
    if not (DOVECOT and shutil.which("openssl")):
        pytest.skip("Dovecot or openssl is not installed. On Debian: apt install dovecot-imapd.")
    if not subprocess.run([DOVECOT, "--version"], capture_output=True).stdout.startswith(b"2.3"):
        pytest.skip("The test server's configuration is written for Dovecot 2.3.")
    with started() as server:
        yield server


@pytest.fixture
def inbox(dovecot, monkeypatch):
    """An empty mailbox, which Backdesk is set to poll over TLS."""
    made = Inbox(dovecot)
    monkeypatch.setenv("MAILBOX_URL", made.url())
    return made
