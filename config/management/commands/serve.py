from argparse import ArgumentParser
from copy import deepcopy
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.db import connections
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from config.address import Address, add_web_arguments, whole_number

STOP_SECONDS = 10


class Command(BaseCommand):
    help = "Run the web server alone. `up` runs this for you."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_web_arguments(parser)
        parser.add_argument("--threads", type=whole_number, default=16, help="Threads in each process (default: 16).")

    def handle(self, *, host: str, port: int, processes: int, threads: int, **options: Any) -> None:
        numeric_host = Address(host, port).require_free()
        connections.close_all()  # a connection must not cross a fork
        Granian(
            "config.wsgi:application",
            address=numeric_host,
            port=port,
            interface=Interfaces.WSGI,
            websockets=False,
            workers=processes,
            blocking_threads=threads,
            backpressure=2048,  # open connections for each process: every guest's phone keeps one
            workers_kill_timeout=STOP_SECONDS,
            # It warns of more threads than cores, but ours mostly wait for PostgreSQL or a model.
            log_level=LogLevels.error,
            log_dictconfig=deepcopy(settings.LOGGING),
        ).serve()
