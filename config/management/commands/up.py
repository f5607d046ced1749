from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from config.address import Address, add_web_arguments
from config.database import Database
from config.supervisor.run import Supervisor


class Command(BaseCommand):
    help = "Run the database, the migrations, the worker and the web server, until Ctrl-C or SIGTERM."
    requires_system_checks = ()
    needs_database = False  # it opens the database itself, once it knows that the port is free
    database: Database

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--demo", action="store_true", help="Run an invented hotel, in a database of its own.")
        add_web_arguments(parser)

    def handle(self, *, host: str, port: int, processes: int, **options: Any) -> None:
        Supervisor(self.database, Address(host, port), processes=processes, say=self._say).run()

    def _say(self, text: str) -> None:
        self.stdout.write(f"{text}\n")
        self.stdout.flush()
