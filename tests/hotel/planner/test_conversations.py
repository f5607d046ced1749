"""The reader was trained on the words of these conversations: they catch regressions, and measure nothing."""

from pathlib import Path

import pytest

from tests.hotel.planner.rehearsal import add_handbook, rehearse

CASES = Path(__file__).parent / "cases"


@pytest.mark.parametrize("path", sorted(CASES.glob("*.txt")), ids=lambda path: path.stem)
def test_nine_in_ten_end_right_and_none_with_a_wrong_time(db, path):
    add_handbook()
    lines, missed, wrong_times = path.read_text(encoding="utf-8").splitlines(), [], []
    for line in lines:
        expected, found, guest = rehearse(line, path.stem.partition("-")[0])
        missed += [f"{line}   but found {found}"] * (found != expected)
        wrong_times += [line for fact in {*found} - {*expected, *guest.before} if fact.startswith(("out=", "in="))]
    assert not wrong_times, "\n".join(wrong_times)
    assert len(missed) <= len(lines) / 10, "\n".join(missed)
