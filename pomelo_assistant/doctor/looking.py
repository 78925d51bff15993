"""Whether Pomi can look. No picture is taken, and no camera is turned on."""

from collections.abc import Iterator

from pomelo_assistant.doctor.finding import Check, Finding
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.model import choice


def checks() -> dict[str, Check]:
    return {_("Looking"): _sight}


def _sight() -> Iterator[Finding]:
    """Looking is an extra, so what it lacks is a note and not a fault."""
    for check in (_vision_file, _screen, _camera):
        try:
            yield from check()
        except Failure as lack:
            yield Finding(str(lack), "note")


def _vision_file() -> Iterator[Finding]:
    if parts := choice.needed_for_sight():
        message = _("It needs a download first: pomelo-assistant --download {names}")
        raise Failure(message.format(names=" ".join(parts)))
    yield Finding(str(choice.setup(sight=True).projector))


def _screen() -> Iterator[Finding]:
    from pomelo_assistant.desktop import screenshot
    from pomelo_assistant.desktop.session import on_wayland

    if on_wayland():
        screenshot.check_portal()
        yield Finding(_("The desktop's screenshot portal is here."))


def _camera() -> Iterator[Finding]:
    from pomelo_assistant.desktop import camera

    camera.find()
    yield Finding(_("There is a camera."))
