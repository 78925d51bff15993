"""Which engines the settings choose, and where their files are."""

import os
import shutil
from pathlib import Path

from pomelo_assistant import settings
from pomelo_assistant.downloads import store
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _

LIBRARY = "libsherpa-onnx-c-api.so"
# Seen from a folder of sherpa-onnx: a release or a build, and an install by pip.
LIBRARY_FOLDERS = (".", "lib", "../lib", "../lib/python3*/site-packages/sherpa_onnx/lib")


def uses_whisper() -> bool:
    return settings.WHISPER.is_set() or settings.WHISPER_MODEL.is_set()


def missing() -> list[str]:
    """The parts to download before all that is turned on can work."""
    wanted = lacking("wake-word") if settings.WAKE_WORD.get() else []
    return list(dict.fromkeys(missing_for_recognition() + wanted))


def missing_for_recognition() -> list[str]:
    return [] if uses_whisper() else lacking("sensevoice", "silero-vad")


def lacking(*models: str) -> list[str]:
    """Those of these models of sherpa-onnx that aren't here, and the engine itself if it isn't."""
    engine = () if settings.SHERPA.is_set() else ("sherpa-onnx",)
    return [name for name in (*engine, *models) if not store.installed(name)]


def installed(*models: str) -> list[Path]:
    if names := lacking(*models):
        message = _("Listening needs a download first: pomelo-assistant --download {names}")
        raise Failure(message.format(names=" ".join(names)))
    return [path for name in models if (path := store.installed(name))]


def state() -> str:
    """Raises Failure if the recogniser's files aren't all there."""
    if uses_whisper():
        return _("Listens with {engine}.").format(engine=f"whisper.cpp ({whisper()[1].name})")
    installed("sensevoice")
    sherpa_library()
    return _("Listens with {engine}.").format(engine="SenseVoice")


def sherpa_library() -> Path:
    if not settings.SHERPA.is_set():
        return installed("sherpa-onnx")[0]
    given = Path(_program(settings.SHERPA.get()) or settings.SHERPA.get()).expanduser().resolve()
    folder = given if given.is_dir() else given.parent
    found = (path for place in LIBRARY_FOLDERS for path in folder.glob(f"{place}/{LIBRARY}"))
    if not given.exists() or not (library := next(found, None)):
        raise _wrong(settings.SHERPA, _("{key} is “{value}”, but {library} isn't there."))
    return library


def whisper() -> tuple[str, Path]:
    """The program and its model."""
    if not (program := _program(settings.WHISPER.get() or "whisper-cli")):
        raise _wrong(settings.WHISPER, _("Set {key} to the whisper-cli program. It is “{value}”."))
    if not (model := Path(settings.WHISPER_MODEL.get()).expanduser()).is_file():
        message = _("Set {key} to a model file for whisper.cpp. It is “{value}”.")
        raise _wrong(settings.WHISPER_MODEL, message)
    return program, model


def spoken_language() -> str:
    """`zh` for `zh_TW`, as both engines want it."""
    return settings.SPOKEN_LANGUAGE.get().lower().replace("-", "_").partition("_")[0] or "auto"


def threads() -> int:
    """One core is left for the desktop."""
    return min(max(len(os.sched_getaffinity(0)) - 1, 1), 4)


def _program(name: str) -> str | None:
    return shutil.which(Path(name).expanduser())


def _wrong(setting: settings.Setting[str], message: str) -> Failure:
    return Failure(message.format(key=setting.key, value=setting.get(), library=LIBRARY))
