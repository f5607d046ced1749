from typing import Any

from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed, MethodNotAllowed
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from core import tokens
from core.access import require
from core.models import ApiToken, User


def bearer_token(request: Request) -> str:
    scheme, _, token = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


class StaffTokenAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, ApiToken] | None:
        if not (token := bearer_token(request)):
            return None
        working = ApiToken.objects.select_related("user").filter(revoked_at=None, user__is_active=True)
        try:
            row = working.get(digest=tokens.digest(token))
        except ApiToken.DoesNotExist:
            raise AuthenticationFailed("This is not a staff token, or it has been revoked.") from None
        return row.user, row

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


def needed_permission(view: Any, method: str) -> str | None:
    """What the view's `needs` says for this action or, failing that, this method."""
    needs = {name.lower(): permission for name, permission in getattr(view, "needs", {}).items()}
    return needs.get(getattr(view, "action", None) or "", needs.get(method.lower().replace("head", "get")))


class HasNeededPermission(BasePermission):
    """What `needs` does not list is open to nobody. An empty name means any member of staff."""

    def has_permission(self, request: Request, view: Any) -> bool:
        if not isinstance(request.user, User):
            return False
        method = request.method or ""
        if method not in view.allowed_methods:
            raise MethodNotAllowed(method)
        permission = needed_permission(view, method)
        if permission:
            require(request.user, permission)
        return permission is not None
