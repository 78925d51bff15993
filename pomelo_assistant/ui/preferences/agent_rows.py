"""The rows for reaching an agent."""

from gi.repository import Gtk

from pomelo_assistant import setting_kinds as kinds
from pomelo_assistant.failure import Failure
from pomelo_assistant.ui.preferences.controls import TextRow
from pomelo_assistant.ui.preferences.rows import say
from pomelo_assistant.ui.widgets import Widget


class WholeTextRow(TextRow):
    """Saved when the user has done, not at a pause: half an address is somebody else's."""

    _edited = False

    def make_control(self) -> Widget:
        entry = super().make_control()
        entry.connect("focus-out-event", self._left)
        return entry

    def _left(self, entry: Widget, _event: Widget) -> None:
        if not entry.is_focus():  # or it is only a look at another window
            self.finish()

    def changing(self, value: str) -> None:
        self._edited |= not self._showing

    def refresh(self) -> None:
        if not self._edited:
            super().refresh()

    def finish(self) -> None:
        if self._edited:
            self._edited = False
            self.changed(self._typed())


class AddressRow(WholeTextRow):
    def refresh(self) -> None:
        super().refresh()
        if url := self.setting.get():
            from pomelo_assistant.bridge.address import checked

            try:
                checked(url)
            except Failure as mistake:
                say(self._problem, str(mistake))


class SecretRow(WholeTextRow):
    def make_control(self) -> Widget:
        entry = super().make_control()
        entry.set_properties(visibility=False, input_purpose=Gtk.InputPurpose.PASSWORD)
        entry.set_max_length(0)  # a signed token can be long
        return entry


AGENT_ROWS = {kinds.Address: AddressRow, kinds.Secret: SecretRow}
