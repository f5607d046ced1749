"""What docs/deployment.md promises."""

import os
import re
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pytest
from django.db import connection

from config.processes import PACKAGE_ROOT
from core.discovery import APPS
from core.models import Profile

PUBLIC_URL = "https://desk.example.com"


@pytest.mark.process
def test_djangos_deployment_checks_are_clean_behind_https(install):
    done = install.run("check", "--deploy", "--fail-level=WARNING", BACKDESK_PUBLIC_URL=PUBLIC_URL)
    assert (done.returncode, done.stdout) == (0, "System check identified no issues (0 silenced).\n"), done.stderr


@pytest.mark.process
@pytest.mark.django_db(transaction=True)
def test_a_hotel_runs_on_its_own_postgresql_behind_a_proxy(install):
    url = urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{connection.settings_dict['NAME']}").geturl()
    greeting = install.start(DATABASE_URL=url, BACKDESK_PUBLIC_URL=PUBLIC_URL)
    assert f"{PUBLIC_URL}/admin/" in greeting
    assert "Guest chat" not in greeting
    assert not Profile.objects.get().is_demo
    assert not (install.home / "postgres").exists()

    with httpx.Client(base_url=f"http://127.0.0.1:{install.port}", trust_env=False) as web:
        assert web.get("/api/v1/health/").status_code == 200  # as a load balancer asks it
        plain = web.get("/admin/login/", headers={"Host": "desk.example.com"})
        assert plain.headers["Location"] == f"{PUBLIC_URL}/admin/login/"
        proxied = web.get("/admin/login/", headers={"Host": "desk.example.com", "X-Forwarded-Proto": "https"})
        assert "Secure" in proxied.headers["Set-Cookie"]
        assert "max-age" in proxied.headers["Strict-Transport-Security"]
    assert install.press_ctrl_c() == 0


def test_every_variable_that_is_read_is_in_the_table():
    sources = (path.read_text() for app in APPS for path in Path(PACKAGE_ROOT, app).rglob("*.py"))
    read = {name for text in sources for name in re.findall(r'(?:environ\.get|_listed)\("([A-Z_]+)"', text)}
    listed = re.findall(r"^\| `([A-Z_]+)`", Path(PACKAGE_ROOT, "docs/deployment.md").read_text(), re.MULTILINE)
    assert set(listed) == read - {"PYTHONPATH", "CONTENT_LENGTH"}  # the second is of a request's environ
