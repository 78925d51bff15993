"""One frame from a camera: a V4L2 one through fswebcam, or the Pi's own through rpicam-still."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pomelo_assistant import settings
from pomelo_assistant.desktop import commands, pictures
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _

DEVICES = Path("/dev")
SECONDS = 20
# Both let the exposure settle first, and write to standard output.
FSWEBCAM = "fswebcam --quiet --no-banner --resolution 1280x720 --skip 15 --jpeg 95 --save -"
RPICAM = "rpicam-still --nopreview --timeout 1000 --width 1280 --height 720 --output -"


def find() -> Callable[[], bytes]:
    """How to take a picture. This doesn't turn a camera on."""
    device = settings.CAMERA.get() or _first("v4l/by-id/*-index0")
    # A Pi has many /dev/video* that are codecs, or that only libcamera can drive.
    if not device and commands.available("rpicam-still"):
        return partial(_take, RPICAM.split(), "rpicam-apps")
    if not (device := device or _first("video*")):
        raise Failure(_("I can't find a camera."))
    if not commands.available("fswebcam"):
        raise commands.not_installed("fswebcam", "fswebcam")
    return partial(_take, [*FSWEBCAM.split(), f"--device={device}"], "fswebcam")


def _first(pattern: str) -> str:
    return str(min(DEVICES.glob(pattern), default=""))


def _take(command: list[str], package: str) -> bytes:
    done = commands.finished(*command, package=package, seconds=SECONDS)
    if not done.stdout:  # fswebcam exits with 0 even so
        raise commands.Failed(command[0], commands.last_words(done))
    return pictures.fitted_file(done.stdout)
