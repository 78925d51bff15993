"""The Reminders family: setting, listing and cancelling. The pet is what makes one fire."""

import re
import time
from datetime import date, datetime, timedelta
from typing import Annotated, Any

from pomelo_assistant import reminders
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import N_, _, ngettext
from pomelo_assistant.reminders import Reminder
from pomelo_assistant.text.normalize import fold
from pomelo_assistant.tools.declaration import Between, tool
from pomelo_assistant.tools.outcome import MOST_CHOICES, Call, Choice, Result

DAYS_AHEAD = 366
DAY = 24 * 60 * 60
LONGEST_TEXT = 500  # characters
MOST_LISTED = 20
BY_ID = "id:"
EITHER = "|"  # between two times in `at`, for the user to pick one
CLOCK_TIME = re.compile(r"(?:(\d{4}-\d\d-\d\d)[T ])?(\d\d?:\d\d.*)")


def _unset(added: list[Any]) -> Result:
    reminder = Reminder(*added)
    if not reminders.remove(reminder.id):
        message = _("That reminder ({reminder}) has fired or is gone, so there is nothing to undo.")
        raise Failure(message.format(reminder=_described(reminder)))
    reply = _("Undone: I cancelled the reminder for {reminder}")
    return Result(reply.format(reminder=_described(reminder)))


def _reinstate(cancelled: list[list[Any]]) -> Result:
    ahead = [each for each in map(Reminder._make, cancelled) if each.due > time.time()]
    if not ahead:
        raise Failure(_("The time of what I cancelled has passed, so I can't undo that."))
    reminders.keep(ahead)
    heading = _("Undone: I brought back what I had cancelled:")
    if len(ahead) < len(cancelled):
        heading = _("Some are past their time, but I brought these reminders back:")
    return Result(_with_warning([heading, *_listed(ahead, "• {text}")]))


@tool(
    N_("Set a reminder"),
    examples={
        "nudge me about tea in 5 min": {"seconds": 300, "text": "tea"},
        "don't let me miss the 3 pm call": {"at": "15:00", "text": "call"},
        "十分鐘後叫我關火": {"seconds": 600, "text": "關火"},
        "別讓我忘了下午三點開會": {"at": "15:00", "text": "開會"},
        "过半小时喊我喝水": {"seconds": 1800, "text": "喝水"},
        "别让我忘了晚上八点吃药": {"at": "20:00", "text": "吃药"},
    },
    reversal=_unset,
    cues="remind reminder timer alarm wake minutes hours seconds later tonight evening clock "
    "forget 提醒 叫我 叫醒 鬧鐘 計時 分鐘 小時 秒 點 後",
)
def remind(
    seconds: Annotated[int, Between(1, DAYS_AHEAD * DAY)] | None = None,
    at: str | None = None,
    text: str = "",
) -> Result:
    if seconds is None and at and at.count(EITHER) == 1:
        return _which_time(at.split(EITHER), text)
    if seconds is not None and at is None:
        due = time.time() + seconds
    elif at is not None and seconds is None:
        due = _moment(at)
    else:
        raise Failure(_("When should I remind you? Give me either a duration or a time."))
    if len(text) > LONGEST_TEXT:
        raise Failure(_("A reminder can have {count} characters.").format(count=LONGEST_TEXT))
    will_fire = reminders.clock_is_running()
    reminder = reminders.add(due, " ".join(text.split()))
    if not will_fire:
        reply = _("Saved: {reminder}. Pomi isn't running, so it won't fire until you start Pomi.")
    else:
        reply = _("Got it, I'll remind you: {reminder}")
    return Result(reply.format(reminder=_described(reminder)), undo={"added": reminder})


@tool(
    N_("List reminders"),
    examples={
        "anything I asked you to remember?": {},
        "what's coming up?": {},
        "我叫你提醒過什麼": {},
        "還有哪些事沒提醒": {},
        "我让你提醒过啥": {},
        "还有哪些提醒没到": {},
    },
    cues="list which any reminders timers alarms pending 哪些 提醒 鬧鐘 計時",
    effect="lookup",
)
def list_reminders() -> Result:
    pending = reminders.pending()
    if not pending:
        return Result(_("You have no reminders."))
    count = len(pending)
    heading = ngettext("You have {count} reminder:", "You have {count} reminders:", count)
    return Result(
        _with_warning([heading.format(count=count), *_listed(pending, "{number}. {text}")])
    )


@tool(
    N_("Cancel a reminder"),
    examples={
        "forget the tea reminder": {"which": "tea"},
        "scrap all my reminders": {"which": "all"},
        "不用提醒我開會了": {"which": "開會"},
        "第二個提醒不要了": {"which": "2"},
        "不用提醒我喝水了": {"which": "喝水"},
        "提醒全都不要了": {"which": "all"},
    },
    reversal=_reinstate,
    cues="cancel drop delete remove stop reminder timer alarm 取消 刪掉 不用 提醒 鬧鐘 計時",
)
def cancel_reminder(which: str = "") -> Result:
    pending = reminders.pending()
    if not pending:
        raise Failure(_("You have no reminders."))
    wanted = fold(which).strip()
    meant = pending if wanted == "all" else _meant(wanted, pending)
    if len(meant) > 1 and wanted != "all":
        choices = tuple(
            Choice(_described(each), Call("cancel_reminder", {"which": BY_ID + each.id}))
            for each in meant[:MOST_CHOICES]
        )
        reply = _("There are {count}. Which one should I cancel?").format(count=len(meant))
        return Result(reply, False, choices)
    gone = [reminder for reminder in meant if reminders.remove(reminder.id)]
    if not gone:
        raise Failure(_("I have no such reminder. It may have fired already."))
    reply = _("Cancelled all {count} reminders.") if len(gone) > 1 else _("Cancelled: {reminder}")
    reply = reply.format(count=len(gone), reminder=_described(gone[0]))
    return Result(reply, undo={"cancelled": gone})


def _which_time(times: list[str], text: str) -> Result:
    """Offered in the order of the question's words, with midnight last."""
    moments = [datetime.fromtimestamp(_moment(at)) for at in times]
    moments.sort(key=lambda moment: moment.hour or 24)
    choices = tuple(
        Choice(
            _when(moment.timestamp()),
            Call("remind", {"at": moment.isoformat(timespec="minutes"), "text": text}),
        )
        for moment in moments
    )
    if moments[0].hour == 12:
        return Result(_("At noon or at midnight?"), False, choices)
    if moments[1].hour >= 18:
        return Result(_("In the morning or the evening?"), False, choices)
    return Result(_("In the morning or the afternoon?"), False, choices)


def _moment(at: str) -> float:
    """`at` is local ISO time. With no date, it is the next time that the clock shows it."""
    try:
        parts = CLOCK_TIME.fullmatch(at.strip())
        if parts is None:
            raise ValueError(at)
        day, clock = parts[1], parts[2]
        padding = "0" * (clock[1] == ":")
        moment = datetime.fromisoformat(f"{day or date.today()}T{padding}{clock}")
        if not day and moment.timestamp() <= time.time():
            moment += timedelta(days=1)
        due = moment.timestamp()
    except (ValueError, OverflowError):
        raise Failure(_("I can't read “{at}” as a time.").format(at=at)) from None
    if due <= time.time():
        raise Failure(_("That time has already passed."))
    if due > time.time() + DAYS_AHEAD * DAY:
        raise Failure(_("I can remind you at most {days} days ahead.").format(days=DAYS_AHEAD))
    return due


def _meant(wanted: str, pending: list[Reminder]) -> list[Reminder]:
    if wanted.startswith(BY_ID):
        return [each for each in pending if wanted == fold(BY_ID + each.id)]
    if wanted.isdecimal():
        return [each for number, each in enumerate(pending, 1) if wanted == str(number)]
    same = [each for each in pending if wanted and fold(each.text) == wanted]
    # Whole words, where a script has them: "tea" isn't in "team meeting".
    words = [re.compile(_whole(word)) for word in wanted.split()]
    return same or [each for each in pending if all(w.search(fold(each.text)) for w in words)]


def _whole(word: str) -> str:
    return f"(?<![a-z]){re.escape(word)}(?![a-z])" if word.isascii() else re.escape(word)


def _listed(some: list[Reminder], line: str) -> list[str]:
    first = enumerate(some[:MOST_LISTED], 1)
    lines = [line.format(number=number, text=_described(each)) for number, each in first]
    if len(some) > MOST_LISTED:
        lines.append(_("…and {count} more.").format(count=len(some) - MOST_LISTED))
    return lines


def _with_warning(lines: list[str]) -> str:
    if not reminders.clock_is_running():
        lines = [*lines, _("Reminders fire only while Pomi is running, and it isn't now.")]
    return "\n".join(lines)


def _described(reminder: Reminder) -> str:
    when = _when(reminder.due)
    return _("{when}, “{text}”").format(when=when, text=reminder.text) if reminder.text else when


def _when(timestamp: float) -> str:
    due = datetime.fromtimestamp(timestamp)
    soon = abs(timestamp - time.time()) < 120
    days = {0: _("today at {time}"), 1: _("tomorrow at {time}")}
    when = days.get((due.date() - date.today()).days, _("{date} at {time}"))
    return when.format(date=due.date(), time=f"{due:%H:%M:%S}" if soon else f"{due:%H:%M}")
