"""Where the web server listens."""

import errno
import socket
from argparse import ArgumentParser, ArgumentTypeError
from dataclasses import dataclass

import psutil

from config.errors import StartError

LOOPBACK_FOR = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def whole_number(text: str, *, most: int = 65535) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= most):
        raise ArgumentTypeError(f"{text!r} is not a number from 1 to {most}")
    return int(text)


def add_web_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="Address to listen on (default: this machine only).")
    parser.add_argument("--port", type=whole_number, default=8000, help="Port to listen on (default: 8000).")
    parser.add_argument("--processes", type=whole_number, default=1, help="Web processes (default: 1).")


@dataclass(frozen=True)
class Address:
    host: str
    port: int

    @property
    def reachable_host(self) -> str:
        """How this machine reaches a server that may be listening on every address."""
        return LOOPBACK_FOR.get(self.host, self.host)

    @property
    def names(self) -> list[str]:
        """What a browser may call this server, the best one for a guest's phone first."""
        names = [self.host]
        if self.host in LOOPBACK_FOR:
            cards = psutil.net_if_addrs().values()
            own = [entry.address for card in cards for entry in card if entry.family == socket.AF_INET]
            names = [*sorted(own, key=lambda name: name.startswith("127.")), socket.gethostname()]
        return [f"[{name}]" if ":" in name else name for name in names]

    @property
    def url(self) -> str:
        return f"http://{self.names[0]}:{self.port}"

    def require_free(self) -> str:
        """Return the numeric address. granian shares a port with another granian unasked, so we must look first."""
        try:
            found = socket.getaddrinfo(self.host, self.port, type=socket.SOCK_STREAM)
            family, _, _, _, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
            socket.create_server(address, family=family).close()
        except (OSError, UnicodeError) as error:
            if getattr(error, "errno", None) == errno.EADDRINUSE:
                raise StartError(
                    f"Port {self.port} on {self.host} is in use. Stop what is using it, or choose another with --port."
                ) from error
            reason = str(getattr(error, "strerror", error)).partition(" (while")[0]
            raise StartError(f"Cannot listen on {self.host}, port {self.port}: {reason}.") from error
        return str(address[0])
