"""`Idempotency-Key` for a request that commits in several steps.

One transaction around such a request would gather every step's locks, in whatever order the client chose. So the key
is held by name, each step is remembered in its own transaction, and the answer is stored at the end.
"""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import Model
from django.http import HttpResponse
from django.utils import timezone
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response

from core.api.idempotency import answer_once
from core.api.views import StaffView
from core.locks import holding
from core.models import StoredAnswer, User

Row = TypeVar("Row", bound=Model)
REPEAT_WAITS_SECONDS = 120
_key: ContextVar[tuple[User, str] | None] = ContextVar("stepwise_key", default=None)


class _Unanswered(Exception):
    pass


class StepwiseView(StaffView):
    """Each of its steps must be safe to repeat, or go through `store_once`."""

    handles_own_key = True

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        key, method = request.headers.get("Idempotency-Key"), (request.method or "").lower()
        if not key or request.method in SAFE_METHODS:
            return
        handler = getattr(self, method)

        def respond() -> Any:
            response = self.finalize_response(request, handler(request, *args, **kwargs))
            return response.render() if isinstance(response, Response) else response

        setattr(self, method, lambda *_, **__: _answer_in_steps(request, self.actor, key, respond))


def _answer_in_steps(request: Request, user: User, key: str, respond: Callable[[], HttpResponse]) -> HttpResponse:
    def unanswered() -> HttpResponse:
        raise _Unanswered

    with holding(f"key {user.pk} {key!a}", seconds=REPEAT_WAITS_SECONDS):
        with suppress(_Unanswered):
            return answer_once(request, user, key, unanswered)
        token = _key.set((user, key))
        try:
            response = respond()
        finally:
            _key.reset(token)
        return answer_once(request, user, key, lambda: response)


def store_once(model: type[Row], step: bytes, store: Callable[[], Row]) -> Row:
    """Call `store`, unless an interrupted attempt with this request's key has made that step: then return its row."""
    if (keyed := _key.get()) is None:
        return store()
    user, key = keyed
    name = "step " + hashlib.sha256(key.encode() + b"\n" + step).hexdigest()
    with transaction.atomic():
        made = StoredAnswer.objects.filter(user=user, key=name).first()
        if made and (row := model._default_manager.filter(pk=int(bytes(made.body))).first()):
            return row
        row = store()
        facts = {"body": b"%d" % row.pk, "created_at": timezone.now()}
        StoredAnswer.objects.update_or_create(user=user, key=name, defaults=facts)
        return row
