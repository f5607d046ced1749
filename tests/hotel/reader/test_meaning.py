import pytest

from hotel.reader.meaning import Span, _whole_times


@pytest.mark.parametrize(
    ("text", "start", "times"),
    [
        ("by 11am", 5, ["11am"]),
        ("say 2, 2pm", 4, ["2", "2pm"]),
        ("um 13,30", 3, ["13,30"]),
        ("一点，两点", 0, ["一点", "两点"]),
    ],
)
def test_a_marked_time_is_made_whole_and_single(text, start, times):
    assert [text[one.start : one.end].strip() for one in _whole_times(Span("out", start, len(text)), text)] == times
