"""The system account that PostgreSQL runs as. It refuses to be root."""

import os
import pwd
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from config.errors import StartError

UNPRIVILEGED = ("backdesk", "postgres", "nobody")


def is_root() -> bool:
    return os.geteuid() == 0


@dataclass(frozen=True)
class Account:
    uid: int
    gid: int

    @classmethod
    def for_cluster(cls, data: Path) -> "Account":
        if not is_root():
            return cls(os.geteuid(), os.getegid())
        if data.exists() and (status := data.stat()).st_uid != 0:
            return cls(status.st_uid, status.st_gid)
        for name in UNPRIVILEGED:
            with suppress(KeyError):
                entry = pwd.getpwnam(name)
                return cls(entry.pw_uid, entry.pw_gid)
        raise StartError("PostgreSQL will not run as root. Create a user named backdesk, or set DATABASE_URL.")

    @property
    def process_options(self) -> dict[str, Any]:
        """Arguments for `subprocess`. The environment is bare, since PG* variables would steer the server."""
        options: dict[str, Any] = {"cwd": "/", "env": {"PATH": os.defpath, "LC_ALL": "C"}}
        if is_root():
            options |= {"user": self.uid, "group": self.gid, "extra_groups": []}
        return options

    def make_folder(self, path: Path) -> None:
        """Create a folder that only this account can enter. One that is there already must be such a folder."""
        try:
            path.mkdir(mode=0o700)
        except FileExistsError:
            status = path.lstat()
            if status.st_uid != self.uid or status.st_mode & 0o077:
                raise StartError(f"{path} must belong to user {self.uid} and have mode 700.") from None
        else:
            os.chown(path, self.uid, self.gid)
