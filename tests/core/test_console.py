import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import DatabaseError, transaction
from django.utils import timezone

from core import audit, people
from core.models import AuditEntry, User
from core.profile import profile

PROFILE = {"name": "Quay <b>House</b>", "time_zone": "Asia/Tokyo", "currency": "JPY", "desk_phone": "0"}


def test_a_new_hotel_sees_a_checklist_that_follows_its_progress(client, staff):
    client.force_login(staff())
    before = client.get("/admin/")
    assert "Set up your hotel" in before.text
    assert client.post("/admin/core/profile/1/change/", PROFILE).status_code == 302
    after = client.get("/admin/")
    assert after.context["steps_done"] == before.context["steps_done"] + 4
    assert (profile().time_zone, "<b>House" in after.text) == ("Asia/Tokyo", False)


def test_a_refusal_comes_back_on_the_form_with_what_was_typed(client, staff):
    admin = staff()
    client.force_login(admin)
    form = {"username": admin.username, "name": "Typed name", "roles": ["ap_clerk"], "is_active": "on"}
    page = client.post(f"/admin/core/user/{admin.id}/change/", form).text
    assert "needs one active administrator" in page
    assert "Typed name" in page
    assert User.objects.get().roles == ["admin"]


def test_a_colleague_added_in_the_console_can_sign_in(client, staff):
    client.force_login(staff())
    form = {"username": "desk", "roles": ["front_desk"], "is_active": "on"}
    assert "too common" in client.post("/admin/core/user/add/", form | {"new_password": "password"}).text
    client.post("/admin/core/user/add/", form | {"new_password": "harbour-lamp-91"})
    client.logout()
    client.post("/admin/login/", {"username": "desk", "password": "harbour-lamp-91"})
    assert client.get("/admin/").status_code == 200
    assert "harbour" not in str(list(AuditEntry.objects.values()))


def test_a_token_made_in_the_console_is_shown_once(client, staff):
    admin = staff()
    client.force_login(admin)
    token = client.post("/admin/core/apitoken/add/", {"user": admin.id}).context["secret"]
    assert client.get("/api/v1/me/", headers={"Authorization": f"Bearer {token}"}).json()["id"] == admin.id
    assert token not in client.get("/admin/core/apitoken/").text


def test_five_wrong_passwords_pause_signing_in(client, db):
    username, password = people.create_first_login()
    for _ in range(5):
        client.post("/admin/login/", {"username": username, "password": "wrong"})
    response = client.post("/admin/login/", {"username": username, "password": password})
    assert (response.status_code, "Too many attempts" in response.text) == (429, True)


def test_the_first_login_is_made_once_even_if_a_token_user_came_first(staff):
    staff(username="admin")
    username, password = people.create_first_login()
    assert User.objects.get(username=username).check_password(password)
    assert people.create_first_login() is None


@pytest.mark.parametrize("change", [lambda rows: rows.update(action="x"), lambda rows: rows.delete()])
def test_the_database_refuses_to_change_the_audit_trail(db, change):
    audit.record("something.happened", None, actor=None, now=timezone.now())
    with pytest.raises(DatabaseError, match="Cannot update or delete"), transaction.atomic():
        change(AuditEntry.objects.all())


def test_only_the_console_may_evaluate_script(client, db):
    assert "unsafe-eval" in client.get("/admin/login/")["Content-Security-Policy"]
    policy = client.get("/api/v1/docs/")["Content-Security-Policy"].split("; ")
    assert "script-src 'self'" in policy


def test_a_request_that_is_too_much_is_told_what_was_too_much(client, staff, settings):
    client.force_login(staff())
    settings.DATA_UPLOAD_MAX_NUMBER_FIELDS = settings.DATA_UPLOAD_MAX_NUMBER_FILES = 2
    files = [SimpleUploadedFile("bill.json", b"{}") for _ in range(3)]
    assert "too many rows" in client.post("/admin/core/profile/1/change/", PROFILE).text
    assert "at most 2 files" in client.post("/admin/payables/upload/", {"file": files}).text
    assert "host name" in client.get("/admin/", headers={"Host": "elsewhere.invalid"}).text
