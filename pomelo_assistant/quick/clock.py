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
WEEK = 7


def moment(
    hour: str,
    minute: int = 0,
    before: int = 0,
    part: str = "",
    day: int | None = None,
    weekday: int | None = None,
) -> datetime | None:
    """None if it is past or ambiguous. `day` counts from today, and `weekday` from Monday as 1."""
    given = int(hour)
    if part:
        fitting = [h for h in PARTS[part] if h == given or (given <= 12 and h % 12 == given % 12)]
    else:  # only the 24-hour clock is plain without one: 15:00, 06:30
        fitting = [given] if given > 12 or str(hour).startswith("0") else []
    if not fitting:
        return None
    now = datetime.now()
    today = now.replace(hour=0, minute=0, second=0, microsecond=0)
    at = today + timedelta(hours=fitting[0], minutes=minute - before)
    if day is not None:
        at += timedelta(days=day)
    elif weekday is not None:
        at += timedelta(days=(weekday - now.isoweekday()) % WEEK)
        at += timedelta(days=WEEK * (at <= now))
    else:
        at -= timedelta(days=(at - now - timedelta.resolution) // timedelta(days=1))
    return at if at > now else None
