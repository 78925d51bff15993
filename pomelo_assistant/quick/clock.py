"""The moment that a spoken time of day means."""

from datetime import datetime, timedelta

# The hours of each part of the day. Those from 24 on are in the night that follows.
PARTS = {
    "am": range(12),
    "pm": range(12, 24),
    "dawn": range(7),
    "morning": range(1, 12),
    "noon": range(11, 15),
    "afternoon": range(12, 20),
    "night": range(17, 27),
    "midnight": range(22, 29),
}
WEEK = timedelta(days=7)
DAY = timedelta(days=1)
SOON = timedelta(hours=8)  # 「等一下三點」 is the next 3 o'clock, if it is no further off


def moment(
    hour: str, minute: int = 0, before: int = 0, part: str = "", **when: int
) -> datetime | None:
    """None if it is past or ambiguous. `when` is what `_days` takes."""
    now = datetime.now()
    if part == "soon":
        either = (moment(hour, minute, before, half, **when) for half in ("am", "pm"))
        return next((at for at in either if at and at - now <= SOON), None)
    hours = _hours(hour, part)
    if hours is None:
        return None
    since_midnight = timedelta(hours=hours, minutes=minute - before)
    try:
        days = _days(now.replace(hour=0, minute=0, second=0, microsecond=0), **when)
    except ValueError:  # the 30th of February
        return None
    return next((day + since_midnight for day in days if day + since_midnight > now), None)


def _hours(hour: str, part: str) -> int | None:
    given = int(hour)
    if not part:  # only the 24-hour clock is plain without one: 15:00, 06:30
        return given if given > 12 or hour.startswith("0") else None
    spellings = (given, given + 12, given + 24, given - 12) if 0 < given <= 12 else (given,)
    return next((h for h in PARTS[part] if h in spellings or h - 24 == given), None)


def _days(
    today: datetime,
    day: int | None = None,
    weekday: int = 0,
    week: int | None = None,
    month: int = 0,
    date: int = 0,
) -> list[datetime]:
    """Those that may be meant, soonest first. `day` and `week` count from now; Monday is 1."""
    if day is not None:
        return [today + day * DAY]
    if weekday:
        this_week = today + (weekday - today.isoweekday()) * DAY
        return [this_week, this_week + WEEK] if week is None else [this_week + week * WEEK]
    if month:
        this_year = today.replace(month=month, day=date)
        return [this_year if this_year >= today else this_year.replace(year=today.year + 1)]
    if date:
        return [today.replace(day=date)]
    return [today - DAY, today, today + DAY]  # last night's 1 o'clock may be still to come
