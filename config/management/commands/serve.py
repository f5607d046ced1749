from argparse import ArgumentParser
from copy import deepcopy
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.db import connections
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from config.address import Address, add_web_arguments, whole_number
from config.reception import DEFAULT_THREADS, SERVER_THREADS, open_reception

STOP_SECONDS = 10


class Command(BaseCommand):
    help = "Run the web server alone. `up` runs this for you."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_web_arguments(parser)
        parser.add_argument(
            "--threads",
            type=whole_number,
            default=DEFAULT_THREADS,
            help=f"Threads in each process, shared evenly among three lanes (default: {DEFAULT_THREADS}).",
        )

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
            blocking_threads=SERVER_THREADS,
            backpressure=2048,  # open connections for each process: every guest's phone keeps one
            workers_kill_timeout=STOP_SECONDS,
            # It warns of more threads than cores, but ours mostly wait for PostgreSQL or a model.
            log_level=LogLevels.error,
            log_dictconfig=deepcopy(settings.LOGGING),
        ).serve(target_loader=partial(open_reception, threads), wrap_loader=False)
