"""One server, shared by every process that uses its folder: the first one in starts it, the last one out stops it.

Three file locks arrange that. `control.lock` is held while starting or stopping. `users.lock` is shared by the
processes that need the server. `server.lock` is inherited by the server's own processes, so it is free only when
the last of them has gone.
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

import psutil

from config.errors import StartError
from config.postgres import binaries
from config.postgres.account import Account, is_root
from config.processes import Lifeline, python
from core.file_locks import locked, try_lock

USER = "backdesk"
LONGEST_SOCKET_FOLDER = 85  # a socket's whole path is limited to 103 bytes on macOS
PATIENCE_SECONDS = 30
SETTINGS = {
    "listen_addresses": "",
    "port": "5432",  # only names the socket
    "max_connections": "200",
    "logging_collector": "on",
    "log_destination": "jsonlog",
    "log_directory": "../log",
    "log_filename": "postgres-%a.log",
    "log_truncate_on_rotation": "on",
    # A failed statement and its details can quote a guest or a token.
    "log_min_error_statement": "panic",
    "log_error_verbosity": "terse",
}


class Server:
    def __init__(self, folder: Path, *, settings: Mapping[str, str] | None = None) -> None:
        self.folder = folder.resolve()
        self._cluster = self.folder / "cluster"
        self._data = self._cluster / "data"
        self._name = "backdesk-" + hashlib.sha256(os.fsencode(self.folder)).hexdigest()[:12]
        self._settings = {**SETTINGS, **(settings or {}), "cluster_name": self._name}
        self._child: subprocess.Popen[bytes] | None = None
        self._sockets = self._cluster / "socket"
        if len(os.fsencode(self._sockets)) > LONGEST_SOCKET_FOLDER or set(str(self._sockets)) & set(',"'):
            self._sockets = Path("/tmp", self._name)

    def url(self, database: str) -> str:
        """Known before the server runs, and the same after a restart."""
        return f"postgresql://{USER}@{quote(str(self._sockets), safe='')}:{SETTINGS['port']}/{database}"

    def programs(self) -> Path:
        """The folder of `postgres` and `initdb`, in the major version that made this cluster."""
        version = self._data / "PG_VERSION"
        major = int(version.read_text()) if version.exists() else None
        return binaries.find(Account.for_cluster(self._data), major=major)

    @contextmanager
    def running(self) -> Iterator[None]:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lifeline = Lifeline(python("config.postgres", str(self.folder)))
        try:
            with ExitStack() as use:
                with locked(self.folder / "control.lock"):
                    use.enter_context(locked(self.folder / "users.lock", shared=True))
                self.start()
                yield
        finally:
            self.stop_if_unused()
            lifeline.cut()

    def is_alive(self) -> bool:
        return self._postmaster() is not None

    def start(self) -> None:
        """Return once the server takes connections, whoever started it."""
        with locked(self.folder / "control.lock"):
            if self._status() == "stopping":
                self._stop()
            if not self.is_alive():
                self._launch()
            # No deadline: recovery after a crash takes as long as it takes.
            while self._status() != "ready":
                launching = self._child is not None and self._child.poll() is None
                if not launching and not self.is_alive():
                    raise StartError(f"PostgreSQL did not start: {self._last_words()} (logs: {self._cluster / 'log'})")
                time.sleep(0.02)

    def kill(self) -> None:
        """End a server that no longer answers. Its next start recovers every committed write."""
        if postmaster := self._postmaster():
            with suppress(psutil.NoSuchProcess):
                for process in [postmaster, *postmaster.children()]:
                    with suppress(psutil.NoSuchProcess):
                        process.kill()
            self._wait_for_exit()

    def stop_if_unused(self) -> None:
        if not self.folder.exists():
            return
        with locked(self.folder / "control.lock"), (self.folder / "users.lock").open("a") as users:
            if try_lock(users):
                self._stop()
                if self._sockets.parent != self._cluster:
                    with suppress(OSError):
                        self._sockets.rmdir()

    def _stop(self) -> None:
        if postmaster := self._postmaster():
            with suppress(psutil.NoSuchProcess):
                postmaster.send_signal(signal.SIGINT)  # PostgreSQL's "fast" shutdown
            if not self._wait_for_exit():
                self.kill()

    def _wait_for_exit(self) -> bool:
        with (self.folder / "server.lock").open("a") as lock:
            gone = try_lock(lock, seconds=PATIENCE_SECONDS)
        if gone and self._child:
            self._child.wait()
        return gone

    def _launch(self) -> None:
        account, programs = Account.for_cluster(self._data), self.programs()
        for folder in (self._cluster, self._sockets):
            account.make_folder(folder)
        with (self.folder / "server.lock").open("a") as lock, self._cluster_path() as (cluster, descriptor):
            if not try_lock(lock, seconds=PATIENCE_SECONDS):
                raise StartError(f"A PostgreSQL that this process cannot reach is still using {self.folder}.")
            options = {**account.process_options, "pass_fds": [lock.fileno(), descriptor], "start_new_session": True}
            if not self._data.exists():
                self._create(programs, cluster, options)
            # The lock proves these stale. PostgreSQL would trust the process id in them, which may be in use again.
            for stale in (self._data / "postmaster.pid", *self._sockets.glob(".s.PGSQL.*")):
                stale.unlink(missing_ok=True)
            sockets = cluster / "socket" if self._sockets.parent == self._cluster else self._sockets
            settings = {**self._settings, "unix_socket_directories": f'"{sockets}"'}
            with (self.folder / "start.log").open("w") as log:
                self._child = subprocess.Popen(
                    [programs / "postgres", "-D", cluster / "data", *(f"--{k}={v}" for k, v in settings.items())],
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                    **options,
                )

    def _create(self, programs: Path, cluster: Path, options: dict) -> None:
        """Build the cluster aside and then rename it, so that an interrupted first start leaves no half of one."""
        shutil.rmtree(self._cluster / "unfinished", ignore_errors=True)
        locale = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
        command: list[str | Path] = [programs / "initdb", "-D", cluster / "unfinished", f"--username={USER}"]
        command += ["--encoding=UTF8", f"--locale={locale}", "--data-checksums"]
        command += ["--auth-local=trust", "--auth-host=reject"]  # the socket's private folder is the gate
        if self._settings.get("fsync") == "off":
            command.append("--no-sync")
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, **options)
        if done.returncode:
            raise StartError(f"PostgreSQL could not set up {self._data}: {' '.join(done.stderr.split())}")
        (self._cluster / "unfinished").rename(self._data)

    @contextmanager
    def _cluster_path(self) -> Iterator[tuple[Path, int]]:
        """The cluster's folder as the server names it, and a descriptor for the server to inherit.

        Under root the server runs as another user, to whom the folders above are closed (/root, the state folder).
        It is handed its own folder already open, so none of them has to be opened up.
        """
        descriptor = os.open(self._cluster, os.O_RDONLY)
        try:
            handed = Path(f"/proc/self/fd/{descriptor}")
            yield (handed if is_root() and handed.exists() else self._cluster), descriptor
        finally:
            os.close(descriptor)

    def _pid_file(self) -> list[str]:
        try:
            return (self._data / "postmaster.pid").read_text().splitlines()
        except FileNotFoundError:
            return []

    def _postmaster(self) -> psutil.Process | None:
        if self._child:
            self._child.poll()
        with suppress(IndexError, ValueError, psutil.Error):
            process = psutil.Process(int(self._pid_file()[0]))
            if f"--cluster_name={self._name}" in process.cmdline():
                return process
        return None

    def _status(self) -> str:
        lines = self._pid_file()
        return lines[7].strip() if len(lines) > 7 and self.is_alive() else ""

    def _last_words(self) -> str:
        lines = (self.folder / "start.log").read_text(errors="replace").splitlines()
        return next((line for line in lines if "FATAL" in line or "PANIC" in line), "it stopped while starting")
