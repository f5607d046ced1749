import pytest

from conversations.language.consent import Stance, stance
from conversations.language.detect import detect_language
from conversations.language.lexicon import Lexicon, lexicon
from conversations.language.reading import Domain, read
from conversations.language.spelling import respell
from conversations.language.text import fold, tokenize

EVERYDAY = Domain(files=(), subjects=(), predicates=())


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
    ("text", "current", "expected"),
    [
        ("odaya iki havlu gonderebilir misiniz lutfen", "en", "tr"),
        ("Could you send two towels to my room?", "tr", "en"),
        ("Could you send two towels to my room?", "zh", "en"),
        ("ok", "tr", "tr"),
        ("wifi?", "ru", "ru"),
        ("late checkout 14:00", "tr", "tr"),
        ("14:00", "zh", "zh"),
        ("да", "en", "ru"),
        ("wifi密码", "en", "zh"),
        ("Καλημέρα σας", "ru", "ru"),
    ],
)
def test_the_language_changes_only_on_clear_evidence(text, current, expected):
    assert detect_language(text, current) == expected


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


def test_a_longer_phrase_hides_a_shorter_one_unless_told_to_keep_it():
    phrases, tokens = Lexicon([("alarm", "fire"), ("door", "fire exit")]), tokenize("the fire exit")
    assert [one.concept for one in phrases.find(tokens)] == ["door"]
    assert [one.concept for one in phrases.find(tokens, {("door", "alarm")})] == ["alarm", "door"]


@pytest.mark.parametrize(
    ("typed", "read_as"),
    [("pleaseee", "please"), ("cancle", "cancel"), ("csncel", "cancel"), ("cancer", "cancer"), ("1234", "1234")],
)
def test_only_likely_slips_are_mended(typed, read_as):
    assert respell(typed, "en", lexicon("en", "words").vocabulary) == read_as


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("yes please", Stance.YES),
        ("not ideal, but go ahead", Stance.YES),
        ("evet olur", Stance.YES),
        ("好的", Stance.OKAY),
        ("да нет, не надо", Stance.NO),
        ("that's not right", Stance.NO),
        ("yes, but how much is it", Stance.UNSURE),
        ("are you sure?", Stance.UNSURE),
        ("ok, what a shame", Stance.UNSURE),
        ("the weather is mild", None),
    ],
)
def test_consent(text, expected):
    assert stance(read(text, "en", EVERYDAY).clauses) is expected


def test_a_clause_keeps_the_words_as_they_were_typed():
    clauses = read("Çok İYİ, ama saat 13:30'da değil!", "tr", EVERYDAY).clauses
    assert [clause.text for clause in clauses] == ["Çok İYİ,", "ama saat 13:30'da değil!"]
