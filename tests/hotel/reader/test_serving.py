"""Which model reads, and what the repository holds of them."""

import subprocess
import sys
from types import SimpleNamespace

import pytest
from django.core.management import call_command

from config.management.commands import prepare
from config.status import parts
from conversations.language.text import words
from hotel.reader import base, serving
from hotel.reader.networks import WEIGHTS
from tests.hotel.planner.rehearsal import Rehearsal
from training.examples import CORPUS, HELD_OUT, load


@pytest.fixture
def no_base(settings, tmp_path):
    settings.READER_BASE = str(tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    ("text", "state"),
    [
        ("can we check out at 1pm please", ["out=13:00"]),
        ("two towels please", ["bring"]),
        ("the tv is broken", ["fix"]),
        ("please book a taxi for 9:30", ["desk"]),
    ],
)
def test_without_the_base_the_ngram_model_asks_before_each_write(db, no_base, text, state):
    guest = Rehearsal()
    assert (guest.say(text).asks, guest.state()) == (True, [])
    guest.say("yes")
    assert guest.state() == state


def test_without_the_base_an_alarm_waits_for_nothing(db, no_base):
    guest = Rehearsal()
    guest.say("there is a fire in my room")
    assert guest.state() == ["alarm"]


def test_the_console_says_which_model_reads(client, staff, settings, tmp_path):
    client.force_login(staff())
    assert ("simpler model" in client.get("/admin/inbox/").text, parts.reader().health) == (False, "ok")
    settings.READER_BASE = str(tmp_path)
    assert ("simpler model" in client.get("/admin/inbox/").text, parts.reader().health) == (True, "degraded")


def test_a_damaged_base_leaves_the_ngram_model_reading(no_base, caplog):
    for name in (base.WEIGHTS, base.PIECES):
        (no_base / name).write_bytes(b"half a download")
    assert (serving.read("two towels please").chance("bring") > 0.5, serving.is_trained()) == (True, False)
    assert "cannot be used" in caplog.text


def test_a_base_that_cannot_be_fetched_does_not_stop_the_start(transactional_db, no_base, capsys):
    command = prepare.Command()
    command.database = SimpleNamespace(demo=False)
    call_command(command)
    assert "n-gram model" in capsys.readouterr().out


def test_a_folder_serves_as_the_base(settings):
    settings.READER_BASE = str(serving.folder_of_base())
    assert serving.is_trained()


def test_the_weights_are_small_and_reading_needs_no_torch():
    assert 0 < sum(path.stat().st_size for path in WEIGHTS.iterdir()) < 10_000_000
    reads = "import sys; sys.modules['torch'] = None; import hotel.reader.layers, hotel.reader.meaning"
    subprocess.run([sys.executable, "-c", reads], cwd=WEIGHTS.parents[2], check=True)


def test_no_held_out_message_is_in_the_corpus():
    trained, held_out = ({tuple(words(one.text)) for one in load(folder)} for folder in (CORPUS, HELD_OUT))
    assert len(trained) > 20_000
    assert trained & held_out == set()
