"""`--script`, which answers one request of the pet's, and `--check-script`."""

import json
import os
import sys
from contextlib import suppress
from pathlib import Path

from pomelo_assistant import places
from pomelo_assistant.companion.messages import Payload
from pomelo_assistant.desktop import window_kinds
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _, ngettext
from pomelo_assistant.os_errors import cause_of
from pomelo_assistant.pet.probe import OPTIONAL
from pomelo_assistant.scripts import vocabulary, writing
from pomelo_assistant.scripts.checking import check
from pomelo_assistant.scripts.conditions import leaves
from pomelo_assistant.scripts.reading import Reading, read, understand
from pomelo_assistant.storage import locked, replace_file

DEFAULT = Path(__file__).with_name("default.toml")
MOST_TOLD = 10  # mistakes in one error


def check_file(name: str) -> bool:
    script, program, mistakes = read(Path(name))
    for mistake in mistakes:
        print(mistake, file=sys.stderr)
    if program:
        rules = len(writing.tidied(script).get("rules", ()))
        message = ngettext("{file} is fine: {count} rule.", "{file} is fine: {count} rules.", rules)
        print(message.format(file=name, count=rules))
    return not mistakes


def run() -> None:
    os.nice(5)  # however many requests an agent sends, the pet's frames come first
    try:
        with locked(places.config()):  # there may be a pet on another display
            reply = answer(json.load(sys.stdin.buffer))
    except Failure as failure:
        reply = {"error": str(failure)}
    except OSError as error:
        reply = {"error": _("I couldn't save the script: {cause}").format(cause=cause_of(error))}
    json.dump(reply, sys.stdout)


def file_in_use() -> Path:
    """Of a JSON and a TOML file, the one that was saved last."""
    files = places.script_files()
    present = [file for file in files if file.is_file()]
    links = [file for file in files if file.is_symlink()]
    return max(present, key=lambda file: file.stat().st_mtime_ns, default=[*links, *files][0])


def answer(request: Payload) -> Payload:
    file = file_in_use()
    script, program, mistakes = _running(file)
    assert program
    if request["do"] == "load":
        return {"program": program, "mistakes": mistakes[:MOST_TOLD]}
    if request["do"] == "get":
        words = {
            "fields": vocabulary.FIELDS,
            "if": vocabulary.CONDITIONS,
            "then": vocabulary.steps(),
        }
        return {"script": script, "mistakes": mistakes[:MOST_TOLD], "vocabulary": words}
    if request["do"] == "set":
        script = request["script"]
    elif mistakes:  # the user may be half way through an edit
        message = _("The script's file has a mistake, so it can't be patched: {mistake}")
        raise Failure(message.format(mistake=mistakes[0]))
    else:
        script = writing.patched(writing.tidied(script), writing.tidied(request["patch"]))
    changed, findings = check(script)
    if not changed:
        raise Failure("\n".join(map(str, findings[:MOST_TOLD])))
    if request.get("withheld") and (prying := _private(changed) - _private(program)):
        message = _(
            "A rule about “{word}” would tell you what the user keeps to this computer. "
            "Name a category of window, or have the user turn on companion.send_titles."
        )
        raise Failure(message.format(word=min(prying)))
    return _store(file, script)


def _private(program: Payload) -> set[str]:
    """What it asks that isn't told to a distant agent, which could watch the pet for the answer."""
    asked = [leaf for rule in program["rules"] for leaf in leaves(rule["if"])]
    windows = [leaf[1] for leaf in asked if leaf[0] == "window"]
    windows += program["habits"].get("preferred", ())
    words = {word for word in windows if not window_kinds.called(word)}
    return words | {f"{name} sensor" for name in program["sensors"] if name in OPTIONAL}


def _running(file: Path) -> Reading:
    """The file's script, or else its mistakes with the last good one."""
    if not file.is_file():
        with suppress(OSError):
            _last_good().unlink()
        return read(DEFAULT)
    reading = read(file)
    if reading.program:
        _remember(reading.script)
        return reading
    earlier = read(_last_good())
    return (earlier if earlier.program else read(DEFAULT))._replace(mistakes=reading.mistakes)


def _store(file: Path, script: Payload) -> Payload:
    content = writing.spelled(file, writing.tidied(script))
    reading = understand(file, content)  # as it will be read
    if reading.mistakes:
        raise Failure(reading.mistakes[0].removeprefix(f"{file.parent}/"))
    kept = writing.replace(file, content)
    _remember(reading.script)
    return {"program": reading.program, "mistakes": [], "kept": kept and kept.name}


def _remember(script: Payload) -> None:
    with suppress(OSError):
        compact = json.dumps(script, ensure_ascii=False, separators=(",", ":"))
        replace_file(_last_good(), compact.encode(errors="replace"))


def _last_good() -> Path:
    return places.state() / "behavior.last-good.json"
