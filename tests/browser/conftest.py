"""Chromium against a live server. A script error or a breach of the content security policy fails the test."""

import os
import shutil
from threading import Event, Thread

import pytest
from django.db import connection
from playwright.sync_api import expect, sync_playwright

from tests.worker import run_queued

CHROMIUM = os.environ.get("CHROMIUM") or next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
PASSWORD = "a long test password"
expect.set_options(timeout=20_000)


def pytest_collection_modifyitems(items):
    for item in items:
        if "chromium" in item.fixturenames:
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="module")
def chromium():
    if not CHROMIUM:
        pytest.skip("Chromium is not on PATH. Install it, or set CHROMIUM to its path.")
    # Playwright's synchronous API keeps an event loop running, which Django would mistake for async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        yield browser
        browser.close()
        connection.close()


@pytest.fixture
def open_page(chromium, live_server, transactional_db, settings):
    """open_page(**context options) is a new page with cookies of its own."""
    settings.PUBLIC_URL = live_server.url
    contexts, faults = [], []

    def make(**options):
        contexts.append(chromium.new_context(base_url=live_server.url, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda entry: "Content Security Policy" in entry.text and faults.append(entry.text))
        return page

    yield make
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(open_page):
    return open_page(viewport={"width": 1360, "height": 900})


@pytest.fixture
def phone(open_page):
    return open_page(viewport={"width": 390, "height": 844}, is_mobile=True, has_touch=True)


@pytest.fixture
def sign_in():
    """sign_in(page, user) goes through the login form."""

    def go(page, user):
        if not user.check_password(PASSWORD):
            user.set_password(PASSWORD)
            user.save()
        page.goto("/admin/login/")
        page.fill("[name=username]", user.username)
        page.fill("[name=password]", PASSWORD)
        page.get_by_role("button", name="Log in").click()
        page.wait_for_url("**/admin/")

    return go


@pytest.fixture
def worker(transactional_db):
    """Runs the queue in the background for as long as the test does."""
    stop, faults = Event(), []

    def work():
        try:
            while not stop.wait(0.1):
                run_queued()
        except Exception as error:
            faults.append(error)
        finally:
            connection.close()

    thread = Thread(target=work)
    thread.start()
    yield
    stop.set()
    thread.join()
    assert faults == []
