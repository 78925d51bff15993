"""`--doctor`: what works here, and how to fix what doesn't. It only looks, and only locally."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor

from pomelo_assistant import __version__
from pomelo_assistant.doctor import (
    agents,
    avatar,
    back_ends,
    configuration,
    display,
    listening,
    looking,
    model,
    speaking,
)
from pomelo_assistant.doctor.finding import Finding, examine
from pomelo_assistant.i18n import _
from pomelo_assistant.prompting import printable

MARKS = {"good": "✓", "note": "·", "bad": "✗"}


def report() -> None:
    """Services are asked all at once, so that several that hang cost one wait."""
    print(f"pomelo-assistant {__version__}")
    sections = {
        _("Tools"): back_ends.checks(),
        _("Settings"): configuration.checks() | avatar.checks(),
        _("Language model"): model.checks() | looking.checks(),
        _("Voice"): speaking.checks() | listening.checks(),
        _("Agents"): agents.checks(),
    }
    with ThreadPoolExecutor(sum(map(len, sections.values()))) as pool:
        started = {name: pool.map(examine, checks.values()) for name, checks in sections.items()}
        on_display = display.checks()  # in this thread, as python-xlib wants just one
        print_section(_("Desktop"), on_display, map(examine, on_display.values()))
        for name, checks in sections.items():
            print_section(name, checks, started[name])


def print_section(heading: str, titles: Iterable[str], found: Iterable[list[Finding]]) -> None:
    print(f"\n{heading}")
    for title, findings in zip(titles, found, strict=True):
        for finding in findings:
            text = _("{title}: {text}").format(title=title, text=printable(finding.text))
            print(f"  {MARKS[finding.verdict]} {text}")
