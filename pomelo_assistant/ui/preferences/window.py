"""Fills the frame from the declarations, saves each change, and follows the file."""

from collections.abc import Callable, Sequence
from typing import Any

from gi.repository import Gdk, Gtk

from pomelo_assistant import settings, settings_file
from pomelo_assistant.companion.client import Connection
from pomelo_assistant.companion.messages import Payload
from pomelo_assistant.i18n import _, language
from pomelo_assistant.os_errors import cause_of
from pomelo_assistant.settings import Setting
from pomelo_assistant.ui.downloads_panel import DownloadsPanel
from pomelo_assistant.ui.icon import give_icon
from pomelo_assistant.ui.preferences import extras
from pomelo_assistant.ui.preferences.agent_rows import AGENT_ROWS
from pomelo_assistant.ui.preferences.animations import AnimationList
from pomelo_assistant.ui.preferences.avatar import AvatarRow
from pomelo_assistant.ui.preferences.controls import ROWS
from pomelo_assistant.ui.preferences.frame import Frame
from pomelo_assistant.ui.preferences.hotkey import HotkeyRow
from pomelo_assistant.ui.preferences.rows import Row, card
from pomelo_assistant.ui.preferences.styles import StyleRow
from pomelo_assistant.ui.preferences.voice import VoiceTrial
from pomelo_assistant.ui.widgets import Timer, Widget, bring_forward, on_close, styled

ICONS = {
    "Appearance": "applications-graphics-symbolic",
    "Avatar": "avatar-default-symbolic",
    "Behaviour": "face-smile-symbolic",
    "Sounds": "audio-volume-high-symbolic",
    "Voice": "audio-input-microphone-symbolic",
    "Answers": "user-available-symbolic",
    "Agents": "network-transmit-receive-symbolic",
    "Downloads": "folder-download-symbolic",
    "Advanced": "emblem-system-symbolic",
}
WATCH_SECONDS = 0.2  # while the window is open: a look costs one stat


class SettingsWindow:
    def __init__(self, pet: Connection, state: Callable[[], Payload]) -> None:
        self.language = language()
        self._pet = pet
        self._state = state
        self._seen: object = None
        self._watch = Timer(self._follow)
        self._rows: dict[Setting[Any], Row[Any]] = {}
        self._downloads = DownloadsPanel(extras.listed_parts())
        self._downloads.connect("finished", lambda *_result: self._refresh())
        self._model = extras.ModelState(self.download)
        self._model.widget.connect("map", lambda _row: self._model.refresh())
        self._previews = extras.sound_previews(self._play)
        self._needed = extras.needed_parts(self.download)
        self._frame = Frame()
        for page in settings.PAGES:
            self._frame.add_page(page, ICONS[page], self._groups(page))
        self._frame.finish()
        self.window = self._frame.window
        give_icon(self.window)
        on_close(self.window, self.close)
        self.window.connect_after("key-press-event", self._key_pressed)

    @property
    def busy(self) -> bool:
        return bool(self._downloads.busy)

    def open(self) -> None:
        self._follow()
        bring_forward(self.window)

    def open_hotkey(self) -> None:
        self._frame.turn_to("Behaviour")
        self.open()
        self._rows[settings.HOTKEY].control.grab_focus()

    def download(self, parts: Sequence[str]) -> None:
        """The user has agreed to their size."""
        self._frame.turn_to("Downloads")
        self.open()
        self._downloads.start(parts)

    def _groups(self, page: str) -> list[tuple[str, Widget]]:
        groups = []
        for heading, members in settings.PAGES[page].items():
            widgets = [self._add_row(setting).widget for setting in members]
            for setting in self._needed.keys() & members:
                widgets.insert(
                    widgets.index(self._rows[setting].widget) + 1, self._needed[setting].widget
                )
            if settings.VOICE in members:
                widgets.insert(-1, VoiceTrial(self._pet).widget)
            if settings.MODEL in members:
                widgets.insert(0, self._model.widget)
            groups.append((heading and _(heading), card(*widgets)))
        if page == "Avatar":
            groups.append((_("Your animations"), card(AnimationList(self._pet).widget)))
        if page == "Sounds":
            groups.append((_("Have a listen"), card(self._previews)))
        if page == "Downloads":
            groups.insert(0, ("", card(styled(self._downloads, "pomi-parts"))))
        return groups

    def _add_row(self, setting: Setting[Any]) -> Row[Any]:
        if setting is settings.STYLE:
            self._rows[setting] = StyleRow(self._save, self._state)
        elif setting is settings.AVATAR:
            self._rows[setting] = AvatarRow(self._save, self._state)
        elif setting is settings.HOTKEY:
            self._rows[setting] = HotkeyRow(self._save, self._state, self._frame.report)
        else:
            self._rows[setting] = {**ROWS, **AGENT_ROWS}[type(setting)](setting, self._save)
        return self._rows[setting]

    def _save(self, setting: Setting[Any], value: object) -> None:
        try:
            setting.set(value)
        except (OSError, ValueError) as error:
            cause = cause_of(error) if isinstance(error, OSError) else error
            message = _("“{setting}” couldn't be saved: {cause}")
            self._frame.report(message.format(setting=_(setting.label), cause=cause))
        else:
            self._frame.report(None)
            if setting in (settings.SOUND_EFFECTS, settings.TIMBRE, settings.VOLUME):
                self._play("done")
        self._refresh()

    def _play(self, sound: str) -> None:
        self._pet.act("play_sound", sound=sound)

    def _follow(self) -> None:
        self._watch.start(WATCH_SECONDS)
        pet = [self._state().get(key) for key in ("dark", "accent", "hotkey_grabbed")]
        if (now := (settings_file.read(), pet)) != self._seen:
            self._seen = now
            self._refresh()

    def _refresh(self) -> None:
        for row in self._rows.values():
            row.refresh()
        for state in (self._model, *self._needed.values()):
            state.refresh()
        sounds = settings.SOUND_EFFECTS.get()
        for setting, matters in (
            (settings.EYE_COLOUR, not settings.EYES_FOLLOW_ACCENT.get()),
            (settings.WANDER, settings.PET.get()),
            (settings.TIMBRE, sounds),
            (settings.VOLUME, sounds or settings.SPEAK.get()),
        ):
            self._rows[setting].widget.set_sensitive(matters)
        self._previews.set_sensitive(sounds and not settings.DO_NOT_DISTURB.get())

    def _key_pressed(self, _window: Widget, event: Widget) -> None:
        held = event.state & Gtk.accelerator_get_default_mod_mask()
        if (held, event.keyval) in (
            (0, Gdk.KEY_Escape),
            (Gdk.ModifierType.CONTROL_MASK, Gdk.KEY_w),
        ):
            self.close()

    def close(self) -> None:
        for row in self._rows.values():
            row.finish()
        self._watch.stop()
        self.window.hide()
