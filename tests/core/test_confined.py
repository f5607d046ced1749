import json
import multiprocessing
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from core import confined as module
from core.confined import ReadersBusy, TooHeavy, confined
from tests.core import parsers


def test_results_and_errors_come_from_one_other_process():
    assert confined(json.loads, b"[1]") == [1]
    child = confined(parsers.process_id, b"")
    with pytest.raises(json.JSONDecodeError):
        confined(json.loads, b"[")
    assert confined(parsers.process_id, b"") == child != os.getpid()


def test_the_cap_on_memory_grows_with_the_file():
    with pytest.raises(TooHeavy, match="more than 400 MB of memory"):
        confined(parsers.reserve, b"", 450)
    assert confined(parsers.reserve, bytes(5_000_000), 450) == 450


@pytest.mark.parametrize(("parse", "patience"), [(parsers.spin, 60), (parsers.hang, 0.2)])
def test_a_parser_that_never_ends_is_stopped(monkeypatch, parse, patience):
    monkeypatch.setattr(module, "CPU_SECONDS", 1)
    monkeypatch.setattr(module, "CLOCK_SECONDS_PER_CPU_SECOND", patience)
    with pytest.raises(TooHeavy, match="takes more than 1 second"):
        confined(parse, b"")


def test_a_crash_is_a_refusal_and_the_next_file_is_read():
    with pytest.raises(TooHeavy, match="damaged"):
        confined(parsers.crash, b"")
    assert confined(len, b"abc") == 3


def test_a_child_that_died_while_idle_is_replaced():
    confined(len, b"")
    for child in module._pool.idle:
        child.process.kill()
        child.process.wait()
    assert confined(len, b"abc") == 3


def test_threads_get_their_own_answers_from_few_children():
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda size: confined(len, bytes(size)), range(100))) == list(range(100))
        assert len(set(pool.map(lambda _: confined(parsers.process_id, b""), range(40)))) <= module.MOST_CHILDREN


def test_nobody_waits_for_ever_for_a_child(monkeypatch):
    monkeypatch.setattr(module, "WAIT_SECONDS", 0.01)
    monkeypatch.setattr(module, "MOST_CHILDREN", 0)
    monkeypatch.setattr(module, "_pool", module._Pool())
    with pytest.raises(ReadersBusy, match="Try again"):
        confined(len, b"")


def test_a_forked_daemonic_worker_has_a_child_of_its_own():
    ours = confined(parsers.process_id, b"")
    context = multiprocessing.get_context("fork")
    heard, told = context.Pipe()
    worker = context.Process(target=lambda: told.send(confined(parsers.process_id, b"")), daemon=True)
    worker.start()
    assert heard.poll(60)
    assert heard.recv() not in (ours, worker.pid)
    worker.join()
    assert confined(parsers.process_id, b"") == ours


def test_a_child_with_nothing_to_read_ends_and_the_next_file_gets_another():
    first = confined(parsers.process_id, b"")
    module._pool.idle[-1].process.wait(timeout=10 * module.IDLE_SECONDS)
    assert confined(parsers.process_id, b"") != first
