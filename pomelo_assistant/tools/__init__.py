"""The fixed list of things Pomi can do: a module for each family of tools."""

from functools import cache
from importlib import import_module

from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import N_, _
from pomelo_assistant.tools.declaration import DECLARED, Tool

# A quick answer loads only as far down this list as it must, so the light families come first.
# Each has its line in the answer to "what can you do".
FAMILIES = {
    "small_talk": "",
    "facts": N_("Time, sums and status: “battery level”"),
    "controls": N_("Sound, screen and Wi-Fi: “volume 30”"),
    "programs": N_("Programs and windows: “open terminal”"),
    "web": N_("Web and weather: “weather in Taipei”"),
    "reminders": N_("Reminders: “remind me in 10 minutes”"),
    "files": N_("Files and notes: “find the file budget”"),
    "sight": N_("Looking: “what's on my screen?”"),
    "itself": N_("Me: “dance”, “take a nap”, “stay put”"),
    "undo": N_("Taking a change back: “undo”"),
}


def find_tool(name: str) -> Tool:
    for family in FAMILIES:
        if name in DECLARED:
            break
        import_module(f"{__name__}.{family}")
    if name not in DECLARED:
        raise Failure(_("I have no tool called {tool}.").format(tool=name))
    return DECLARED[name]


@cache
def all_tools() -> tuple[Tool, ...]:
    """In a fixed order, whichever was used first: the model's prompt cache depends on it."""
    for family in FAMILIES:
        import_module(f"{__name__}.{family}")
    return tuple(tool for _name, tool in sorted(DECLARED.items()))
