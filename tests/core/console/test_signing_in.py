from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from core.console.pages import PAGES
from core.models import User
from hotel.models import Task
from tests.pages import form_in, note_in, offered_again

PASSWORD = "harbour-lamp-91"


def sign_in(page, user):
    return form_in(page, "password").send(username=user.username, password=PASSWORD)


@pytest.fixture
def user(staff):
    return staff(password=PASSWORD)


@pytest.fixture
def browser(user):
    client = Client(enforce_csrf_checks=True)
    sign_in(client.get("/admin/login/"), user)
    return client


@pytest.fixture
def form(browser):
    return form_in(browser.get("/admin/tasks/?view=desk"), "note")


def test_signing_in_leads_back_to_the_page_with_what_was_typed(browser, form, user):
    Session.objects.all().delete()
    login = form.send(kind="desk", note="Call <b>back</b>")
    assert "is kept" in login.text
    page = sign_in(login, user)
    assert (page.wsgi_request.get_full_path(), Task.objects.count()) == ("/admin/tasks/?view=desk", 0)
    assert "Call <b>back</b>" in note_in(page)
    assert browser.session.get_expiry_date() > timezone.now() + timedelta(days=2)
    assert note_in(browser.get("/admin/")) == ""
    offered_again(page).send()
    assert Task.objects.get().note == "Call <b>back</b>"


def test_the_next_person_at_the_desk_is_not_offered_it(form, staff):
    Session.objects.all().delete()
    page = sign_in(form.send(kind="desk", note="Call back"), staff(password=PASSWORD))
    assert (page.status_code, "Call back" in page.text) == (200, False)


def test_a_form_outlives_signing_in_again_in_another_tab(browser, form, user):
    Session.objects.all().delete()
    sign_in(browser.get("/admin/login/"), user)
    page = form.send(kind="desk", note="Call back")
    assert not Task.objects.exists()
    offered_again(page).send()
    assert Task.objects.get().note == "Call back"


@pytest.mark.parametrize("headers", [{}, {"Referer": "http://elsewhere.invalid/admin/tasks/"}])
def test_a_form_from_anywhere_else_is_refused_and_not_kept(browser, headers):
    assert browser.post("/admin/tasks/add/", {"kind": "desk", "note": "x"}, headers=headers).status_code == 403
    assert note_in(browser.get("/admin/tasks/")) == ""


def test_no_password_and_no_file_is_kept(browser, user):
    colleague = form_in(browser.get("/admin/core/user/add/"), "username")
    upload = form_in(browser.get("/admin/import/"), "file")
    Session.objects.all().delete()
    assert "do it again" in upload.send(file=SimpleUploadedFile("rooms.csv", b"room\n1")).text
    login = colleague.send(username="ines", roles="front_desk", new_password="copper-gate-47")
    assert "copper" not in str([row.get_decoded() for row in Session.objects.all()])
    page = sign_in(login, user)
    assert "password was not kept" in note_in(page)
    offered_again(page).send()
    assert User.objects.filter(username="ines").exists()


def test_no_address_of_the_console_answers_a_bare_405(browser):
    led_back = {}
    for route, name, _ in PAGES:
        if "<slug" not in route:
            path = reverse(f"admin:{name}", args=[987654] * route.count("<"))
            response = browser.get(path)
            assert response.status_code != 405, path
            led_back[path] = response.get("Location")
    assert led_back["/admin/approvals/987654/decide/"] == "/admin/approvals/"
    assert led_back["/admin/hotel/stay/987654/move/"] == "/admin/hotel/stay/987654/"
