"""For the tools that run outside pytest."""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

import django

from config.database import Database
from tests.config.running import LEFT_OUT


@contextmanager
def throwaway_database(settings):
    """Set Django up on a new, migrated database, with no outside service. Yields it, and its state folder."""
    for name in list(os.environ):
        if name.startswith(LEFT_OUT):
            del os.environ[name]
    with tempfile.TemporaryDirectory(prefix="backdesk-") as folder:
        os.environ |= {"BACKDESK_HOME": folder, "DJANGO_SETTINGS_MODULE": settings}
        database = Database.from_environment(demo=False)
        os.environ["DATABASE_URL"] = database.url
        django.setup()
        with database.opened():
            yield database, Path(folder)
