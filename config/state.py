"""The state folder: the embedded database, the secret key and the logs."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs

from config.errors import StartError


def home() -> Path:
    """Created on first use, for its owner alone. One that exists keeps its permissions."""
    chosen = os.environ.get("BACKDESK_HOME")
    folder = Path(chosen).expanduser().absolute() if chosen else platformdirs.user_data_path("backdesk")
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unusable(folder, error) from error
    return folder


def secret_key() -> str:
    """Generated once. Of several processes that start together, all end with the same one."""
    path = home() / "secret-key"
    try:
        if not path.exists():
            with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
                print(secrets.token_urlsafe(50), file=draft, flush=True)
                os.fsync(draft.fileno())
                with suppress(FileExistsError):
                    os.link(draft.name, path)
        return path.read_text().strip()
    except OSError as error:
        raise _unusable(path.parent, error) from error


def _unusable(folder: Path, error: OSError) -> StartError:
    return StartError(f"Cannot use the state folder {folder}: {error.strerror}. Choose another with BACKDESK_HOME.")
