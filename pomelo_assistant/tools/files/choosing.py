"""From what the user called a file to that file, or to a question about which one."""

import os
from pathlib import Path

from pomelo_assistant.desktop.user_folders import folder_named
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.prompting import printable
from pomelo_assistant.tools.file_names import files_named
from pomelo_assistant.tools.outcome import MOST_CHOICES, Call, Choice, Context, Result
from pomelo_assistant.tools.path_rules import allowed_path, shown

MOST_RECENT = 20


def locate(call: Call, argument: str, context: Context, text_only: bool = False) -> Path | Result:
    """The one thing that an argument of `call` means, or the same call for each that it could."""
    said = str(call.args[argument])
    found = _meanings(said, context, text_only)
    if not found and text_only:
        found = _meanings(said, context, False)  # so that the tool can say what is wrong with it
    if not found:
        name = printable(said, one_line=True) if is_bare(said) else shown(allowed_path(said))
        raise Failure(_("I can't find “{name}”.").format(name=name))
    if len(found) == 1:
        return found[0]
    message = _("{count} things have that name. Which one?")
    if len(found) > MOST_CHOICES:
        message = _("{count} things have that name. Pick one of these, or tell me its folder.")
    return Result(message.format(count=len(found)), False, choices(found, call, argument))


def choices(paths: list[Path], call: Call, argument: str) -> tuple[Choice, ...]:
    return tuple(
        Choice(shown(path), Call(call.tool, {**call.args, argument: str(path)}))
        for path in paths[:MOST_CHOICES]
    )


def is_bare(said: str) -> bool:
    return "/" not in said and said != "~"


def remember(path: Path, context: Context) -> None:
    others = [earlier for earlier in context.recent_files if earlier != path]
    context.recent_files[:] = [path, *others][:MOST_RECENT]


def _meanings(said: str, context: Context, text_only: bool) -> list[Path]:
    path = allowed_path(said)
    if is_bare(said) and (text_only or not folder_named(said)):
        return files_named(said, context, text_only=text_only, far=True)
    if os.path.lexists(path):
        return [path]
    return files_named(path.name, context, path.parent, text_only, far=False)
