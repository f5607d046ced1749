import pytest

from tests.evals.assistant.books import load_books
from tests.evals.assistant.harness import FILES, Tally, conversations_in, play


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_conversations(path, staff, capsys):
    load_books()
    tally = Tally()
    for lines in conversations_in(path):
        play(lines, staff("ap_clerk"), tally)
    with capsys.disabled():
        print(f"\n{path.stem}: {tally}")
    assert not tally.faults, "\n".join(tally.faults)
