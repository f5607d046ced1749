"""Which model is set up, if any."""

import os
from dataclasses import dataclass, field

DEFAULT_MODEL = "openai/gpt-oss-120b"
DEFAULT_TIMEOUT = 12.0


@dataclass(frozen=True)
class Service:
    key: str = field(repr=False)
    model: str
    base_url: str | None  # None is Groq's own
    timeout: float  # seconds for one answer, a retry included


def service() -> Service | None:
    key = os.environ.get("GROQ_API_KEY", "").strip()
    if not key:
        return None
    model = os.environ.get("GROQ_MODEL", "").strip() or DEFAULT_MODEL
    return Service(key, model, os.environ.get("GROQ_BASE_URL", "").strip() or None, _timeout())


def is_on() -> bool:
    return service() is not None


def _timeout() -> float:
    try:
        seconds = float(os.environ.get("GROQ_TIMEOUT", ""))
    except ValueError:
        return DEFAULT_TIMEOUT
    return seconds if 0 < seconds <= 3600 else DEFAULT_TIMEOUT
