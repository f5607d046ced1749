from django.db import connection
from django.db.transaction import TransactionManagementError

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
    while not (rows := list(Policy.objects.raw(_LOCK, [PATIENCE]))):
        Policy.objects.bulk_create([Policy(pk=Policy.ID)], ignore_conflicts=True)
    return rows[0]
