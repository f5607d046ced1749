"""django-q2's table as three queues, with a short lease, pauses between attempts, and an end to trying.

An entry's `key` names its queue, and its `lock` is the time from which it may be taken. A cluster is handed only
`attempt`, which runs the entry's function and then deletes the entry, puts it off or gives it up.
"""

import io
import logging
import pickle
import random
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from threading import Event, Thread
from typing import Any

from django.core.signing import BadSignature, b64_decode
from django.db import DatabaseError, InterfaceError, close_old_connections, connection, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string
from django_q.brokers.orm import ORM
from django_q.conf import Conf
from django_q.exceptions import TimeoutException
from django_q.models import OrmQ
from django_q.signing import SignedPackage

from core import given_up
from core.errors import Refusal
from core.queue import LANES, Hopeless, Lane, NotYet, is_declared, is_periodic, terms_of

LEASE = timedelta(minutes=1)  # renewed for as long as the task runs
YIELDING = ".later"  # sorts after its lane's own name

Package = dict[str, Any]
logger = logging.getLogger(__name__)


class Broker(ORM):
    """Named after a lane, it serves that one. Under the site's own name, as django-q2 makes it, it serves them all."""

    def enqueue(self, task: str) -> int:
        key = _queue_for(SignedPackage.loads(task)["func"])
        return self.get_connection().create(key=key, payload=task, lock=timezone.now()).pk

    def dequeue(self) -> list[tuple[Any, str]]:
        lanes = [lane for lane in LANES if self.list_key in (lane.name, Conf.PREFIX)]
        due = self.get_connection().filter(lock__lte=timezone.now())
        # Release 1.0 kept every task under the site's name.
        waiting = due.filter(key__in=[Conf.PREFIX, *_queues_of(lanes)])
        if entry := waiting.order_by(*["key"] * (len(lanes) == 1), "lock", "id").first():
            return _take(entry)
        time.sleep(Conf.POLL)
        return []

    def acknowledge(self, task_id: Any) -> None:
        """`attempt` has settled the entry."""


def entries_of(lane: Lane) -> QuerySet[OrmQ]:
    return OrmQ.objects.filter(key__in=_queues_of([lane]))


def read_package(payload: str) -> Package | None:
    """One that another secret key signed is trusted only as far as naming one of our tasks, with plain ids."""
    with suppress(BadSignature):
        return SignedPackage.loads(payload)
    with suppress(Exception):  # a damaged pickle can raise anything
        found = _PlainValues(io.BytesIO(b64_decode(payload.partition(":")[0].encode()))).load()
        if is_declared(found["func"]) and all(type(each) in (int, str) for each in found["args"]):
            return {"func": found["func"], "args": tuple(found["args"]), "kwargs": {}}
    return None


class _PlainValues(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if module != "datetime":
            raise pickle.UnpicklingError(name)
        return super().find_class(module, name)


def _queue_for(path: str) -> str:
    terms = terms_of(path)
    return terms.lane.name + YIELDING * terms.yields


def _queues_of(lanes: Sequence[Lane]) -> list[str]:
    return [lane.name + suffix for lane in lanes for suffix in ("", YIELDING)]


@transaction.atomic
def _take(entry: OrmQ) -> list[tuple[Any, str]]:
    unchanged, now = OrmQ.objects.filter(pk=entry.pk, lock=entry.lock), timezone.now()
    if (package := read_package(entry.payload)) is None:
        if unchanged.delete()[0]:
            reason = "It was signed with another secret key. Give every host the same BACKDESK_SECRET_KEY."
            given_up.record("", reason=reason, now=now, title="A task that could not be read")
        return []
    path = package["func"]
    if entry.key != _queue_for(path):
        unchanged.update(key=_queue_for(path))
        return []
    if not unchanged.update(lock=now + LEASE):
        return []
    order = {"id": package.get("id", str(entry.pk)), "name": path[-100:], "started": now, "save": False}
    call = {"func": attempt, "args": (entry.pk, now + LEASE), "kwargs": {}, "timeout": terms_of(path).lane.seconds}
    return [(entry.pk, SignedPackage.dumps(order | call))]


def attempt(entry_id: int, lease: datetime) -> None:
    """Run an entry once, unless it waited so long for a free worker that it has been taken again."""
    leased, entry = OrmQ.objects.filter(pk=entry_id, lock=lease), OrmQ.objects.filter(pk=entry_id)
    if (row := leased.first()) is None or (package := read_package(row.payload)) is None:
        return
    path, earlier = package["func"], package.get("attempts", 0)
    lane = terms_of(path).lane
    # Counted beforehand, so that a task which kills its worker comes to an end too.
    counted = SignedPackage.dumps(package | {"attempts": earlier + 1})
    if not leased.update(payload=counted, lock=timezone.now() + LEASE):
        return
    try:
        if earlier > len(lane.pauses):
            raise Hopeless("Its worker stopped before it could finish.")
        with _lease_renewed(entry_id):
            import_string(path)(*package["args"], **package["kwargs"])
    except NotYet:
        # Spread out by their number, or a hundred that wait for one hanging server would keep the workers asking.
        pause = timedelta(seconds=random.uniform(1, 2 + entries_of(lane).count() / 2))
        entry.update(payload=row.payload, lock=timezone.now() + pause)
    except (Exception, TimeoutException) as error:
        logger.exception("Attempt %d at %s failed", earlier + 1, path)
        if not connection.in_atomic_block:
            close_old_connections()
        if earlier < len(lane.pauses) and not isinstance(error, Hopeless):
            entry.update(lock=timezone.now() + timedelta(seconds=lane.pauses[earlier]))
        else:
            _give_up(entry, package, _reason(error, lane))
        if isinstance(error, TimeoutException):
            raise  # so that the cluster replaces this worker, which may have been cut off anywhere
    else:
        entry.delete()
        if is_periodic(path):
            given_up.forget(path)


def _reason(error: BaseException, lane: Lane) -> str:
    """Only our own messages are kept: a library's may quote a guest."""
    if isinstance(error, Refusal | Hopeless):
        return str(error)
    if isinstance(error, TimeoutException):
        return f"It did not finish within {lane.seconds:,} seconds."
    return f"It failed with {type(error).__name__}. The log has the details."


@transaction.atomic
def _give_up(entry: QuerySet[OrmQ], package: Package, reason: str) -> None:
    entry.delete()
    given_up.record(package["func"], *package["args"], reason=reason, now=timezone.now())
    if tell := terms_of(package["func"]).when_given_up:
        tell(*package["args"], reason=reason)


@contextmanager
def _lease_renewed(entry_id: int) -> Iterator[None]:
    ended = Event()

    def renew() -> None:
        while not ended.wait(LEASE.total_seconds() / 4):
            with suppress(DatabaseError, InterfaceError, Refusal):
                OrmQ.objects.filter(pk=entry_id).update(lock=timezone.now() + LEASE)
            connection.close()

    renewing = Thread(target=renew, daemon=True)
    renewing.start()
    try:
        yield
    finally:
        ended.set()
        renewing.join()
