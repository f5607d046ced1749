from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from rest_framework.test import APIClient

from core.models import User

pytestmark = pytest.mark.django_db


def token(*arguments):
    output = StringIO()
    call_command("token", *arguments, stdout=output)
    return output.getvalue().splitlines()[-1]


def status_with(token):
    return APIClient(headers={"Authorization": f"Bearer {token}"}).get("/api/v1/tokens/").status_code


def test_the_last_line_is_a_token_with_the_roles_rights():
    assert status_with(token("boss", "--role", "admin")) == 200
    assert status_with(token("floor", "--role", "housekeeping")) == 403
    assert not User.objects.get(username="boss").has_usable_password()


def test_a_colleague_keeps_their_roles_and_gains_the_new_one(staff):
    user = staff("front_desk")
    token(user.username, "--role", "ap_clerk")
    user.refresh_from_db()
    assert sorted(user.roles) == ["ap_clerk", "front_desk"]


def test_someone_who_has_left_gets_neither_token_nor_role(staff):
    user = staff("front_desk", is_active=False)
    with pytest.raises(CommandError, match="not active"):
        token(user.username, "--role", "admin")
    user.refresh_from_db()
    assert user.roles == ["front_desk"]


def test_a_name_that_cannot_be_a_username_is_refused():
    with pytest.raises(CommandError, match="username"):
        token("two words", "--role", "admin")
