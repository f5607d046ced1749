"""Access tokens for XOAUTH2.

A provider may replace the refresh token at each use, and let the old one lapse. So the newest is kept in the state
folder, which no backup holds.
"""

import hashlib
import time
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

import httpx
from django.conf import settings
from pydantic import BaseModel, ValidationError

from core.deadlines import within
from invoices.mailbox.account import Grant, MailboxFailure

SECONDS = 15
MARGIN_SECONDS = 300
_ADVICE = {
    "invalid_grant": "The refresh token has expired or was revoked. Set a new MAILBOX_REFRESH_TOKEN.",
    "invalid_client": "Check MAILBOX_CLIENT_ID and MAILBOX_CLIENT_SECRET.",
}


class _Answer(BaseModel):
    access_token: str = ""
    refresh_token: str = ""
    expires_in: int = 0
    error: str = ""


class _Kept(BaseModel):
    refresh_token: str
    access_token: str = ""
    good_until: float = 0


def access_token(grant: Grant) -> str:
    kept = _kept(grant)
    if kept.good_until < time.time():
        answer = _ask(grant, kept.refresh_token)
        kept = _Kept(
            refresh_token=answer.refresh_token or kept.refresh_token,
            access_token=answer.access_token,
            good_until=time.time() + answer.expires_in - MARGIN_SECONDS,
        )
        _keep(grant, kept)
    return kept.access_token


def forget_access_token(grant: Grant) -> None:
    _keep(grant, _Kept(refresh_token=_kept(grant).refresh_token))


def _ask(grant: Grant, refresh_token: str) -> _Answer:
    form = {"grant_type": "refresh_token", "refresh_token": refresh_token, "client_id": grant.client_id}
    if grant.client_secret:
        form["client_secret"] = grant.client_secret
    try:
        with httpx.Client(timeout=SECONDS) as client:
            response = within(SECONDS, lambda: client.post(grant.token_url, data=form), hang_up=client.close)
        answer = _Answer.model_validate_json(response.content)
    except (httpx.HTTPError, httpx.InvalidURL, OSError, ValidationError) as error:
        said = f"The token server gave no usable answer ({type(error).__name__}). Check MAILBOX_TOKEN_URL."
        raise MailboxFailure(said) from None
    if not (response.is_success and answer.access_token):
        advice = _ADVICE.get(answer.error, "Check MAILBOX_TOKEN_URL and the application's registration.")
        raise MailboxFailure(f"The token server gave no token (HTTP {response.status_code}). {advice}")
    return answer


def _file(grant: Grant) -> Path:
    """Named after the configured token, so that setting another starts afresh."""
    name = hashlib.sha256(f"{grant.token_url} {grant.refresh_token}".encode()).hexdigest()[:16]
    return Path(settings.STATE_DIR) / f"mailbox-token-{name}.json"


def _kept(grant: Grant) -> _Kept:
    with suppress(OSError, ValidationError):
        return _Kept.model_validate_json(_file(grant).read_bytes())
    return _Kept(refresh_token=grant.refresh_token)


def _keep(grant: Grant, kept: _Kept) -> None:
    try:
        with NamedTemporaryFile("w", dir=settings.STATE_DIR, delete=False) as draft:  # only its owner can read it
            draft.write(kept.model_dump_json())
        Path(draft.name).replace(_file(grant))
    except OSError as error:
        raise MailboxFailure(f"The mailbox's token cannot be saved in the state folder: {error.strerror}.") from None
