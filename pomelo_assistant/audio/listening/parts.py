"""Which engines the settings choose, and where their files are."""

import os
from pathlib import Path

from pomelo_assistant import places, settings
from pomelo_assistant.audio.engine_programs import find
from pomelo_assistant.downloads import store
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _

LIBRARY = "libsherpa-onnx-c-api.so"
# Seen from a folder of sherpa-onnx: a release or a build, and an install by pip.
LIBRARY_FOLDERS = (".", "lib", "../lib", "../lib/python3*/*-packages/sherpa_onnx/lib")
SENSEVOICE_LANGUAGES = ("zh", "en", "ja", "ko", "yue")


def uses_whisper() -> bool:
    return bool(settings.WHISPER.get() or settings.WHISPER_MODEL.get())


def uses_sherpa_program() -> bool:
    return bool(settings.SHERPA.get()) and not _own_library()


def missing() -> list[str]:
    """The parts to download before all that is turned on can work."""
    wanted = lacking("wake-word") if settings.WAKE_WORD.get() else []
    return list(dict.fromkeys(missing_for_recognition() + wanted))


def missing_for_recognition() -> list[str]:
    if uses_whisper():
        return []
    return _absent("sensevoice") if uses_sherpa_program() else lacking("sensevoice", "silero-vad")


def lacking(*models: str) -> list[str]:
    """Those of these models that aren't here, and the library that runs them if it isn't."""
    return _absent(*models) if _own_library() else _absent("sherpa-onnx", *models)


def installed(model: str) -> Path:
    """A model for sherpa-onnx's library."""
    return _downloaded(model, lacking(model))


def state() -> str:
    """Raises Failure if the recogniser's files aren't all there."""
    if uses_whisper():
        return _("Listens with {engine}.").format(engine=f"whisper.cpp ({whisper()[1].name})")
    sensevoice()
    if uses_sherpa_program():
        sherpa_program()
    return _("Listens with {engine}.").format(engine="SenseVoice")


def sensevoice() -> tuple[Path, Path, str]:
    """The model, its tokens, and the language to expect."""
    names = missing_for_recognition()
    model = _downloaded("sensevoice", [] if names == ["silero-vad"] else names)
    if (language := spoken_language()) not in ("auto", *SENSEVOICE_LANGUAGES):
        message = _("SenseVoice knows {known}. For “{language}”, set up whisper.cpp.")
        raise Failure(message.format(known=", ".join(SENSEVOICE_LANGUAGES), language=language))
    return model, model.with_name("tokens.txt"), language


def sherpa_library() -> Path:
    return _own_library() or installed("sherpa-onnx")


def sherpa_program() -> str:
    if not (program := find(settings.SHERPA.get())):
        message = _("{key} is “{value}”, which is neither a program nor where {library} is.")
        raise _wrong(settings.SHERPA, message)
    return program


def whisper() -> tuple[str, Path]:
    """The program and its model."""
    if not (program := find(settings.WHISPER.get() or "whisper-cli")):
        raise _wrong(settings.WHISPER, _("Set {key} to the whisper-cli program. It is “{value}”."))
    if not (model := places.expanded(settings.WHISPER_MODEL.get())).is_file():
        message = _("Set {key} to a model file for whisper.cpp. It is “{value}”.")
        raise _wrong(settings.WHISPER_MODEL, message)
    return program, model


def spoken_language() -> str:
    """`zh` for `zh_TW`, as both engines want it."""
    return settings.SPOKEN_LANGUAGE.get().lower().replace("-", "_").partition("_")[0] or "auto"


def threads() -> int:
    """One core is left for the desktop."""
    return min(max(len(os.sched_getaffinity(0)) - 1, 1), 4)


def _own_library() -> Path | None:
    if (
        not (named := settings.SHERPA.get())
        or not (given := places.expanded(find(named) or named)).exists()
    ):
        return None
    folder = given.resolve() if given.is_dir() else given.resolve().parent
    found = (path for place in LIBRARY_FOLDERS for path in folder.glob(f"{place}/{LIBRARY}"))
    return next(found, None)


def _absent(*names: str) -> list[str]:
    return [name for name in names if not store.installed(name)]


def _downloaded(name: str, still_needed: list[str]) -> Path:
    if still_needed or not (path := store.installed(name)):
        message = _("Listening needs a download first: pomelo-assistant --download {names}")
        raise Failure(message.format(names=" ".join(still_needed)))
    return path


def _wrong(setting: settings.Setting[str], message: str) -> Failure:
    return Failure(message.format(key=setting.key, value=setting.get(), library=LIBRARY))
