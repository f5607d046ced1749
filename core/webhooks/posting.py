"""One attempt at a delivery, signed as Standard Webhooks describes."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from functools import cache
from ssl import SSLContext
from typing import NamedTuple

import httpx
from standardwebhooks import Webhook as Signer

from core.deadlines import within
from core.errors import Refusal
from core.webhooks.addresses import parse_url, resolve
from core.webhooks.models import Delivery

TIMEOUT_SECONDS: float = 10
MOST_ADDRESSES = 3
LONGEST_RETRY_AFTER = timedelta(days=1)


class Answer(NamedTuple):
    status: int | None = None
    error: str = ""
    timed_out: bool = False
    retry_after: timedelta = timedelta()

    @property
    def is_success(self) -> bool:
        return self.status is not None and 200 <= self.status < 300


def post(delivery: Delivery, now: datetime) -> Answer:
    message_id = f"msg_{delivery.message_id.hex}"
    try:
        url = parse_url(delivery.webhook.url)
        headers = {
            "Host": url.netloc.decode(),
            "Content-Type": "application/json",
            "User-Agent": "Backdesk",
            "webhook-id": message_id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": Signer(delivery.webhook.secret).sign(message_id, now, delivery.body),
        }
        with httpx.Client(verify=_tls(), trust_env=False, headers=headers) as client:
            response = within(TIMEOUT_SECONDS, lambda: _send(client, url, delivery.body), hang_up=client.close)
    except (TimeoutError, httpx.TimeoutException):
        return Answer(error=f"No answer within {TIMEOUT_SECONDS:g} seconds.", timed_out=True)
    except (Refusal, httpx.HTTPError, OSError, UnicodeError) as error:
        return Answer(error=str(error) or type(error).__name__)
    return Answer(response.status_code, retry_after=_retry_after(response.headers.get("Retry-After", ""), now))


@cache
def _tls() -> SSLContext:
    """Reading the certificates takes longer than a whole delivery."""
    return httpx.create_ssl_context(trust_env=False)


def _send(client: httpx.Client, url: httpx.URL, body: str) -> httpx.Response:
    failure: Exception = OSError("The host has no address.")
    addresses = resolve(url)[:MOST_ADDRESSES]
    for address in addresses:
        try:
            # Streamed and never read: only the head matters, and the body could be endless.
            with client.stream(
                "POST",
                url.copy_with(host=address),
                content=body.encode(),
                timeout=httpx.Timeout(TIMEOUT_SECONDS, connect=TIMEOUT_SECONDS / len(addresses)),
                extensions={"sni_hostname": url.raw_host.decode()},
            ) as response:
                return response
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            failure = error
    raise failure


def _retry_after(header: str, now: datetime) -> timedelta:
    """The header holds seconds or a date."""
    if header.isascii() and header.isdecimal():
        return timedelta(seconds=min(float(header), LONGEST_RETRY_AFTER.total_seconds()))
    with suppress(ValueError, OverflowError):
        moment = parsedate_to_datetime(header)
        return min(max(moment.replace(tzinfo=moment.tzinfo or UTC) - now, timedelta()), LONGEST_RETRY_AFTER)
    return timedelta()
