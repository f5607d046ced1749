"""`backdesk up`, as real processes. A start is slow, so one test follows one install through several events."""

import json
import re
import socket
from contextlib import suppress

import psutil
import psycopg
import pytest

from config.postgres.server import Server
from tests.config.running import free_port, has_ended, wait_for

pytestmark = pytest.mark.process


def is_healthy(install):
    return install.get("health/")[0] == 200


def test_the_demo_outlives_the_death_of_each_part_and_of_up_itself(install):
    (install.folder / "config.py").write_text("raise SystemExit('a stray file shadowed the package')")
    greeting = install.start("--demo")
    assert f"http://127.0.0.1:{install.port}/admin/" in greeting
    assert re.search(r"Guest chat +(\S+)", greeting)[1].startswith(f"http://127.0.0.1:{install.port}/chat/#")
    password = re.search(r"Password +(\S+)", greeting)[1]
    assert install.get("health/") == (200, {"status": "ok", "database": True, "migrations": True, "worker": True})
    listening = set()
    for process in install.processes():
        with suppress(psutil.NoSuchProcess):  # the demo's photo is being read, by short-lived children
            listening |= {link.laddr for link in process.net_connections() if link.status == "LISTEN"}
    assert listening == {("127.0.0.1", install.port)}

    token = install.token("robot", "admin", "--demo")
    assert install.get("invoices/?status=needs_review", token)[1]["results"]
    with psycopg.connect(Server(install.home / "postgres").url("postgres")) as database:
        made = database.execute("SELECT datname FROM pg_database WHERE datname LIKE 'backdesk%'").fetchall()
    assert made == [("backdesk_demo",)]  # the hotel's own is left alone
    second = install.run("up", "--demo", f"--port={free_port()}")
    assert (second.returncode, second.stderr.count("\n")) == (1, 1)
    assert f"already running on {install.home}: http://127.0.0.1:{install.port}/" in second.stderr

    words = ("-D", "worker", "serve")
    killed = [install.child(word) for word in words]
    for process in killed:
        process.kill()
    wait_for(lambda: all(install.child(word) not in (None, *killed) for word in words) and is_healthy(install))
    assert install.get("tokens/", token)[0] == 200

    processes = install.processes()
    install.up.kill()
    install.up.wait()
    wait_for(lambda: all(map(has_ended, processes)))

    assert "Password" not in install.start("--demo")
    assert install.get("tokens/", token)[0] == 200
    processes = install.processes()
    assert install.press_ctrl_c() == 0
    assert all(map(has_ended, processes))

    log = (install.home / "logs/demo.log").read_text()
    messages = [json.loads(line)["message"] for line in log.splitlines()]
    assert {f"The {part} has stopped; starting it again" for part in ("database", "web server")} <= set(messages)
    assert password not in log
    assert token not in log


def test_a_busy_port_gets_one_line_and_starts_no_database(install):
    # granian's own sockets allow sharing, and a second granian would share this one without a word.
    with socket.create_server(("127.0.0.1", install.port), reuse_port=True):
        done = install.run("up", f"--port={install.port}")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert f"Port {install.port} on 127.0.0.1 is in use" in done.stderr
    assert not (install.home / "postgres").exists()


def test_an_unreachable_database_gets_one_line_without_its_password(install):
    url = f"postgresql://desk:hunter2@127.0.0.1:{free_port()}/hotel"
    done = install.run("up", f"--port={install.port}", DATABASE_URL=url)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "Cannot reach the database in DATABASE_URL" in done.stderr
    assert "hunter2" not in done.stderr


def test_asking_for_help_starts_no_database(install):
    done = install.run("token", "--help")
    assert "--role" in done.stdout
    assert not (install.home / "postgres").exists()
