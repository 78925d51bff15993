"""What the pages hold besides settings: sound previews, the model's state and the downloads."""

from collections.abc import Callable
from functools import partial
from typing import Any

from gi.repository import Gtk

from pomelo_assistant import settings
from pomelo_assistant.audio.effects import EVENTS
from pomelo_assistant.audio.listening import parts as ears
from pomelo_assistant.audio.speaking import choice as voices
from pomelo_assistant.downloads import pins, store
from pomelo_assistant.i18n import N_, _, language
from pomelo_assistant.model import choice
from pomelo_assistant.settings import Setting
from pomelo_assistant.ui.preferences.needed_parts import NeededParts
from pomelo_assistant.ui.preferences.rows import label, line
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
    """Other languages' voices come last. The Vulkan build is listed only if it helps or is here."""
    own_voice = f"voice-{language()[:2]}"
    names = [
        name
        for name, part in pins.parts().items()
        if name != choice.GPU_BUILD or name in choice.offered_parts() or store.versions(part)
    ]
    return sorted(names, key=lambda name: name.startswith("voice-") and name != own_voice)


def needed_parts(download: Callable[[list[str]], None]) -> dict[Setting[Any], NeededParts]:
    """Each row comes after its setting."""
    spoken = language()[:2]
    voice = partial(voices.missing_parts, spoken), partial(voices.state, spoken)
    return {
        settings.SPEAK: NeededParts(*voice, download),
        settings.WAKE_WORD: NeededParts(ears.missing, _listening_state, download),
        settings.MODEL: NeededParts(_missing_for_model, _model_state, download),
    }


def _listening_state() -> str:
    return _("Not downloaded") if ears.missing_for_recognition() else ears.state()


def _missing_for_model() -> list[str]:
    return [] if choice.is_available() else choice.offered_parts()


def _model_state() -> str:
    if not choice.is_available():
        return _("Not downloaded")
    choice.setup()  # fails if a file of the user's own is missing
    return _("{model} is ready.").format(model=choice.model_name())
