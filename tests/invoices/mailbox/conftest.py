import pytest
from django.utils import timezone

from invoices.mailbox import polling
from tests.invoices.mailbox.dovecot import dovecot, inbox  # noqa: F401


@pytest.fixture
def poll(run_queue):
    """poll() is a minute of the worker's: a check, and the reading of what it kept."""

    def go():
        done = polling.check(now=timezone.now())
        run_queue()
        return done

    return go
