"""The speech bubble above the pet's head."""

from collections.abc import Callable
from typing import Any

from gi.repository import Gdk, GLib

from pomelo_assistant.companion.messages import Payload
from pomelo_assistant.i18n import _
from pomelo_assistant.ui.balloon import PADDING, WIDTH, Balloon, measures
from pomelo_assistant.ui.conversation_view import ConversationView
from pomelo_assistant.ui.keyboard import on_escape
from pomelo_assistant.ui.theme import Theme
from pomelo_assistant.ui.widgets import Widget, on_close, zoomed

TALLEST_TEXT = 400


class Bubble(Balloon):
    def __init__(
        self,
        view: ConversationView,
        theme: Theme,
        dismiss: Callable[[], None],
        touched: Callable[[], None],
    ) -> None:
        super().__init__("bubble", theme)
        self._view = view
        self._touched = touched
        self._above = False
        window = self.window
        on_close(window, dismiss)
        window.connect("event-after", self._heard)
        view.entry.connect("button-release-event", self._entry_clicked)
        on_escape(window, dismiss)

    def open(self, focus: bool) -> None:
        window = self.window
        if not self.is_open:
            self._view.move_into(self._holder, with_history=False)
            window.set_title(_("Pomi"))
            self._above = False
            self.keep_above(True)
            window.stick()
            self._laid_out = ()
            self.fit()
            window.resize(1, 1)
            self._place()
        self._placement.show(focus, over_fullscreen=self._pet["fullscreen"])

    def hide_briefly(self) -> Callable[[], None]:
        """Returns how to show it again, as it was."""
        focus = self.window.get_accept_focus()
        self.window.hide()
        return lambda: self._placement.show(focus, over_fullscreen=self._pet["fullscreen"])

    def follow(self, pet: Payload) -> None:
        self._pet = pet
        if self.is_open:
            self.fit()
            self._place()
            self.window.queue_draw()

    def keep_above(self, above: bool) -> None:
        if above != self._above:
            self._above = above
            self.window.set_keep_above(above)

    def _heard(self, _window: Widget, event: Any) -> None:
        if event.type in (Gdk.EventType.KEY_PRESS, Gdk.EventType.MOTION_NOTIFY):
            self._touched()

    def _entry_clicked(self, *_release: object) -> None:
        """A bubble that came unasked takes the focus only now."""
        if self.is_open and not self.window.get_accept_focus():
            GLib.idle_add(self.open, True)

    def fit(self) -> None:
        _x, head, feet, area = measures(self._pet, self.window.get_scale_factor())
        width = zoomed(WIDTH)
        room = max(head - area["top"], area["bottom"] - feet) - zoomed(100)
        self.window.set_size_request(width, -1)
        self._view.fit(width - 2 * PADDING, round(max(min(zoomed(TALLEST_TEXT), room), 60)))
