"""The moments that a spoken time of day may mean."""

from datetime import datetime, timedelta

# The hours of each part of the day. Those from 24 on are in the night that follows.
PARTS = {
    "am": range(12),
    "pm": range(12, 24),
    "dawn": range(7),
    "morning": range(1, 12),
    "noon": range(11, 15),
    "afternoon": range(12, 20),
    "evening": range(13, 24),
    "night": range(17, 27),
    "midnight": range(22, 29),
}
WEEK = timedelta(days=7)
DAY = timedelta(days=1)
SOON = timedelta(hours=8)  # 「等一下三點」 is the next 3 o'clock, if it is no further off
NEAR = timedelta(hours=3)  # and so is a bare 三點
SMALL_HOURS = range(1, 6)


def moments(
    hour: str, minute: int = 0, before: int = 0, part: str = "", **when: int
) -> list[datetime]:
    """Those still to come, soonest first: two for 三點. `when` is what `_days` takes."""
    now = datetime.now()
    try:
        days = _days(now.replace(hour=0, minute=0, second=0, microsecond=0), **when)
    except ValueError:  # the 30th of February
        return []
    found = []
    for hours in _hours(hour, "" if part == "soon" else part):
        times = (day + timedelta(hours=hours, minutes=minute - before) for day in days)
        found += [at for at in times if at > now][:1]
    found.sort()
    return found[:1] if part == "soon" and found and found[0] - now <= SOON else found


def is_plainly_meant(sooner: datetime, later: datetime) -> bool:
    """Whether nobody would mean `later`, half a day on, without saying so."""
    return sooner - datetime.now() <= NEAR or later.hour in SMALL_HOURS


def fits(at: datetime, part: str, day: int | None = None) -> bool:
    """Whether `at` is in that part of the day, `day` days from now."""
    return any(
        at.hour + 24 * late in PARTS[part]
        and day in (None, (at.date() - datetime.now().date()).days - late)
        for late in (0, 1)
    )


def _hours(hour: str, part: str) -> list[int]:
    given = int(hour)
    if not part:  # only the 24-hour clock is plain without one: 15:00, 06:30
        return [given] if given > 12 or hour.startswith("0") else [given, given + 12]
    spellings = (given, given + 12, given + 24, given - 12) if 0 < given <= 12 else (given,)
    return [h for h in PARTS[part] if h in spellings or h - 24 == given][:1]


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
