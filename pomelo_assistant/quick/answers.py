"""Replies to Pomi's own questions."""

from pomelo_assistant.quick.grammar import grammar
from pomelo_assistant.quick.router import ANSWER


def picked(text: str) -> int | None:
    """Which of several choices `text` names, counting from 1."""
    choice = _meaning(text, ANSWER, "choice")
    return int(choice) if choice.isdecimal() and len(choice) < 4 and int(choice) else None


def is_cancel(text: str) -> bool:
    return bool(_meaning(text, ANSWER, "cancel"))


def is_acknowledgement(text: str) -> bool:
    return _meaning(text, "chat", "topic") == "acknowledge"


def _meaning(text: str, tool: str, argument: str) -> str:
    current = grammar()
    sentence = current.normalize(text)
    for parts in map(dict, current.readings(sentence)):
        if parts["tool"] == tool and (part := parts.get(argument)):
            return sentence.words[part[1]] if isinstance(part, tuple) else str(part)
    return ""
