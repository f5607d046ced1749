from django.apps import AppConfig
from django.db.backends.signals import connection_created
from django.db.models.signals import post_migrate

import core.search  # noqa: F401
from core.locks import limit_waits
from core.queue import install_schedules


class CoreConfig(AppConfig):
    name = "core"
    verbose_name = "Settings"

    def ready(self) -> None:
        connection_created.connect(limit_waits)
        post_migrate.connect(install_schedules, sender=self)
