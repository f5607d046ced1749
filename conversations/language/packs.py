"""Finds what is known of each language: a folder of TOML files, named by its code."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

import core

FOLDER = Path(core.__file__).parent / "languages"
DEFAULT_LANGUAGE = "en"


@cache
def languages() -> tuple[str, ...]:
    """The codes of the known languages, the default first."""
    codes = (path.parent.name for path in FOLDER.glob("*/language.toml"))
    return tuple(sorted(codes, key=lambda code: (code != DEFAULT_LANGUAGE, code)))


@cache
def pack(language: str, name: str) -> dict[str, Any]:
    path = FOLDER / language / f"{name}.toml"
    try:
        return tomllib.loads(path.read_text(encoding="utf-8"))
    except tomllib.TOMLDecodeError as error:
        raise ValueError(f"{path} is not valid TOML: {error}") from error


def listed(table: dict[str, Any], prefix: str = "") -> dict[str, list[str]]:
    """Turn nested tables of comma-separated text into lists under dotted names."""
    lists: dict[str, list[str]] = {}
    for key, value in table.items():
        if isinstance(value, dict):
            lists |= listed(value, f"{prefix}{key}.")
        else:
            lists[prefix + key] = [part.strip() for part in value.replace("\n", ",").split(",") if part.strip()]
    return lists
