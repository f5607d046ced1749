"""`Idempotency-Key`: the write and its stored answer commit together, so a retry finds both or neither."""

import hashlib
import json
from collections.abc import Callable

from django.db import transaction
from django.http import HttpResponse
from django.utils import timezone
from rest_framework.request import Request

from core.error_pages import error_body
from core.errors import Conflict, Refusal
from core.models import StoredAnswer, User

SHOWN_ONCE = {"token", "secret"}
KEPT_HEADERS = ("Content-Type", "Content-Disposition", "Location")


def _fingerprint(request: Request) -> str:
    digest = hashlib.sha256(f"{request.method} {request.get_full_path()}\n".encode())
    if not (request.content_type or "").startswith("multipart/"):
        digest.update(request.body)
        return digest.hexdigest()
    # A client picks a new boundary for each attempt, so the parts are compared and not the bytes.
    digest.update(repr(sorted(request.POST.lists())).encode())
    for name in sorted(request.FILES):
        for upload in request.FILES.getlist(name):
            digest.update(f"{name} {upload.name} {upload.size}\n".encode())
            for chunk in upload.chunks():
                digest.update(chunk)
            upload.seek(0)
    return digest.hexdigest()


def _keep(stored: StoredAnswer, response: HttpResponse) -> None:
    stored.headers = {name: response[name] for name in KEPT_HEADERS if response.has_header(name)}
    stored.status, stored.body = response.status_code, response.content
    data = getattr(response, "data", None)
    if isinstance(data, dict) and SHOWN_ONCE & data.keys():
        message = "This key has already made a secret, which is shown only once. Use a new key to make another."
        stored.status, stored.body = 409, json.dumps(error_body("shown_once", message)).encode()
    stored.save()


def answer_once(request: Request, user: User, key: str, respond: Callable[[], HttpResponse]) -> HttpResponse:
    """Call `respond` for a new key, and repeat its answer afterwards. A refusal leaves the key unused."""
    if len(key) > 255 or not key.isprintable():
        raise Refusal("Idempotency-Key must be at most 255 printable characters.", code="invalid")
    fingerprint = _fingerprint(request)
    with transaction.atomic():
        # A repeat that arrives meanwhile waits on the unique index until the first attempt ends.
        stored, is_new = StoredAnswer.objects.get_or_create(
            user=user, key=key, defaults={"fingerprint": fingerprint, "created_at": timezone.now()}
        )
        if is_new:
            response = respond()
            _keep(stored, response)
            return response
    if stored.fingerprint != fingerprint:
        raise Conflict("This Idempotency-Key was used for a different request.", code="key_reused")
    headers = stored.headers | {"Idempotent-Replayed": "true"}
    return HttpResponse(bytes(stored.body), status=stored.status, headers=headers)
