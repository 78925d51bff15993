"""The paths that a sentence about files means.

Templates give `path`, `source` or `note` (a text file) for what exists, with `within` for the
folder that it is in; `into` for the folder that it goes to; and `new` for a name to give.
`only` is `file` or `folder` where the sentence says which, `opening` is there when nothing will
change, and `far` when the sentence speaks of the end of a file.
"""

from pathlib import Path

from pomelo_assistant.desktop.user_folders import NAMES, folder_named
from pomelo_assistant.failure import Failure
from pomelo_assistant.quick.slots.said import Arguments
from pomelo_assistant.text.normalize import fold
from pomelo_assistant.tools.file_names import EXTENSION, current_file, files_named
from pomelo_assistant.tools.outcome import Context
from pomelo_assistant.tools.path_rules import allowed_path

THIS_FILE = "."  # as the sentence files write it
USER_FOLDERS = frozenset(fold(name) for names in NAMES.values() for name in names)
Unresolved = Failure  # never shown: the sentence goes to the model, like one with a forbidden path


def with_paths(args: Arguments, context: Context) -> Arguments:
    within = _folder(args["within"], context) if "within" in args else None
    into = _folder(args["into"], context) if "into" in args else None
    text = {"text": args["text"]} if "text" in args else {}
    if "source" in args:
        source = _existing(args["source"], within, context, args)
        destination = _destination(Path(source), into, args.get("new"))
        return {"source": source, "destination": str(allowed_path(str(destination)))}
    if "new" in args:
        name = args["new"]
        if text and not EXTENSION.search(name.lower()):
            name += ".txt"
        return {"path": str(allowed_path(str(into / name) if into else name)), **text}
    return {"path": _existing(args.get("path") or args["note"], within, context, args), **text}


def _existing(name: str, within: Path | None, context: Context, args: Arguments) -> str:
    """The one path with that name, or the name itself when the tool must ask which."""
    # Searching all of home takes a while, so only where a text file is plainly what is meant.
    far = "note" in args and ("far" in args or EXTENSION.search(name.lower()) is not None)
    found = _named(name, within, context, "note" in args, far)
    if "only" in args:
        found = [path for path in found if path.is_dir() == (args["only"] == "folder")]
    if not found or (len(found) > 1 and within):
        raise Unresolved
    # "Delete my photos" hardly means the Pictures folder itself.
    at_stake = "opening" not in args and found[0].is_dir()
    if at_stake and (found[0].samefile(Path.home()) or ("only" not in args and folder_named(name))):
        raise Unresolved
    return str(found[0]) if len(found) == 1 else name


def _folder(name: str, context: Context) -> Path:
    if folder := _user_folder(name):
        return folder  # whatever is found or put in it is checked in its turn
    found = [path for path in _named(name, None, context) if path.is_dir()]
    if len(found) != 1:
        raise Unresolved
    return found[0]


def _user_folder(name: str) -> Path | None:
    """The disk is asked only about their usual names; under any other they are found like files."""
    return folder_named(name) if fold(name) in USER_FOLDERS else None


def _named(
    name: str, within: Path | None, context: Context, text_only: bool = False, far: bool = False
) -> list[Path]:
    if name == THIS_FILE:
        return [path] if (path := current_file(context)) else []
    if "/" in name or name == "~":
        path = allowed_path(str(within / name) if within else name)
        return [path] if path.exists() and not (text_only and path.is_dir()) else []
    if not within and (folder := _user_folder(name)):
        return [] if text_only else [allowed_path(str(folder))]
    return files_named(name, context, within, text_only, far)


def _destination(source: Path, into: Path | None, name: str | None) -> Path:
    if into:
        return into / (name or source.name) if name or source.is_absolute() else into
    if name and "/" in name:
        return Path(name)
    if not name or not source.is_absolute():
        raise Unresolved
    # Renamed with no extension, a file keeps its own, or nothing would open it.
    keeps = source.is_file() and not EXTENSION.search(name.lower())
    return source.parent / (name + source.suffix if keeps else name)
