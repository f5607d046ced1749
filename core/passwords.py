"""The lock-out after wrong passwords: whom it counts against, and what lifts it."""

from typing import Any

from axes.utils import reset
from django.http import HttpRequest

from core.models import User


def counted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Signing in ignores capitals, so each spelling of a name must count against the same colleague."""
    typed = str((credentials or request.POST).get("username") or "").replace("\x00", "")
    try:
        return User.objects.get_by_natural_key(typed).username
    except User.DoesNotExist:
        return typed.lower()


class LiftLockOut:
    """Listed as a password validator, since Django tells those of every new password, `changepassword`'s too."""

    def validate(self, password: str, user: User | None = None) -> None:
        return None

    def get_help_text(self) -> str:
        return "A new password ends a lock-out."

    def password_changed(self, password: str, user: User) -> None:
        reset(username=user.username)
