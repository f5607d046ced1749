"""Who may do what. Services, the console and the API check the same permission names."""

from django.db.models import QuerySet

from core.errors import Forbidden
from core.grants import roles_with
from core.models import Role, User


def require(actor: User | None, permission: str) -> None:
    """Refuse a person who lacks the permission. No actor means Backdesk itself or the operator at the command line."""
    if actor is not None and not actor.has_perm(permission):
        roles = " or ".join(Role(role).label.lower() for role in roles_with(permission))
        raise Forbidden(f"{actor} may not do this. It needs the role {roles}.")


def holders(permission: str) -> QuerySet[User]:
    """The active people who have the permission."""
    return User.objects.filter(is_active=True, roles__overlap=roles_with(permission))
