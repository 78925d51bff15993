"""Which model and which llama-server the settings ask for, and whether they are here."""

import os
import shutil
from pathlib import Path
from typing import NamedTuple

from pomelo_assistant import settings
from pomelo_assistant.downloads import machine, pins, store
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.model import gpu

MODELS = {"qwen3-vl-2b": "Qwen3-VL 2B", "qwen3-vl-4b": "Qwen3-VL 4B"}
CPU_BUILD = "llama.cpp"
GPU_BUILD = "llama.cpp-vulkan"


class Setup(NamedTuple):
    model: Path
    server: Path
    gpu_server: Path | None = None  # used instead, if it proves faster
    projector: Path | None = None  # the model's eyes, loaded only to look


def is_available() -> bool:
    """A path that is set but wrong counts, so that the user hears what is wrong with it."""
    return not needed_parts()


def needed_parts() -> list[str]:
    wanted = [] if settings.SERVER.get() else [CPU_BUILD]
    if _chosen() in MODELS:
        wanted.append(_chosen())
    return [name for name in wanted if not store.installed(name)]


def offered_parts() -> list[str]:
    """What is needed, and the Vulkan build where it may help."""
    helps = not settings.SERVER.get() and pins.is_pinned(GPU_BUILD) and gpu.is_present()
    return needed_parts() + ([GPU_BUILD] if helps and not store.installed(GPU_BUILD) else [])


def model_name() -> str | None:
    return MODELS.get(_chosen(), Path(_chosen()).stem) if is_available() else None


def needed_for_sight() -> list[str]:
    if settings.PROJECTOR.get():
        return needed_parts()
    if _chosen() not in MODELS:
        raise Failure(_("To see with a model of your own, I need its mmproj in assistant.mmproj."))
    eyes = f"{_chosen()}-vision"
    return needed_parts() + ([] if store.installed(eyes) else [eyes])


def setup(sight: bool = False) -> Setup:
    gpu_server = None if settings.SERVER.get() else store.installed(GPU_BUILD)
    return Setup(model_file(), server_program(), gpu_server, _projector() if sight else None)


def model_file() -> Path:
    return _downloaded(_chosen()) if _chosen() in MODELS else _own_file(settings.MODEL)


def server_program() -> Path:
    if not (given := settings.SERVER.get()):
        return _downloaded(CPU_BUILD)
    if found := shutil.which(_from_home(given) if "/" in given else given):
        return Path(found).absolute()
    raise Failure(_("I can't run {path}. Check assistant.server.").format(path=given))


def fingerprint(*files: Path | None) -> str:
    """Changes when any of the files does. Hashing their contents would outlast loading them."""
    found = [(file.resolve(), file.stat()) for file in files if file]
    return ascii([(str(path), status.st_size, status.st_mtime_ns) for path, status in found])


def _chosen() -> str:
    if given := settings.MODEL.get():
        return given.lower() if given.lower() in MODELS else given
    default = machine.default_model()
    return next(filter(store.installed, (default, *MODELS)), default)


def _projector() -> Path:
    if settings.PROJECTOR.get():
        return _own_file(settings.PROJECTOR)
    return _downloaded(f"{_chosen()}-vision")


def _own_file(setting: settings.Setting[str]) -> Path:
    path = _from_home(setting.get())
    if not os.path.isfile(path) or not os.access(path, os.R_OK):  # noqa: PTH113, as it never raises
        message = _("I can't read the model {path}. Check {setting}.")
        raise Failure(message.format(path=path, setting=setting.key))
    return path


def _downloaded(name: str) -> Path:
    if path := store.installed(name):
        return path
    message = _("{name} isn't downloaded yet. Get it with: pomelo-assistant --download")
    raise Failure(message.format(name=name))


def _from_home(given: str) -> Path:
    return Path.home() / given.removeprefix("~/")
