"""The files that the user edits: values that can't be used, and lines that make no sense."""

from collections.abc import Iterator
from difflib import get_close_matches

from pomelo_assistant import places, settings, settings_file
from pomelo_assistant.doctor.finding import Check, Finding
from pomelo_assistant.i18n import _
from pomelo_assistant.quick.compiler import compile_index
from pomelo_assistant.quick.grammar import own_sentences
from pomelo_assistant.settings_file import excerpt


def checks() -> dict[str, Check]:
    return {_("Settings file"): _file, _("Your sentences"): _own_sentences}


def _file() -> Iterator[Finding]:
    path = places.settings_file()
    if not path.exists():
        yield Finding(_("There is none yet, so the defaults apply."))
        return
    mistakes = list(_mistakes())
    yield from mistakes
    if mistakes:
        yield Finding(_("Correct this in {path}").format(path=path), "note")
    else:
        yield Finding(str(path))


def _own_sentences() -> Iterator[Finding]:
    if (path := own_sentences()).exists():
        mistakes = compile_index(path).mistakes
        yield from [Finding(mistake, "bad") for mistake in mistakes] or [Finding(str(path))]


def _mistakes() -> Iterator[Finding]:
    for number, text in settings_file.stray_lines().items():
        message = _("Line {number} isn't “key = value”: {text}")
        yield Finding(message.format(number=number, text=excerpt(text)), "bad")
    known = {setting.key: setting for setting in settings.declared()}
    for key in settings_file.read():
        if key in known and (problem := known[key].problem()):
            yield Finding(problem, "bad")
        elif key not in known and (meant := get_close_matches(key, known, n=1, cutoff=0.9)):
            message = _("I don't know {key}. Did you mean {meant}?")
            yield Finding(message.format(key=excerpt(key), meant=meant[0]), "note")
