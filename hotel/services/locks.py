from django.db import OperationalError
from django.db.models import Func, TextField, Value
from psycopg.errors import LockNotAvailable

from core.errors import Conflict
from hotel.models import Policy

PATIENCE = "15s"


def lock_hotel() -> Policy:
    """Take the hotel's one lock until the transaction ends, and return the policy as it then stands.

    Read stays, rooms and approvals only afterwards, and take no other lock before it. Outside a transaction, Django
    refuses to run it.
    """
    # PostgreSQL evaluates the select list before it waits for the row, so the timeout costs no second round trip.
    timeout = Func(Value("lock_timeout"), Value(PATIENCE), Value(True), function="set_config", output_field=TextField())
    row = Policy.objects.select_for_update().annotate(timeout=timeout)
    try:
        try:
            return row.get(pk=Policy.ID)
        except Policy.DoesNotExist:
            Policy.objects.bulk_create([Policy(pk=Policy.ID)], ignore_conflicts=True)
            return row.get(pk=Policy.ID)
    except OperationalError as error:
        if isinstance(error.__cause__, LockNotAvailable):
            raise Conflict("The hotel's records are busy, perhaps with an import. Try again.", code="busy") from error
        raise
