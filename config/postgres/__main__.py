"""Stop the server in the given folder if nobody uses it. A lifeline runs this after its process was killed."""

import sys
from pathlib import Path

from config.postgres.server import Server

Server(Path(sys.argv[1])).stop_if_unused()
