"""Outside servers that misbehave, on loopback."""

import time
from contextlib import suppress
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Thread


class Server(ThreadingTCPServer):
    """Runs while it is entered. It counts its `calls`, and how many are still `open`."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.port, self.is_closed, self._calls = self.server_address[1], False, []

    def __enter__(self):
        Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.is_closed = True
        self.shutdown()
        self.server_close()

    @property
    def calls(self):
        return len(self._calls)

    @property
    def open(self):
        return sum(call.fileno() >= 0 for call in self._calls)


class _Handler(StreamRequestHandler):
    def handle(self):
        self.server._calls.append(self.connection)
        with suppress(OSError):
            self.server.talk(self.rfile, self.wfile.write)


class Trickler(Server):
    """Begins an answer, and adds a byte often enough that no timeout for a single read is ever met."""

    def __init__(self, beginning):
        super().__init__()
        self.beginning = beginning

    def talk(self, lines, say):
        say(self.beginning)
        while not self.is_closed:
            time.sleep(0.1)
            say(b"a")


class MailServer(Server):
    """Greets its first callers with `greetings`. It takes `mails` from the others, and answers RCPT with `verdict`."""

    def __init__(self, greetings=(), verdict=b"250 ok"):
        super().__init__()
        self.greetings, self.verdict, self.mails = list(greetings), verdict, []

    def talk(self, lines, say):
        say((self.greetings.pop(0) if self.greetings else b"220 ready") + b"\r\n")
        for line in lines:
            command = line[:4].upper()
            if command == b"DATA":
                say(b"354 go\r\n")
                self.mails.append(b"".join(iter(lines.readline, b".\r\n")))
            say({b"QUIT": b"221 bye", b"RCPT": self.verdict}.get(command, b"250 ok") + b"\r\n")
