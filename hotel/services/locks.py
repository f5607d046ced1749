from django.db import OperationalError, connection
from django.db.transaction import TransactionManagementError
from psycopg.errors import LockNotAvailable

from core.errors import Conflict
from hotel.models import Policy

PATIENCE = "15s"
# PostgreSQL evaluates the select list before it waits for the row, so the timeout costs no second round trip.
_LOCK = "SELECT *, set_config('lock_timeout', %s, true) FROM hotel_policy FOR UPDATE"


def lock_hotel() -> Policy:
    """Take the hotel's one lock until the transaction ends, and return the policy as it then stands.

    Read stays, rooms and approvals only afterwards, and lock no other row before it.
    """
    if not connection.in_atomic_block:
        raise TransactionManagementError("Outside a transaction, the hotel's lock would end at once.")
    try:
        while not (rows := list(Policy.objects.raw(_LOCK, [PATIENCE]))):
            Policy.objects.bulk_create([Policy(pk=Policy.ID)], ignore_conflicts=True)
    except OperationalError as error:
        if isinstance(error.__cause__, LockNotAvailable):
            raise Conflict("The hotel's records are busy, perhaps with an import. Try again.", code="busy") from error
        raise
    return rows[0]
