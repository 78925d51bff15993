"""What goes into a tool, and what comes out."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event
from typing import Any

Value = str | int | bool

MOST_CHOICES = 5


@dataclass(frozen=True)
class Call:
    """A proposal, from the quick path or the model. Only the runner carries one out."""

    tool: str
    args: Mapping[str, Value] = field(default_factory=dict)


@dataclass
class Context:
    """What a conversation remembers, for the tools that take it as their first parameter."""

    cancelled: Event = field(default_factory=Event)
    recent_files: list[Path] = field(default_factory=list)  # newest first
    about_model: Callable[[], str] = str  # tools know nothing of the model themselves
    needed_for_sight: Callable[[], list[str]] = list
    windows_hidden: Callable[[], AbstractContextManager[None]] = nullcontext  # Pomi's own
    picture: bytes = b""  # a JPEG that the user has agreed to show, until the model takes it
    heard: bool = False  # the sentence was spoken, so it may not be what the user said


@dataclass(frozen=True)
class Choice:
    label: str
    call: Call


@dataclass(frozen=True)
class Blank:
    """The user's next sentence is this argument of this call."""

    call: Call
    argument: str


@dataclass(frozen=True)
class Result:
    """What happened. `ok` is true only if the tool saw it happen."""

    reply: str
    ok: bool = True
    choices: tuple[Choice, ...] = ()  # to pick by a click or by number
    blank: Blank | None = None
    undo: Mapping[str, Any] | None = None  # JSON, given back to the tool's reversal
    declined: bool = False  # the user said no, so nothing more should be tried
    missing: tuple[str, ...] = ()  # the parts to download before it can work


@dataclass(frozen=True)
class Question:
    """A yes or no for the user. Every part is shown in full, as plain text."""

    title: str
    details: tuple[tuple[str, str], ...] = ()  # (label, value)
    picture: bytes = b""  # a JPEG, shown where there is a window to show it in


@dataclass(frozen=True)
class Proposal:
    """A checked action that waits for a yes. `act` checks again, as time has passed."""

    question: Question
    act: Callable[[], "Result | Proposal"]
