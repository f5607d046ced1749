"""Bearer secrets. They are random enough that a plain SHA-256 is safe to store."""

import hashlib
import secrets

PREFIX = "bd_"  # lets the log formatter, and secret scanners, recognise one


def new_token() -> str:
    return PREFIX + secrets.token_urlsafe(30)


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
