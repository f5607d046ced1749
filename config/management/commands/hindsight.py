import signal
import socket
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from config.hindsight.server import HOST, running


class Command(BaseCommand):
    help = "Install a Hindsight server if need be, and run it on loopback until Ctrl-C or SIGTERM."
    requires_system_checks = ()
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8888, help="Default: 8888.")

    def handle(self, *, port: int, **options: Any) -> None:
        try:
            socket.create_server((HOST, port)).close()
        except (OSError, OverflowError) as error:
            raise CommandError(f"Port {port} cannot be used. Choose another with --port.") from error
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        folder = settings.STATE_DIR / "hindsight"
        with suppress(KeyboardInterrupt), running(folder, port, self._say) as server:
            self._say(f"Hindsight is running. Start Backdesk with HINDSIGHT_URL=http://{HOST}:{port}")
            server.wait()
            raise CommandError(f"Hindsight has stopped. Its log is {folder / 'server.log'}")

    def _say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()
