"""Colleagues and their API tokens."""

import secrets
from datetime import datetime
from typing import Any

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from core import audit, tokens
from core.access import require
from core.editing import apply_changes
from core.errors import Refusal
from core.models import ApiToken, Profile, Role, User
from core.profile import profile
from core.webhooks.services import switch_off_webhooks_of


def lock_staff() -> None:
    """One lock for all, or two administrators could each remove the other."""
    Profile.objects.select_for_update().get(id=profile().id)


def _has_administrator() -> bool:
    return User.objects.filter(is_active=True, roles__contains=[Role.ADMIN]).exists()


@transaction.atomic
def save_colleague(
    *, user_id: int | None = None, password: str = "", actor: User | None, now: datetime, **changes: Any
) -> User:
    """Add a colleague, or change one. Someone with no password can use tokens but cannot sign in."""
    require(actor, "core.change_user" if user_id else "core.add_user")
    lock_staff()
    had_administrator = _has_administrator()
    user = User.objects.select_for_update(no_key=True).get(id=user_id) if user_id else User(created_at=now)
    if not user_id:
        user.set_unusable_password()
    changed = apply_changes(user, changes)
    if password:
        _set_password(user, password)
    elif "username" in changed and user.has_usable_password() and user.check_password(user.username):
        raise Refusal("A username cannot be the same as the password.", code="invalid")
    # On a return too: release 1.0 only suspended the access of those whom it removed.
    if user_id and "is_active" in changed:
        _end_access(user, actor=actor, now=now)
    if not user.has_perm("core.change_webhook"):
        switch_off_webhooks_of(user, actor=actor, now=now)
    if had_administrator and not _has_administrator():
        raise Refusal("Backdesk needs one active administrator. Give that role to someone else first.")
    action = "colleague.changed" if user_id else "colleague.added"
    audit.record(action, user, actor=actor, now=now, password_set=bool(password), **changed)
    return user


def _set_password(user: User, password: str) -> None:
    """After the other changes, so that the password is compared with the new names."""
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise Refusal(" ".join(error.messages), code="invalid", details={"password": error.messages}) from error
    user.set_password(password)
    user.save(update_fields=["password"])


def _end_access(user: User, *, actor: User | None, now: datetime) -> None:
    user.times_removed += 1
    user.save(update_fields=["times_removed"])
    for row in user.tokens.filter(revoked_at=None).select_for_update():
        _revoke(row, actor=actor, now=now)


@transaction.atomic
def change_own_password(*, user: User, password: str, now: datetime) -> User:
    """Writes the password alone, so that it cannot undo what an administrator has just changed."""
    user = User.objects.select_for_update(no_key=True).get(id=user.id)
    _set_password(user, password)
    audit.record("colleague.changed", user, actor=user, now=now, password_set=True)
    return user


@transaction.atomic
def create_first_login() -> tuple[str, str] | None:
    """An administrator with a generated password, unless somebody can already sign in."""
    lock_staff()
    if User.objects.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX).exists():
        return None
    password = secrets.token_urlsafe(12)
    taken = User.objects.filter(username__iexact="admin").exists()
    username = f"admin-{secrets.token_hex(2)}" if taken else "admin"
    save_colleague(username=username, roles=[Role.ADMIN], password=password, actor=None, now=timezone.now())
    return username, password


@transaction.atomic
def issue_token(*, user: User, label: str = "", actor: User | None, now: datetime) -> tuple[ApiToken, str]:
    """The row and the token itself, which is not stored and cannot be shown again."""
    require(actor, "core.add_apitoken")
    # Under the lock, so that no token slips past a removal.
    if not User.objects.select_for_update(no_key=True).get(id=user.id).is_active:
        raise Refusal(f"{user} is not active, so a token would not work.")
    token = tokens.new_token()
    row = ApiToken.objects.create(user=user, label=label, digest=tokens.digest(token), hint=token[-4:], created_at=now)
    audit.record("token.issued", row, actor=actor, now=now, user=user.id)
    return row, token


@transaction.atomic
def revoke_token(*, token_id: int, actor: User | None, now: datetime) -> ApiToken:
    require(actor, "core.change_apitoken")
    row = ApiToken.objects.select_for_update().get(id=token_id)
    if row.revoked_at is None:
        _revoke(row, actor=actor, now=now)
    return row


def _revoke(row: ApiToken, *, actor: User | None, now: datetime) -> None:
    row.revoked_at = now
    row.save(update_fields=["revoked_at"])
    audit.record("token.revoked", row, actor=actor, now=now, user=row.user_id)
