"""The cases are model-labelled. The planner was tuned on them, so they catch regressions and measure nothing."""

from pathlib import Path

import pytest

from tests.hotel.planner.rehearsal import Rehearsal, rehearse

CASES = Path(__file__).parent / "cases"
KNOWN_MISS = "MISS "


@pytest.mark.parametrize("path", sorted(CASES.glob("*.txt")), ids=lambda path: path.stem)
def test_cases(path):
    faults = []
    for line in path.read_text(encoding="utf-8").splitlines():
        expected, found = rehearse(line.removeprefix(KNOWN_MISS), path.stem.partition("-")[0])
        if line.startswith(KNOWN_MISS):
            wrong_times = [fact for fact in found if fact.startswith(("out=", "in=")) and fact not in expected]
            assert not wrong_times, f"a known miss must be harmless: {line}"
        if (found != expected) != line.startswith(KNOWN_MISS):
            faults.append(f"{line}   but found {found}")
    assert not faults, "\n".join(faults)


def after(*steps):
    rehearsal = Rehearsal()
    return rehearsal, [rehearsal.step(step) for step in steps][-1]


def test_items_are_counted_each_by_its_own_number():
    _, plan = after("send 3 towels, a couple of pillows and shampoo to room 1017")
    assert plan.calls[0].arguments["items"] == [
        {"item": "towel", "quantity": 3},
        {"item": "pillow", "quantity": 2},
        {"item": "shampoo", "quantity": 1},
    ]


def test_more_of_what_is_on_its_way_joins_that_request():
    _, plan = after("two pillows please", "two more of those")
    assert (plan.calls[0].arguments["add_to"], plan.calls[0].arguments["items"][0]["quantity"]) == ("task:1", 2)


def test_a_doubtful_time_is_confirmed_before_it_is_written():
    rehearsal, plan = after("checkout at 2 am please")
    assert (plan.calls, plan.parts[0].values, len(plan.parts[0].choices)) == ([], {"time": "14:00"}, 2)
    rehearsal.say("yes")
    assert rehearsal.state() == ["out=14:00"]


def test_that_is_unclear_after_two_requests_in_one_message():
    rehearsal, plan = after("the tv is broken, and checkout at 1pm please", "cancel that")
    assert (plan.calls, plan.parts[0].phrase) == ([], "ask.which_request")
    rehearsal.say("the tv")
    assert rehearsal.state() == ["out=13:00"]


def test_how_a_reference_was_resolved_is_in_the_thought():
    _, plan = after("towels please", "the tv is broken", "cancel the other one")
    assert "“the other one” is task:1 (tier 1)" in plan.thought


def test_an_unknown_complaint_is_matched_to_examples_and_only_proposed():
    _, plan = after("something isn't quite right in the room")
    assert not plan.calls
    assert plan.notes["proposal"]["tool"] == "report_fault"
