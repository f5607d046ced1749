"""Between clock times and the minutes that the rules count in."""

from datetime import date, datetime, time, tzinfo

DAY = 24 * 60
QUARTER = 15


def minutes(clock: time) -> int:
    return clock.hour * 60 + clock.minute


def clock_time(minute: int) -> time:
    return time(*divmod(minute, 60))


def clock_text(minute: int) -> str:
    """Unlike a `time`, it can say 24:00."""
    return f"{minute // 60:02}:{minute % 60:02}"


def minutes_into(day: date, moment: datetime, zone: tzinfo) -> int:
    """The wall clock at `moment`, counted from the start of `day`: negative before that day, over DAY after it."""
    local = moment.astimezone(zone)
    return (local.date() - day).days * DAY + minutes(local.time())


def next_quarter(minute: int) -> int:
    return -(-minute // QUARTER) * QUARTER
