"""Replies to Pomi's own questions."""

from collections.abc import Sequence
from datetime import datetime

from pomelo_assistant.quick import clock
from pomelo_assistant.quick.grammar import grammar
from pomelo_assistant.quick.router import ANSWER
from pomelo_assistant.tools.outcome import Call


def picked(text: str) -> int | None:
    """Which of several choices `text` names, counting from 1."""
    choice = _meaning(text, ANSWER, "choice")
    return int(choice) if choice.isdecimal() and len(choice) < 4 and int(choice) else None


def at_part_of_day(text: str, offered: Sequence[Call]) -> list[Call]:
    """Those of the `offered` reminders that a reply such as 「下午」 or "3 pm" agrees with."""
    part, day, hour = (_meaning(text, ANSWER, name) for name in ("part", "day", "hour"))

    def agrees(at: datetime) -> bool:
        same_hour = not hour or (hour.isdecimal() and int(hour) in (at.hour, at.hour % 12 or 12))
        return same_hour and clock.fits(at, part, int(day) if day else None)

    timed = [call for call in offered if part and "at" in call.args]
    return [call for call in timed if agrees(datetime.fromisoformat(str(call.args["at"])))]


def is_cancel(text: str) -> bool:
    return bool(_meaning(text, ANSWER, "cancel"))


def is_acknowledgement(text: str) -> bool:
    return _meaning(text, "chat", "topic") == "acknowledge"


def _meaning(text: str, tool: str, argument: str) -> str:
    current = grammar()
    sentence = current.normalize(text)
    for parts in map(dict, current.readings(sentence)):
        if parts["tool"] == tool and (part := parts.get(argument)) is not None:
            return sentence.words[part[1]] if isinstance(part, tuple) else str(part)
    return ""
