import os
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import psycopg
import pytest

from config.errors import StartError
from config.postgres import binaries
from config.postgres.account import Account
from config.postgres.server import Server
from config.processes import environment
from tests.config.running import has_ended, wait_for

pytestmark = pytest.mark.process


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Closed to other users, too long for a socket, and awkward to quote."""
    return tmp_path_factory.mktemp("private") / ("a folder, 'quoted' é " + "x" * 80)


def ask(server, query):
    with psycopg.connect(server.url("postgres"), autocommit=True) as connection:
        cursor = connection.execute(query)
        return cursor.fetchone()[0] if cursor.description else None


def postmaster(folder):
    return psutil.Process(int((folder / "cluster/data/postmaster.pid").read_text().split()[0]))


def test_commands_that_start_together_share_one_server(folder):
    def use(_):
        server = Server(folder)
        with server.running():
            return ask(server, "SELECT system_identifier FROM pg_control_system()")

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(use, range(8)))) == 1
    assert not Server(folder).is_alive()


def test_it_is_durable_private_and_opens_up_no_folder(folder):
    server = Server(folder)
    with server.running():
        assert ask(server, "SHOW fsync") == "on"
        assert ask(server, "SHOW listen_addresses") == ""
        assert ask(server, "SELECT 'ОТЕЛЬ' ILIKE 'отель'")
        assert postmaster(folder).uids().real != 0
    assert [stat.S_IMODE(path.stat().st_mode) for path in (folder.parent, folder)] == [0o700, 0o700]


def test_the_last_user_stops_it_not_the_first(folder):
    first, second = Server(folder).running(), Server(folder)
    first.__enter__()
    with second.running():
        first.__exit__(None, None, None)
        assert ask(second, "SELECT 1") == 1
    assert not second.is_alive()


def test_a_killed_server_starts_again_with_its_rows_though_its_process_id_is_reused(folder):
    server = Server(folder)
    with server.running():
        ask(server, "CREATE TABLE kept AS SELECT 7 AS number")
        server.kill()
        pid_file = folder / "cluster/data/postmaster.pid"
        pid_file.write_text("\n".join([str(os.getpid()), *pid_file.read_text().splitlines()[1:]]))
        assert not server.is_alive()
        server.start()
        assert ask(server, "SELECT number FROM kept") == 7


def test_it_stops_when_its_only_user_is_killed(folder):
    script = (
        "import pathlib, sys; from config.postgres.server import Server\n"
        "with Server(pathlib.Path(sys.argv[1])).running(): print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script, folder], env=environment(), **pipes) as user:
        user.stdout.readline()
        server = postmaster(folder)
        user.kill()
    assert wait_for(lambda: has_ended(server))


def test_a_server_that_cannot_start_says_why(folder):
    with (
        pytest.raises(StartError, match=r"did not start.*no_such_setting"),
        Server(folder, settings={"no_such_setting": "1"}).running(),
    ):
        pass


def test_a_cluster_is_only_given_the_major_version_that_made_it(tmp_path, monkeypatch):
    monkeypatch.setattr(binaries, "fetch", lambda major: tmp_path / f"fetched-{major}")
    assert binaries.find(Account.for_cluster(tmp_path / "data"), major=99) == tmp_path / "fetched-99"


def test_a_socket_folder_that_others_can_enter_is_refused(tmp_path):
    (tmp_path / "open").mkdir()
    (tmp_path / "open").chmod(0o755)
    with pytest.raises(StartError, match="mode 700"):
        Account(os.getuid(), os.getgid()).make_folder(tmp_path / "open")
