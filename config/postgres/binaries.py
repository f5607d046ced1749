"""Find PostgreSQL's programs on this machine, or fetch them once."""

import asyncio
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import platformdirs

from config.errors import StartError
from config.locks import locked
from config.postgres.account import Account, is_root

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


def downloads() -> Path:
    """Shared by all of a user's state folders. Root's own home is closed to the account that runs the server."""
    return Path("/var/lib/backdesk") if is_root() else platformdirs.user_data_path("backdesk")


def fetch(*, major: int | None = None) -> Path:
    """Install conda-forge's build. It counts only once it is marked complete, so an interrupted fetch is redone."""
    umask = os.umask(0o022 if is_root() else 0o077)
    try:
        downloads().mkdir(parents=True, exist_ok=True)
        with locked(downloads() / "download.lock"):
            return asyncio.run(_install(f"postgresql {major}.*" if major else f"postgresql >={OLDEST_MAJOR}"))
    except Exception as error:  # rattler's errors share no base class
        reason = " ".join(str(error).split())
        raise StartError(
            f"PostgreSQL {major or f'{OLDEST_MAJOR}+'} is not installed and could not be downloaded ({reason}). "
            "Install it, or set DATABASE_URL."
        ) from error
    finally:
        os.umask(umask)


async def _install(spec: str) -> Path:
    import rattler  # large, and needed once

    print("Downloading PostgreSQL. This happens once.", file=sys.stderr)
    cache = downloads() / "download-cache"
    records = await rattler.solve(
        ["conda-forge"],
        [spec],
        gateway=rattler.Gateway(cache_dir=cache / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    version = next(str(record.version) for record in records if record.name.normalized == "postgresql")
    prefix = downloads() / f"postgresql-{version}"
    if not (prefix / "complete").exists():
        await rattler.install(records, prefix, cache_dir=cache / "packages", show_progress=False)
        (prefix / "complete").touch()
    shutil.rmtree(cache, ignore_errors=True)
    return prefix / "bin"


def _candidates() -> Iterator[Path]:
    for entry in os.get_exec_path():
        if os.access(program := Path(entry, "postgres"), os.X_OK):
            yield program.resolve().parent
    for pattern in USUAL_PLACES:
        yield from sorted(Path("/").glob(pattern), reverse=True)
    for marker in sorted(downloads().glob("postgresql-*/complete"), reverse=True):
        yield marker.with_name("bin")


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
