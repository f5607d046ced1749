"""The mailbox as the environment gives it. Secrets stay there, so no backup or page can hold them."""

import ipaddress
import os
from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import parse_qsl, unquote, urlsplit

FORM = "Write it as imaps://USER:PASSWORD@HOST/FOLDER, with any of / ? # % in the password percent-encoded."

Security = Literal["tls", "starttls", "none"]
_SECURITY: dict[tuple[str, str], Security] = {("imaps", ""): "tls", ("imap", ""): "starttls", ("imap", "off"): "none"}


class MailboxFailure(Exception):
    """The mailbox cannot be read. The message is written for staff, and holds no secret."""


@dataclass(frozen=True)
class Grant:
    """What buys an access token, for XOAUTH2."""

    token_url: str
    client_id: str
    client_secret: str = field(repr=False)
    refresh_token: str = field(repr=False)


@dataclass(frozen=True)
class Account:
    host: str
    port: int
    security: Security
    ca_file: str | None
    user: str
    folder: str
    password: str = field(repr=False)
    grant: Grant | None

    def __str__(self) -> str:
        return f"{self.folder} of {self.user} at {self.host}"


def is_set_up() -> bool:
    return bool(_variable("URL"))


def account() -> Account:
    """Raises MailboxFailure. No message quotes the address: in a mistyped one, any part may be the password."""
    try:
        url = urlsplit(_variable("URL"))
        host, port, options = url.hostname, url.port, dict(parse_qsl(url.query, strict_parsing=True))
    except ValueError:
        raise MailboxFailure(f"MAILBOX_URL cannot be read. {FORM}") from None
    user, password, folder = (unquote(part or "") for part in (url.username, url.password, url.path.strip("/")))
    security = _SECURITY.get((url.scheme, options.pop("tls", "")))
    ca_file = options.pop("ca", None)
    if not (host and user and security and (user + password + folder).isprintable()) or options or url.fragment:
        raise MailboxFailure(f"MAILBOX_URL cannot be read. {FORM}")
    if security == "none" and not _is_loopback(host):
        raise MailboxFailure("MAILBOX_URL may have tls=off only for a server on this machine.")
    grant = _grant()
    if bool(password) == bool(grant):
        raise MailboxFailure("Give either a password in MAILBOX_URL, or MAILBOX_REFRESH_TOKEN.")
    usual_port = 993 if security == "tls" else 143
    return Account(host, port or usual_port, security, ca_file, user, folder or "INBOX", password, grant)


def _grant() -> Grant | None:
    grant = Grant(*map(_variable, ("TOKEN_URL", "CLIENT_ID", "CLIENT_SECRET", "REFRESH_TOKEN")))
    if not grant.refresh_token:
        return None
    if not (grant.client_id and _is_safe_for_secrets(grant.token_url)):
        raise MailboxFailure("MAILBOX_REFRESH_TOKEN needs MAILBOX_CLIENT_ID, and an https:// MAILBOX_TOKEN_URL.")
    return grant


def _is_safe_for_secrets(address: str) -> bool:
    try:
        url = urlsplit(address)
    except ValueError:
        return False
    return bool(url.hostname) and (url.scheme == "https" or (url.scheme == "http" and _is_loopback(url.hostname or "")))


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _variable(name: str) -> str:
    return os.environ.get(f"MAILBOX_{name}", "").strip()
