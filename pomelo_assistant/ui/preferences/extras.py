"""What the pages hold besides settings: sound previews, the model's state and the downloads."""

from collections.abc import Callable
from functools import partial
from typing import Any

from gi.repository import Gtk

from pomelo_assistant import settings
from pomelo_assistant.audio.effects import EVENTS
from pomelo_assistant.audio.listening import parts as ears
from pomelo_assistant.audio.speaking import choice as voices
from pomelo_assistant.downloads import pins, store, wording
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import N_, _, language
from pomelo_assistant.model import choice
from pomelo_assistant.settings import Setting
from pomelo_assistant.ui.preferences.needed_parts import NeededParts
from pomelo_assistant.ui.preferences.rows import button, label, line, say
from pomelo_assistant.ui.widgets import Widget, named, styled

SOUNDS = {
    "summon": N_("Called"),
    "done": N_("Finished"),
    "error": N_("Went wrong"),
    "lift": N_("Picked up"),
    "drop": N_("Put down"),
    "rest": N_("Back to rest"),
}


def sound_previews(play: Callable[[str], None]) -> Widget:
    grid = Gtk.Grid(column_homogeneous=True, column_spacing=8, row_spacing=8, hexpand=True)
    for number, event in enumerate(EVENTS):
        name = _(SOUNDS[event])
        icon = Gtk.Image(icon_name="media-playback-start-symbolic")
        preview = Gtk.Button(child=line(icon, label(name), spacing=10))
        preview.connect("clicked", lambda _button, event: play(event), event)
        named(preview, _("Play: {sound}").format(sound=name))
        grid.attach(preview, number % 3, number // 3, 1, 1)
    return styled(line(grid), "pomi-row")


def listed_parts() -> list[str]:
    """What the model and speech can use, and whatever else is here, so that it can be removed."""
    useful = {choice.CPU_BUILD, *choice.MODELS, *choice.offered_parts()}
    return [
        name
        for name, part in pins.parts().items()
        if name in useful or part.shelf == "voice" or store.versions(part)
    ]


def needed_parts(download: Callable[[list[str]], None]) -> dict[Setting[Any], NeededParts]:
    """Each row comes after its setting."""
    spoken = language()[:2]
    voice = partial(voices.missing_parts, spoken), partial(voices.state, spoken)
    return {
        settings.SPEAK: NeededParts(*voice, download),
        settings.WAKE_WORD: NeededParts(ears.missing, _listening_state, download),
    }


def _listening_state() -> str:
    return _("Not downloaded") if ears.missing_for_recognition() else ears.state()


class ModelState:
    """Whether the chosen model can run, with the button that gets what it lacks."""

    def __init__(self, download: Callable[[list[str]], None]) -> None:
        self._state = label("")
        self._problem = label("", "pomi-problem")
        self._get = button("", lambda: download(choice.offered_parts()), "pomi-suggested")
        self._get.set_no_show_all(True)
        self.widget = styled(line(self._state, self._problem, self._get, spacing=16), "pomi-row")

    def refresh(self) -> None:
        state = offer = problem = ""
        try:
            if choice.is_available():
                choice.setup()  # fails if a file of the user's own is missing
                state = _("{model} is ready.").format(model=choice.model_name())
            else:
                size = sum(map(store.remaining, pins.named(choice.offered_parts())))
                offer = _("Download the model ({size})").format(size=wording.size_text(size))
                state = _("Not downloaded")
        except Failure as failure:
            problem = str(failure)
        say(self._problem, problem)
        say(self._state, state)
        say(self._get, offer)
