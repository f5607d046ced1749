"""The tags that memories carry. Build them here, so that writers and readers agree."""

from collections.abc import Iterable

POLICY = "policy"  # holds for every vendor
CLEAN = "clean"  # an invoice that had no finding
ONCE = "once"  # approved as an exception that sets no precedent
AUTOMATIC = "automatic"  # no person decided


def vendor(code: str) -> str:
    return f"vendor:{code}"


def exception(finding: str) -> str:
    return f"exception:{finding}"


def decision(verdict: str) -> str:
    """`approve`, `reject` or `escalate`."""
    return f"decision:{verdict}"


def effect(ruling: str) -> str:
    """`allow` or `forbid`."""
    return f"effect:{ruling}"


def values(tags: Iterable[str], prefix: str) -> list[str]:
    """What follows `prefix:` in each tag that starts so."""
    return [tag.partition(":")[2] for tag in tags if tag.startswith(f"{prefix}:")]


def scope_of(tags: Iterable[str]) -> str:
    """Whom a memory is about: its vendor's tag, or POLICY when it names no vendor."""
    return next((vendor(code) for code in values(tags, "vendor")), POLICY)
