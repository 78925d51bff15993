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
from pomelo_assistant.ui.preferences.pages import ICONS, MATTERS
from pomelo_assistant.ui.preferences.rows import Row, card
from pomelo_assistant.ui.preferences.styles import StyleRow
from pomelo_assistant.ui.preferences.voice import VoiceTrial
from pomelo_assistant.ui.widgets import Timer, Widget, bring_forward, on_close, styled

ROW_KINDS: dict[type, Callable[..., Row[Any]]] = dict([*ROWS.items(), *AGENT_ROWS.items()])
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
        self._previews = extras.sound_previews(self._play)
        self._needed = extras.needed_parts(self.download)
        self._frame = Frame()
        self._build()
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

    def _build(self) -> None:
        own_rows: list[Row[Any]] = [
            StyleRow(self._save, self._state),
            AvatarRow(self._save, self._state),
            HotkeyRow(self._save, self._state, self._frame.report),
        ]
        self._rows = {row.setting: row for row in own_rows}
        after = {setting: needed.widget for setting, needed in self._needed.items()}
        after[settings.RATE] = VoiceTrial(self._pet).widget
        above = {"Downloads": [("", card(styled(self._downloads, "pomi-parts")))]}
        below = {
            "Avatar": [(_("Your animations"), card(AnimationList(self._pet).widget))],
            "Sounds": [(_("Have a listen"), card(self._previews))],
        }
        for page, groups in settings.PAGES.items():
            cards = [(name and _(name), self._card(rows, after)) for name, rows in groups.items()]
            self._frame.add_page(
                page, ICONS[page], above.get(page, []) + cards + below.get(page, [])
            )
        self._frame.finish()

    def _card(self, members: Sequence[Setting[Any]], after: dict[Setting[Any], Widget]) -> Widget:
        widgets = []
        for setting in members:
            if setting not in self._rows:
                self._rows[setting] = ROW_KINDS[type(setting)](setting, self._save)
            widgets += [self._rows[setting].widget, *([after[setting]] if setting in after else [])]
        return card(*widgets)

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
        for needed in self._needed.values():
            needed.refresh()
        for setting, matters in MATTERS.items():
            self._rows[setting].widget.set_sensitive(bool(matters()))
        sounds = settings.SOUND_EFFECTS.get() and not settings.DO_NOT_DISTURB.get()
        self._previews.set_sensitive(sounds)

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
