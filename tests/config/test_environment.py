import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from config import cli, state
from config.address import Address
from config.database import Database
from config.errors import StartError


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("DATABASE_URL", "mysql://desk:hunter2@localhost/hotel"),
        ("DATABASE_URL", "postgresql://desk:hunter2@localhost"),
        ("DATABASE_URL", "postgresql://desk:hunter2/x@localhost/hotel"),
        ("DATABASE_URL", "postgresql://desk:hunter2%zz@localhost/hotel"),
        ("BACKDESK_TIME_ZONE", "Europe/Atlantis"),
        ("BACKDESK_TIME_ZONE", "../etc"),
        ("BACKDESK_PUBLIC_URL", "desk.example.com"),
    ],
)
def test_a_bad_variable_is_named_in_one_line(variable, value, monkeypatch, capsys):
    monkeypatch.setenv(variable, value)
    monkeypatch.setattr("sys.argv", ["backdesk", "up"])
    assert cli.main() == 1
    [line] = capsys.readouterr().err.splitlines()
    assert variable in line
    assert "hunter2" not in line


@pytest.mark.parametrize(
    ("url", "demo_url"),
    [
        ("postgres://a:b%40c@db:5433/hotel?sslmode=require", "postgres://a:b%40c@db:5433/hotel_demo?sslmode=require"),
        ("postgresql:///my%20hotel", "postgresql:///my%20hotel_demo"),
    ],
)
def test_the_demo_never_shares_the_hotels_database(url, demo_url, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", url)
    assert Database.from_environment(demo=False).url == url
    assert Database.from_environment(demo=True).url == demo_url


def test_the_secret_key_is_private_and_the_same_for_all_who_race_to_make_it(tmp_path, monkeypatch):
    monkeypatch.setenv("BACKDESK_HOME", str(tmp_path / "new"))
    with ThreadPoolExecutor(8) as pool:
        [key] = set(pool.map(lambda _: state.secret_key(), range(8)))
    assert len(key) >= 50
    assert {path.name: stat.S_IMODE(path.stat().st_mode) for path in tmp_path.rglob("*")} == {
        "new": 0o700,
        "secret-key": 0o600,
    }


def test_a_state_folder_that_cannot_be_made_is_named(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("BACKDESK_HOME", str(tmp_path / "file" / "state"))
    with pytest.raises(StartError, match="Cannot use the state folder"):
        state.home()


def test_addresses_are_written_as_a_browser_needs_them():
    assert Address("::1", 81).url == "http://[::1]:81"
    assert "127.0.0.1" in Address("0.0.0.0", 81).names
    assert "0.0.0.0" not in Address("0.0.0.0", 81).url
