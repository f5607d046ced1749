from django.apps import AppConfig
from django.db.models.signals import post_migrate

from core.queue import install_schedules


class CoreConfig(AppConfig):
    name = "core"
    verbose_name = "Settings"

    def ready(self) -> None:
        post_migrate.connect(install_schedules, sender=self)
