"""`Idempotency-Key` for a request that commits in several steps.

One transaction around such a request would gather every step's locks, in whatever order the client chose. So the key
is held by name, each step is remembered in its own transaction, and the answer is stored at the end.
"""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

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


class Steps(Protocol):
    """Remembers the id of the row that each step of some work has stored."""

    def made(self, step: str) -> int | None: ...

    def note(self, step: str, pk: int) -> None: ...


@dataclass(frozen=True)
class _KeyedSteps:
    user: User
    key: str

    def made(self, step: str) -> int | None:
        found = StoredAnswer.objects.filter(user=self.user, key=self._name(step)).first()
        return int(bytes(found.body)) if found else None

    def note(self, step: str, pk: int) -> None:
        facts = {"body": b"%d" % pk, "created_at": timezone.now()}
        StoredAnswer.objects.update_or_create(user=self.user, key=self._name(step), defaults=facts)

    def _name(self, step: str) -> str:
        return "step " + hashlib.sha256(f"{self.key}\n{step}".encode()).hexdigest()


_steps: ContextVar[Steps | None] = ContextVar("steps", default=None)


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
        with resuming(_KeyedSteps(user, key)):
            response = respond()
        return answer_once(request, user, key, lambda: response)


@contextmanager
def resuming(steps: Steps) -> Iterator[None]:
    """In this block, `store_once` skips what `steps` remembers, and adds the rest to it."""
    token = _steps.set(steps)
    try:
        yield
    finally:
        _steps.reset(token)


def store_once(model: type[Row], step: bytes, store: Callable[[], Row]) -> Row:
    """Call `store`, unless an earlier attempt at the same work has made that step: then return its row."""
    if (steps := _steps.get()) is None:
        return store()
    name = hashlib.sha256(model._meta.label.encode() + b"\n" + step).hexdigest()
    with transaction.atomic():
        if (made := steps.made(name)) and (row := model._default_manager.filter(pk=made).first()):
            return row
        row = store()
        steps.note(name, row.pk)
        return row
