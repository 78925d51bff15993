"""The fixed list of things Pomi can do: a module for each family of tools."""

from functools import cache
from importlib import import_module

from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.tools.declaration import DECLARED, Tool

# A quick answer loads only as far down this list as it must, so the light families come first.
FAMILIES = (
    "small_talk",
    "facts",
    "controls",
    "programs",
    "web",
    "reminders",
    "files",
    "undo",
)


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
