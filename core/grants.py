"""Every app's GRANTS in one table. Permissions live in code, so a check costs no query."""

from functools import cache

from core.discovery import app_modules
from core.roles import Role


@cache
def granted_to(role: str) -> frozenset[str]:
    return frozenset(name for module in app_modules("roles") for name in module.GRANTS.get(role, ()))


def roles_with(permission: str) -> list[str]:
    return [role for role in Role.values if role == Role.ADMIN or permission in granted_to(role)]
