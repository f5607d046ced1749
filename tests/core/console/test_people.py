from io import StringIO

import pytest
from django.core.management import call_command
from django.db import IntegrityError, transaction
from django.test import Client
from django.utils import timezone
from django.utils.html import escape

from core import people
from core.errors import Refusal
from core.models import ApiToken, AuditEntry, Role, User
from core.roles import DESCRIPTIONS
from core.webhooks.services import save_webhook
from tests.pages import form_in
from tests.races import meet_after, race

PASSWORD, NEW = "harbour-lamp-91", "copper-gate-47"


def save(user=None, **changes):
    return people.save_colleague(user_id=user and user.id, actor=None, now=timezone.now(), **changes)


def signs_in(username, password):
    return Client().post("/admin/login/", {"username": username, "password": password}).status_code == 302


def test_a_colleague_who_comes_back_has_none_of_their_old_access(client, staff, api_as):
    leaver, admin = staff("integrator", password=PASSWORD), api_as(staff())
    api = api_as(leaver)
    client.force_login(leaver)
    webhook = save_webhook(url="https://pms.example/", actor=leaver, now=timezone.now())
    save(leaver, name="Renamed")
    assert (client.get("/admin/").status_code, api.get("/api/v1/me/").status_code) == (200, 200)

    assert admin.patch(f"/api/v1/colleagues/{leaver.id}/", {"is_active": False}).status_code == 200
    assert not leaver.tokens.filter(revoked_at=None)
    save(leaver, is_active=True)

    webhook.refresh_from_db()
    assert (client.get("/admin/").status_code, api.get("/api/v1/me/").status_code) == (302, 401)
    assert (webhook.is_active, signs_in(leaver.username, PASSWORD)) == (False, True)


def test_access_that_release_one_only_suspended_does_not_come_back(client, staff, api_as):
    leaver = staff("front_desk")
    api = api_as(leaver)
    client.force_login(leaver)
    User.objects.update(is_active=False)
    save(leaver, is_active=True)
    assert (client.get("/admin/").status_code, api.get("/api/v1/me/").status_code) == (302, 401)


@pytest.mark.django_db(transaction=True)
def test_no_token_slips_past_a_removal(staff, monkeypatch):
    leaver = staff("integrator")
    monkeypatch.setattr(people.audit, "record", meet_after(people.audit.record, patience=0.3))
    race(lambda: save(leaver, is_active=False), lambda: people.issue_token(user=leaver, actor=None, now=timezone.now()))
    assert (User.objects.get().is_active, ApiToken.objects.filter(revoked_at=None).count()) == (False, 0)


def test_reloading_the_page_that_shows_a_token_makes_no_other(client, staff):
    admin = staff()
    client.force_login(admin)
    form = form_in(client.get("/admin/core/apitoken/add/"), "label")
    secret = form.send(user=admin.id).context["secret"]
    again = form.send(user=admin.id).text
    assert (ApiToken.objects.count(), secret in again, "made already" in again) == (1, False, True)
    assert form_in(client.get("/admin/core/apitoken/add/"), "label").send(user=admin.id).context["secret"] != secret


@pytest.mark.parametrize("way", ["service", "command"])
def test_a_new_password_lifts_a_lock_out(way, staff, monkeypatch):
    user, other = staff("front_desk", username="Maria", password=PASSWORD), staff(password=PASSWORD)
    for spelling in ("maria", "MARIA", "Maria", "mAria", "marıa"):
        assert not signs_in(spelling, "wrong")
        assert not signs_in(other.username, "wrong")
    assert not signs_in("Maria", PASSWORD)
    if way == "service":
        save(user, password=NEW)
    else:
        monkeypatch.setattr("getpass.getpass", lambda **_: NEW)
        call_command("changepassword", "Maria", stdout=StringIO())
    assert (signs_in("maria", NEW), signs_in(other.username, PASSWORD)) == (True, False)


def test_a_password_may_not_be_the_username(db):
    user = save(username="desk", password=PASSWORD)
    for row, changes in [
        (None, {"username": "maria.santos", "password": "maria.santos"}),
        (None, {"username": "maria.santos", "password": "Maria.Santos"}),
        (user, {"username": "maria.santos", "password": "maria.santos"}),
        (user, {"username": PASSWORD}),
    ]:
        with pytest.raises(Refusal, match="username"):
            save(row, **changes)
    assert User.objects.get().username == user.username


def test_changing_ones_own_password_is_recorded_and_keeps_the_session(client, staff):
    user = staff("front_desk", username="maria.santos", password=PASSWORD)
    client.force_login(user)
    form = form_in(client.get("/admin/password_change/"), "old_password")
    same = form.send(old_password=PASSWORD, new_password1=user.username, new_password2=user.username)
    assert "too similar" in same.text
    form.send(old_password=PASSWORD, new_password1=NEW, new_password2=NEW)
    assert (client.get("/admin/").status_code, signs_in(user.username, NEW)) == (200, True)
    assert AuditEntry.objects.get().facts == {"password_set": True}


def test_usernames_that_differ_only_in_capitals_cannot_both_be_made(client, staff, api_as):
    maria, admin = staff("front_desk", username="maria"), staff()
    client.force_login(admin)
    page = form_in(client.get("/admin/core/user/add/"), "username").send(username="Maria", roles="front_desk")
    assert "username maria already exists" in page.text
    assert api_as(admin).post("/api/v1/colleagues/", {"username": "MARIA"}).status_code == 400
    assert api_as(admin).patch(f"/api/v1/colleagues/{admin.id}/", {"username": "Maria"}).status_code == 400
    with pytest.raises(IntegrityError), transaction.atomic():
        User.objects.create_user("Maria")
    assert save(maria, username="Maria").username == "Maria"


def test_each_role_is_described_where_it_is_chosen(client, staff):
    client.force_login(staff())
    page = client.get("/admin/core/user/add/").text
    assert [role for role in Role if escape(DESCRIPTIONS[role]) not in page] == []
