"""Find PostgreSQL's programs on this machine, or fetch them once."""

import os
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

from config.errors import StartError
from config.postgres.account import Account
from core import programs

OLDEST_MAJOR = 15
PROGRAMS = ("postgres", "initdb")
EXTENSIONS = ("btree_gist", "pg_trgm", "unaccent")
USUAL_PLACES = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
    "home/linuxbrew/.linuxbrew/opt/postgresql*/bin",
)


def find(account: Account, *, major: int | None = None) -> Path:
    """The folder of programs that the account can run: of that major version, or else of any that we support."""
    for folder in _candidates():
        found = _major_version(folder, account)
        if found and (found == major if major else found >= OLDEST_MAJOR) and _has_extensions(folder):
            return folder
    return fetch(major=major)


def fetch(*, major: int | None = None) -> Path:
    try:
        return programs.fetch("postgresql", f"{major}.*" if major else f">={OLDEST_MAJOR}", "PostgreSQL")
    except programs.NotFetched as error:
        raise StartError(
            f"PostgreSQL {major or f'{OLDEST_MAJOR}+'} is not installed and could not be downloaded ({error}). "
            "Install it, or set DATABASE_URL."
        ) from error


def _candidates() -> Iterator[Path]:
    for entry in os.get_exec_path():
        if os.access(program := Path(entry, "postgres"), os.X_OK):
            yield program.resolve().parent
    for pattern in USUAL_PLACES:
        yield from sorted(Path("/").glob(pattern), reverse=True)
    yield from programs.fetched("postgresql")


def _major_version(folder: Path, account: Account) -> int | None:
    if not all(os.access(folder / program, os.X_OK) for program in PROGRAMS):
        return None
    try:
        done = subprocess.run(
            [folder / "postgres", "--version"], capture_output=True, text=True, **account.process_options
        )
    except OSError:
        return None
    match = re.search(r"\(PostgreSQL\) (\d+)", done.stdout)
    return int(match[1]) if match else None


def _has_extensions(folder: Path) -> bool:
    """Some systems pack them apart from the server."""
    if (folder / "pg_config").exists():
        done = subprocess.run([folder / "pg_config", "--sharedir"], capture_output=True, text=True)
        shares = [Path(done.stdout.strip())]
    else:
        shares = [folder.parent / "share", *folder.parent.glob("share/p*sql*")]
    return any(all((share / f"extension/{name}.control").exists() for name in EXTENSIONS) for share in shares)
