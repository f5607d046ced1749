"""Fetches conda-forge's build of a program that this machine lacks."""

import asyncio
import os
import shutil
import sys
from pathlib import Path

import platformdirs

from core.file_locks import locked


class NotFetched(Exception):
    """The message is the reason, on one line."""


def downloads() -> Path:
    """Shared by all of a user's state folders. Root's own home is closed to the account that runs PostgreSQL."""
    return Path("/var/lib/backdesk") if os.geteuid() == 0 else platformdirs.user_data_path("backdesk")


def fetched(package: str) -> list[Path]:
    """The folders of its programs, the newest first."""
    return [marker.with_name("bin") for marker in sorted(downloads().glob(f"{package}-*/complete"), reverse=True)]


def fetch(package: str, versions: str, title: str) -> Path:
    """Its folder of programs. It counts only once it is marked complete, so an interrupted fetch is redone."""
    umask = os.umask(0o022 if os.geteuid() == 0 else 0o077)
    try:
        downloads().mkdir(parents=True, exist_ok=True)
        with locked(downloads() / "download.lock"):
            print(f"Downloading {title}. This happens once.", file=sys.stderr)
            return asyncio.run(_install(package, versions))
    except Exception as error:  # rattler's errors share no base class
        raise NotFetched(" ".join(str(error).split())) from error
    finally:
        os.umask(umask)


async def _install(package: str, versions: str) -> Path:
    import rattler  # large, and needed once

    cache = downloads() / "download-cache"
    records = await rattler.solve(
        ["conda-forge"],
        [f"{package} {versions}"],
        gateway=rattler.Gateway(cache_dir=cache / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    version = next(str(record.version) for record in records if record.name.normalized == package)
    prefix = downloads() / f"{package}-{version}"
    if not (prefix / "complete").exists():
        await rattler.install(records, prefix, cache_dir=cache / "packages", show_progress=False)
        (prefix / "complete").touch()
    shutil.rmtree(cache, ignore_errors=True)
    return prefix / "bin"
