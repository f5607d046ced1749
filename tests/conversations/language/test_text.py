import pytest

from conversations.language.lexicon import Lexicon
from conversations.language.spelling import respell
from conversations.language.text import fold, tokenize


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("ÇIKIŞ’ı", "cikisi"),
        ("Don't", "dont"),
        ("Ещё", "еще"),
        ("請問", "请问"),
        ("１４：００", "14:00"),
        ("a\u200bb", "ab"),
    ],
)
def test_ways_of_typing_fold_to_one(typed, plain):
    assert fold(typed) == plain


def test_tokens():
    assert "|".join(tokenize("Check-out at 2 P.M., 13 : 30'da 退房")) == "check|out|at|2|pm|,|13:30|da|退|房"


@pytest.mark.parametrize(
    ("phrase", "text", "matches"),
    [
        ("red|blue car", "a blue car", True),
        ("very? fast", "fast", True),
        ("run*", "running", True),
        ("*ing", "running", True),
        ("*ing", "ing", False),
        ("turn .. off", "turn the big lamp off", True),
        ("turn .. off", "turn left, off we go", False),
        ("^no $", "well, no.", True),
        ("^no $", "no soap", False),
        ("# nights", "3 nights", True),
        ("as_well|too", "as well", True),
        ("退房|离店", "我要离店", True),
    ],
)
def test_phrase_notation(phrase, text, matches):
    assert bool(Lexicon([("found", phrase)]).find(tokenize(text))) is matches


def test_a_longer_phrase_hides_a_shorter_one():
    phrases, tokens = Lexicon([("alarm", "fire"), ("door", "fire exit")]), tokenize("the fire exit")
    assert [one.concept for one in phrases.find(tokens)] == ["door"]


@pytest.mark.parametrize(
    ("typed", "read_as"),
    [("pleaseee", "please"), ("cancle", "cancel"), ("csncel", "cancel"), ("cancer", "cancer"), ("1234", "1234")],
)
def test_only_likely_slips_are_mended(typed, read_as):
    assert respell(typed, "en", Lexicon([("word", "please"), ("word", "cancel")]).vocabulary) == read_as
