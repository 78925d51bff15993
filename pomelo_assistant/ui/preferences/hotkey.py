"""The shortcut: recording one, what is wrong with it, and the one click that mends that."""

from collections.abc import Callable
from functools import partial

from gi.repository import Gdk, Gtk

from pomelo_assistant import settings
from pomelo_assistant.companion.messages import Payload
from pomelo_assistant.desktop import shortcuts
from pomelo_assistant.desktop.session import on_wayland
from pomelo_assistant.desktop.shortcuts.spelling import shown
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.keys import Shortcut
from pomelo_assistant.ui.preferences.rows import Row, Save, button, column, label, line, say
from pomelo_assistant.ui.widgets import Timer, Widget, named, styled

RECORDING_SECONDS = 15
MASKS = {
    "Super": Gdk.ModifierType.MOD4_MASK,
    "Ctrl": Gdk.ModifierType.CONTROL_MASK,
    "Alt": Gdk.ModifierType.MOD1_MASK,
    "Shift": Gdk.ModifierType.SHIFT_MASK,
}


class HotkeyRow(Row[Shortcut]):
    def __init__(
        self, save: Save, state: Callable[[], Payload], report: Callable[[str], None]
    ) -> None:
        self._state = state
        self._report = report
        self._recording = False
        self._patience = Timer(self._stop_recording)
        self._remedy: Callable[[], None] = lambda: None
        self._examined: object = None
        self._note = label("")
        self.offer = button("", lambda: self._attempt(self._remedy))
        self._advice = styled(column(self._note, self.offer, spacing=10), "pomi-advice")
        self.offer.set_properties(halign=Gtk.Align.START, no_show_all=True)
        self._advice.set_no_show_all(True)
        super().__init__(settings.HOTKEY, save)

    def make_control(self) -> Widget:
        control = styled(Gtk.Button(), "pomi-keys")
        control.connect("clicked", lambda _button: self._record())
        control.connect("button-press-event", self._clicked_anywhere)
        control.connect("key-press-event", self._key_pressed)
        control.connect("unmap", lambda _button: self._stop_recording())
        control.connect("map", lambda _button: self._examine_again())
        return control

    def lay_out(self) -> Widget:
        return column(super().lay_out(), self._advice, spacing=12)

    def show(self, value: Shortcut) -> None:
        situation = (value, self._state().get("hotkey_grabbed", False))
        if not self._recording and situation != self._examined and self.control.get_mapped():
            self._examined = situation
            caps = [styled(Gtk.Label(label=key), "pomi-key") for key in shown(value).split("+")]
            self._show_keys(*caps, Gtk.Image(icon_name="document-edit-symbolic", margin_start=6))
            named(self.control, _("{title}: {text}").format(title=self.title, text=shown(value)))
            self._examine(*situation)

    def _examine(self, shortcut: Shortcut, grabbed: bool) -> None:
        trouble = shortcuts.trouble(shortcut, grabbed)
        if not trouble and shortcuts.can_unbind(shortcut):
            self._advise(_("It is in your desktop's shortcuts."), _("Remove"), shortcuts.unbind)
        elif not trouble:
            self._advise(None)
        elif on_wayland() and not shortcuts.taken_by(shortcut):
            offer = _("Add it to the desktop's shortcuts") if shortcuts.can_bind() else ""
            self._advise(trouble, offer, partial(shortcuts.bind, shortcut))
        elif spare := shortcuts.spare(besides=shortcut):
            offer = _("Use {keys}").format(keys=shown(spare))
            if _needs_binding():
                offer = _("Add {keys} to the desktop's shortcuts").format(keys=shown(spare))
            self._advise(trouble, offer, partial(self._adopt, spare, bind=_needs_binding()))
        else:
            self._advise(trouble)

    def _examine_again(self) -> None:
        self._examined = None
        self.refresh()

    def _advise(
        self, note: str | None, offer: str = "", remedy: Callable[[], None] = lambda: None
    ) -> None:
        say(self._note, note)
        say(self.offer, offer)
        self._remedy = remedy
        self._advice.set_visible(bool(note))
        self.control.get_accessible().set_description(note or _(self.setting.help))

    def _adopt(self, shortcut: Shortcut, bind: bool = False) -> None:
        """An entry that we made in the desktop's shortcuts moves along."""
        moves = shortcuts.can_unbind(self.setting.get())
        self.changed(shortcut)
        if (bind or moves) and self.setting.get() == shortcut:
            shortcuts.bind(shortcut)

    def _attempt(self, change: Callable[[], None]) -> None:
        self.control.grab_focus()
        try:
            change()
        except (Failure, OSError) as failure:
            self._report(str(failure))
        self._examine_again()

    def _record(self) -> None:
        """The grabs keep keys from the pet and the desktop, and let a click anywhere end this."""
        self._recording = True
        self._patience.start(RECORDING_SECONDS)
        self.control.grab_focus()
        self.control.grab_add()
        window = self.control.get_toplevel().get_window()
        _seat().grab(window, Gdk.SeatCapabilities.ALL, True, None, None, None)
        self._show_keys(styled(Gtk.Label(label=_("Press the keys…")), "pomi-recording"))
        self._advise(_("Esc keeps the old shortcut, and Backspace brings back the default."))

    def _clicked_anywhere(self, *_event: object) -> bool:
        was_recording = self._recording
        self._stop_recording()
        return was_recording

    def _stop_recording(self) -> None:
        if not self._recording:
            return
        self._recording = False
        self._patience.stop()
        self.control.grab_remove()
        _seat().ungrab()
        self._examine_again()

    def _key_pressed(self, _button: Widget, event: Widget) -> bool:
        if not self._recording:
            return False
        keymap = Gdk.Keymap.get_for_display(self.control.get_display())
        unshifted = keymap.translate_keyboard_state(event.hardware_keycode, 0, 0)[1]
        held = [name for name, mask in MASKS.items() if event.state & mask]
        pressed = "+".join([*held, Gdk.keyval_name(unshifted) or ""])
        if pressed == "Escape":
            self._stop_recording()
        elif not pressed.endswith(("_L", "_R", "_Lock")):  # only a modifier so far
            self._consider(str(self.setting.default) if pressed == "BackSpace" else pressed)
        return True

    def _consider(self, pressed: str) -> None:
        try:
            shortcut = Shortcut.parse(pressed)
        except ValueError:
            self._advise(_("Hold Super, Ctrl or Alt, and press a letter or another plain key."))
            return
        if name := shortcuts.taken_by(shortcut):
            self._advise(_("{keys} is used by {name}.").format(keys=shown(shortcut), name=name))
            return
        self._stop_recording()
        self._attempt(partial(self._adopt, shortcut))

    def _show_keys(self, *keys: Widget) -> None:
        if old := self.control.get_child():
            old.destroy()
        self.control.add(line(*keys, spacing=4))
        self.control.show_all()


def _needs_binding() -> bool:
    return on_wayland() and shortcuts.can_bind()


def _seat() -> Widget:
    return Gdk.Display.get_default().get_default_seat()
