import json
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from conversations.language.clock import Duration, read_times

PUBLIC = Path(__file__).resolve().parents[4] / "shared" / "data"
needs_public_data = pytest.mark.skipif(not PUBLIC.is_dir(), reason="the public sentences are not in ../shared/data")


def described(text, language):
    return ", ".join(
        f"{one.minutes} min" if isinstance(one, Duration) else "/".join(f"{clock:%H:%M}" for clock in one.readings)
        for one in read_times(text, language)
    )


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "1.15pm", "13:15"),
        ("en", "quarter to two", "01:45/13:45"),
        ("en", "half one this afternoon", "13:30"),
        ("en", "twenty five past noon", "12:25"),
        ("en", "til 1400", "14:00"),
        ("en", "12 a.m.", "00:00"),
        ("en", "flight at 18:40, out by 2", "18:40, 02:00/14:00"),
        ("en", "Good morning at 2", "02:00/14:00"),
        ("en", "an hour and a half", "90 min"),
        ("en", "2 towels for room 412 on the 3rd", ""),
        ("en", "by 3 nights", ""),
        ("en", "at 25:70", ""),
        ("tr", "ikiye çeyrek kala", "01:45/13:45"),
        ("tr", "ogleden sonra bir bucukta", "13:30"),
        ("tr", "saat on dörtte", "14:00"),
        ("tr", "yarım saat", "30 min"),
        ("tr", "bir de havlu, onu da getirin", ""),
        ("zh", "下午两点一刻", "14:15"),
        ("zh", "差十分两点", "01:50/13:50"),
        ("zh", "十三点四十五", "13:45"),
        ("zh", "一个半小时", "90 min"),
        ("zh", "晚一点退房", ""),
        ("ru", "в полвторого", "01:30/13:30"),
        ("ru", "без четверти два дня", "13:45"),
        ("ru", "до 13-30", "13:30"),
        ("ru", "в час дня", "13:00"),
        ("ru", "продлите на два часа", "120 min"),
        ("ru", "на 2 ночи", ""),
    ],
)
def test_times(language, text, expected):
    assert described(text, language) == expected


def public(name):
    return [json.loads(line) for line in (PUBLIC / name).read_text(encoding="utf-8").splitlines()]


def clocks_in(row):
    """The readings of each time in a public sentence. "In an hour" counts from the row's own clock."""
    now = datetime.fromisoformat(row["reference_time"])
    for one in read_times(row["text"], row["language"]):
        if not isinstance(one, Duration):
            yield {f"{clock:%H:%M}" for clock in one.readings}
        elif one.from_now:
            yield {f"{now + timedelta(minutes=one.minutes * one.from_now):%H:%M}"}


def is_read_right(row):
    allowed = set(row["expected_times"])
    if row["am_pm_open"]:
        allowed |= {f"{(int(clock[:2]) + 12) % 24:02}{clock[2:]}" for clock in allowed}
    return next(clocks_in(row), {None}) <= allowed


@needs_public_data
@pytest.mark.parametrize("language", ["en", "tr", "zh"])
def test_nine_in_ten_public_times_are_read(language):
    results = [is_read_right(row) for row in public("clock-times.jsonl") if row["language"] == language]
    print(f"{language}: {sum(results)} of {len(results)} read")
    assert sum(results) >= 0.9 * len(results) > 0


@needs_public_data
def test_a_time_is_rarely_found_where_there_is_none():
    results = [any(clocks_in(row)) for row in public("no-clock-time.jsonl")]
    print(f"a time in {sum(results)} of {len(results)}")
    assert sum(results) <= 0.03 * len(results)
