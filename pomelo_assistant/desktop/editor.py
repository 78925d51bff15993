"""The files open in Pomelo's text editor, which lists them in a property of each window."""

import os
from dataclasses import dataclass
from pathlib import Path

from pomelo_assistant.failure import Failure


@dataclass(frozen=True)
class Document:
    path: Path
    in_front: bool  # the current tab of the window that the user is working in
    unsaved: bool


def open_documents() -> list[Document]:
    """Empty where there is no desktop to ask."""
    if not os.environ.get("DISPLAY"):
        return []
    from pomelo_assistant.desktop.windows import active_window
    from pomelo_assistant.desktop.x11 import connected

    try:
        with connected() as screen:
            listings = {
                number: screen.text(screen.window(number), "_POMELO_EDIT_DOCS")
                for number in screen.numbers(screen.root, "_NET_CLIENT_LIST")
            }
        active = active_window() if any(listings.values()) else None
    except Failure:
        return []
    return [
        Document(
            Path(path), "a" in flags and active is not None and number == active.id, "m" in flags
        )
        for number, listing in listings.items()
        for flags, _tab, path in (line.partition("\t") for line in listing.split("\n"))
        if path.startswith("/")
    ]
