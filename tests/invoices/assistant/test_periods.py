from datetime import date

import pytest

from invoices.assistant.period import months
from invoices.assistant.planner.periods import Calendar, NoSuchDate

TODAY = date(2026, 10, 20)


def read(text, last=None):
    periods = Calendar(("en", "zh"), TODAY, last).read(text)[1]
    return " & ".join(f"{period.start or ''}..{period.end or ''}" for period in periods)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("in July 2026", "2026-07-01..2026-07-31"),
        ("Dec", "2025-12-01..2025-12-31"),
        ("feb '24", "2024-02-01..2024-02-29"),
        ("on 3rd of May", "2026-05-03..2026-05-03"),
        ("2026-08-01", "2026-08-01..2026-08-01"),
        ("March and April 2025", "2025-03-01..2025-03-31 & 2025-04-01..2025-04-30"),
        ("from November to February 2026", "2025-11-01..2026-02-28"),
        ("between April and June", "2026-04-01..2026-06-30"),
        ("Q2 2025", "2025-04-01..2025-06-30"),
        ("last quarter", "2026-07-01..2026-09-30"),
        ("the last 3 months", "2026-08-01..2026-10-20"),
        ("last week", "2026-10-12..2026-10-18"),
        ("this year", "2026-01-01..2026-12-31"),
        ("since June", "2026-06-01.."),
        ("before June", "..2026-05-31"),
        ("may I see it", ""),
        ("over 2026.50", ""),
        ("去年十二月", "2025-12-01..2025-12-31"),
        ("2026年3到5月", "2026-03-01..2026-05-31"),
        ("上个月", "2026-09-01..2026-09-30"),
        ("上月", "2026-09-01..2026-09-30"),
        ("上半年", "2026-01-01..2026-06-30"),
        ("8月1日以来", "2026-08-01.."),
        ("上一张发票", ""),
    ],
)
def test_periods(text, expected):
    assert read(text) == expected


def test_a_follow_up_keeps_the_year_and_steps_from_the_last_period():
    assert read("and August?", months(2024, 7)) == "2024-08-01..2024-08-31"
    assert read("the month before", months(2024, 1)) == "2023-12-01..2023-12-31"
    assert read("the year before", months(2024, 7)) == "2023-07-01..2023-07-31"


@pytest.mark.parametrize("text", ["30 February", "2026-13", "13月"])
def test_a_date_that_does_not_exist_is_not_guessed_at(text):
    with pytest.raises(NoSuchDate, match=text):
        read(text)
