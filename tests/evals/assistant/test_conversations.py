import os

import pytest

from tests.evals.assistant.books import load_books
from tests.evals.assistant.harness import FILES, Tally, conversations_in, play

# A conversation is right only if it is right every time.
REPEAT = int(os.environ.get("EVALS_REPEAT", "1"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_conversations(path, staff, capsys):
    load_books()
    tally = Tally()
    for lines in conversations_in(path):
        marks = [mark for _ in range(REPEAT) for mark in play(lines, staff("ap_clerk"), tally)]
        tally.conversations["wrong" if "wrong" in marks else "asked" if "asked" in marks else "right"] += 1
    with capsys.disabled():
        print(f"\n{path.stem}: {tally}")
    assert not tally.faults, "\n".join(tally.faults)
