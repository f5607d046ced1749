"""A read-only view of one IMAP folder. Each call has a deadline, and fails only with MailboxFailure."""

import imaplib
import logging
import socket
import ssl
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import date, datetime
from typing import Any, NamedTuple, TypeVar

from imapclient import IMAPClient
from imapclient.exceptions import LoginError

from core.deadlines import within
from invoices.mailbox import tokens
from invoices.mailbox.account import Account, MailboxFailure

SECONDS: float = 15
DOWNLOAD_SECONDS: float = 60
LOGOUT_SECONDS = 2
LONGEST_QUOTE = 200

Result = TypeVar("Result")
logging.getLogger("imapclient").setLevel(logging.WARNING)  # below that, it logs the whole conversation


class Envelope(NamedTuple):
    size: int
    arrived_at: datetime | None


class _Client(IMAPClient):
    """On a socket of ours, since the library's own cannot be closed while it waits for the server's greeting."""

    def __init__(self, host: str, line: socket.socket) -> None:
        self.line = line
        super().__init__(host, ssl=False)
        self.normalise_times = False

    def _create_IMAP4(self) -> imaplib.IMAP4:
        line = self.line

        class Connected(imaplib.IMAP4):
            def _create_socket(self, timeout: float | None) -> socket.socket:
                return line

        return Connected(self.host)


class Folder:
    validity: int  # while this stays the same, so does each message's UID
    next_uid: int
    count: int

    def __init__(self, account: Account) -> None:
        self._account, self._secret = account, account.password
        self._line: socket.socket | None = None
        self._client: Any = None

    def open(self) -> None:
        account = self._account
        if account.grant:
            self._secret = tokens.access_token(account.grant)
        self._call(f"Connecting to {account.host}", self._connect)
        self._call("Signing in", self._sign_in)
        self._call(f"Opening the folder {account.folder}", self._examine)

    def arrived_since(self, day: date) -> set[int]:
        return set(self._call("Listing the folder", lambda: self._client.search(["SINCE", day])))

    def numbered_from(self, first: int) -> set[int]:
        found = self._call("Listing the folder", lambda: self._client.search(["UID", f"{first}:*"]))
        return {uid for uid in found if uid >= first}  # the range always holds the last message

    def envelope(self, uid: int) -> Envelope:
        found = self._fetch(uid, ["RFC822.SIZE", "INTERNALDATE"], SECONDS)
        return Envelope(found.get(b"RFC822.SIZE") or 0, found.get(b"INTERNALDATE"))

    def download(self, uid: int, most: int) -> bytes | None:
        """The first so many bytes, or None if the message has gone."""
        found = self._fetch(uid, [f"BODY.PEEK[]<0.{most}>"], DOWNLOAD_SECONDS)
        return found.get(b"BODY[]<0>", found.get(b"BODY[]"))

    def close(self) -> None:
        if self._client:
            with suppress(MailboxFailure):
                self._call("Signing out", self._client.logout, LOGOUT_SECONDS)
        self._hang_up()

    def _fetch(self, uid: int, items: list[str], seconds: float) -> dict[bytes, Any]:
        return self._call("Fetching a message", lambda: self._client.fetch([uid], items), seconds).get(uid, {})

    def _connect(self) -> None:
        account = self._account
        trust = ssl.create_default_context(cafile=account.ca_file)
        line = socket.create_connection((account.host, account.port), DOWNLOAD_SECONDS)
        self._line = line.dup()  # TLS takes the first one over
        if account.security == "tls":
            line = trust.wrap_socket(line, server_hostname=account.host)
        self._client = _Client(account.host, line)
        if account.security == "starttls":
            self._client.starttls(trust)

    def _sign_in(self) -> None:
        user, grant = self._account.user, self._account.grant
        try:
            if grant:
                self._client.oauth2_login(user, self._secret)
            elif (user + self._secret).isascii() and " " not in user:
                self._client.login(user, self._secret)
            else:
                self._client.plain_login(user, self._secret)
        except LoginError as error:
            if grant:
                tokens.forget_access_token(grant)
            advice = "that this token may use IMAP as that user" if grant else "the user and password in MAILBOX_URL"
            raise MailboxFailure(f"The server refused the sign-in: {self._quoted(error)}. Check {advice}.") from None

    def _examine(self) -> None:
        facts = self._client.select_folder(self._account.folder, readonly=True)
        self.validity, self.count = facts[b"UIDVALIDITY"], facts[b"EXISTS"]
        self.next_uid = facts.get(b"UIDNEXT") or max(self._client.search("ALL"), default=0) + 1

    def _call(self, doing: str, call: Callable[[], Result], seconds: float | None = None) -> Result:
        try:
            return within(seconds or SECONDS, call, hang_up=self._hang_up)
        except MailboxFailure:
            raise
        except ssl.SSLCertVerificationError as error:
            why = f"its certificate is not trusted ({error.verify_message}). For a private authority, add ?ca=FILE"
        except TimeoutError:
            why = "the server did not answer in time"
        except FileNotFoundError:
            why = "the file that `ca` names in MAILBOX_URL does not exist"
        except Exception as error:  # the library's parser can raise anything on a strange answer
            why = self._quoted(error)
        raise MailboxFailure(f"{doing} failed: {why}.")

    def _quoted(self, error: Exception) -> str:
        """A server may repeat what it was sent. Backslashes go first, since each layer adds some of its own."""
        said = str(getattr(error, "strerror", None) or error).replace("\\", "")
        said = said.replace(self._secret.replace("\\", "") or "\0", "[secret]")
        if said.startswith(("b'", 'b"')):
            said = said[2:-1]
        return "".join(filter(str.isprintable, said))[:LONGEST_QUOTE].rstrip(". ") or type(error).__name__

    def _hang_up(self) -> None:
        if self._line:
            with suppress(OSError), self._line:
                self._line.shutdown(socket.SHUT_RDWR)


@contextmanager
def opened(account: Account) -> Iterator[Folder]:
    folder = Folder(account)
    try:
        folder.open()
        yield folder
    finally:
        folder.close()
