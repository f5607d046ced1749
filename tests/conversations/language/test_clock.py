import re

import pytest

from conversations.language.clock import clock_at, count_at, minutes_at
from training.examples import CORPUS, HELD_OUT, load


def span_in(marked, language):
    before, inside, after = re.split(r"[\[\]]", marked)
    return before + inside + after, len(before), len(before + inside), language


def described(found):
    return found and "/".join(f"{clock:%H:%M}" for clock in found.readings) + ("" if found.whole else "?")


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "[1.15pm]", "13:15"),
        ("en", "[quarter to two]", "01:45/13:45"),
        ("en", "[half one] this afternoon", "13:30"),
        ("en", "[twenty five past noon]", "12:25"),
        ("en", "til [1400]", "14:00"),
        ("en", "[12 noon]", "12:00"),
        ("en", "[12 a.m.]", "00:00"),
        ("en", "[06:15]", "06:15"),
        ("en", "Good morning at [2]", "02:00/14:00"),
        # A span that stops short.
        ("en", "half past [one]", "01:30/13:30?"),
        ("es", "el cuarto a las [dos]", "02:00/14:00"),
        ("en", "at 12[:15]", "00:15/12:15"),
        ("en", "[one] thirty", "01:00/13:00?"),
        ("en", "[one thrity]", "01:00/13:00?"),
        ("en", "[1 to 2]", None),
        ("en", "at [25:70]", None),
        ("en", "[soon]", None),
        ("tr", "[ikiye çeyrek kala]", "01:45/13:45"),
        ("tr", "ogleden sonra [bir bucukta]", "13:30"),
        ("tr", "[saat on dörtte]", "14:00"),
        ("tr", "[ikiyi ceyrek gece]", "02:15/14:15"),
        ("tr", "[gece 2'de]", "02:00"),
        ("zh", "[下午两点一刻]", "14:15"),
        ("zh", "[差十分两点]", "01:50/13:50"),
        ("zh", "[十三点四十五]", "13:45"),
        ("zh", "[中午一点]", "13:00"),
        ("zh", "想晚[一点]退房", None),
        ("zh", "推迟到[一点]", "01:00/13:00"),
        ("zh", "今晚[一点]到", "01:00"),
        ("ru", "в [полвторого]", "01:30/13:30"),
        ("ru", "[без четверти два] дня", "13:45"),
        ("ru", "до [13-30]", "13:30"),
        ("ru", "в [час] дня", "13:00"),
        ("de", "[halb zwei]", "01:30/13:30"),
        ("de", "[dreiviertel zwei] am Nachmittag", "13:45"),
        ("de", "um [2] am Nachmittag", "14:00"),
        ("fr", "[13h30]", "13:30"),
        ("fr", "[une heure moins le quart]", "00:45/12:45"),
        ("fr", "[midi et demi]", "12:30"),
        ("es", "a la [una y cuarto] de la tarde", "13:15"),
        ("es", "mañana a las [6] de la mañana", "06:00"),
        ("it", "all'[una e mezza]", "01:30/13:30"),
        ("pt", "[quinze pras duas]", "01:45/13:45"),
        ("pt", "[meio-dia e meia]", "12:30"),
        # In another language than the conversation's.
        ("en", "[halb zwei]", "01:30/13:30"),
    ],
)
def test_times(language, text, expected):
    assert described(clock_at(*span_in(text, language))) == expected


@pytest.mark.parametrize(
    ("language", "text", "minutes"),
    [
        ("en", "[an hour] and a half", 90),
        ("en", "[a couple more hours]", 120),
        ("en", "[half an hour]", 30),
        ("en", "[1.5 hours]", 90),
        ("en", "[twoo hours]", None),
        ("tr", "[bir buçuk saat]", 90),
        ("zh", "[一个半小时]", 90),
        ("ru", "[часа на два]", 120),
        ("de", "[eine Viertelstunde]", 15),
        ("it", "[mezz'ora]", 30),
    ],
)
def test_lengths_of_time(language, text, minutes):
    assert minutes_at(*span_in(text, language)) == minutes


@pytest.mark.parametrize(
    ("language", "text", "count"),
    [
        ("en", "[a couple of] towels", 2),
        ("en", "[twenty five] towels", 25),
        ("zh", "[两条]毛巾", 2),
        ("es", "[un par de] toallas", 2),
        ("de", "[ein] Kissen", 1),
        ("en", "[lots of] towels", None),
    ],
)
def test_counts(language, text, count):
    assert count_at(*span_in(text, language)) == count


def spans_of(folder):
    for one in load(folder):
        for mark in one.marks if one.language != "other" else ():
            if mark.role in ("out", "in", "at"):
                yield mark, clock_at(one.text, mark.start, mark.end, one.language)


def test_nearly_every_time_in_the_corpus_has_a_value():
    found = [clock for _, clock in spans_of(CORPUS)]
    assert found.count(None) < 0.02 * len(found)


def test_no_labelled_time_is_read_as_another():
    read = [(mark.value.zfill(5), described(clock)) for mark, clock in spans_of(HELD_OUT / "tuning") if clock]
    assert len(read) > 150
    assert [(value, said) for value, said in read if value not in said] == []
