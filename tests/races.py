"""Runs calls at the same moment, each on a connection of its own. Needs `django_db(transaction=True)`."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier, BrokenBarrierError

from django.db import connection


def race(*calls):
    """Each call's result, or the exception that it raised, in the order given."""
    start = Barrier(len(calls))

    def run(call):
        try:
            connection.ensure_connection()
            start.wait(30)
            return call()
        except Exception as error:
            return error
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def meet_after(function, *, parties=2, patience=1.0):
    """Wrap a read so that racers wait for each other after it. Under a lock the other never comes, and each goes on."""
    meeting = Barrier(parties)

    def wrapped(*args, **kwargs):
        result = function(*args, **kwargs)
        with suppress(BrokenBarrierError):
            meeting.wait(patience)
        return result

    return wrapped
