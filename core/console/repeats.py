"""Reloading the answer to a form, or a double click, sends the form again. What it makes must be made once."""

from typing import cast

from django.db import connection
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from core.errors import Conflict
from core.models import StoredAnswer, User


class SentTwice(Conflict):
    code = "sent_twice"


def refuse_repeat(request: HttpRequest, message: str) -> None:
    """Call it in the transaction of the write. A form that is opened afresh differs in its CSRF token's mask."""
    if not connection.in_atomic_block:
        raise RuntimeError("A form counts as sent only if its write commits.")
    # Keyed, since the form may hold a password.
    digest = salted_hmac(request.path, repr(sorted(request.POST.lists())), algorithm="sha256").hexdigest()
    facts = {"fingerprint": digest, "created_at": timezone.now()}
    if not StoredAnswer.objects.get_or_create(user=cast(User, request.user), key=f"form:{digest}", defaults=facts)[1]:
        raise SentTwice(message)
