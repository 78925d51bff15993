"""The chat window: the same conversation as the bubble, with its history."""

from collections.abc import Callable

from gi.repository import Gtk

from pomelo_assistant.i18n import _
from pomelo_assistant.ui.conversation_view import ConversationView
from pomelo_assistant.ui.keyboard import on_escape
from pomelo_assistant.ui.widgets import bring_forward, on_close, styled, zoomed


class ChatWindow:
    def __init__(
        self, view: ConversationView, dismiss: Callable[[], None], escaped: Callable[[], None]
    ) -> None:
        self._view = view
        self.window = styled(Gtk.Window(role="chat"), "pomi-page")
        self._holder = Gtk.Box(orientation=Gtk.Orientation.VERTICAL, margin=16, visible=True)
        self._holder.set_size_request(280, 200)
        self.window.add(self._holder)
        on_close(self.window, dismiss)
        on_escape(self.window, escaped)

    @property
    def is_open(self) -> bool:
        return bool(self.window.get_visible())

    def open(self, focus: bool) -> None:
        window = self.window
        if not self.is_open:
            from pomelo_assistant.ui.icon import give_icon  # the bubble's start needs no renderer

            give_icon(window)
            self._view.move_into(self._holder, with_history=True)
            self._view.fit(0, None)
            window.set_default_size(zoomed(420), zoomed(540))
            window.set_properties(title=_("Pomi"), focus_on_map=focus)
        if focus:
            bring_forward(window)
        else:
            window.show()
            window.get_window().move_to_current_desktop()
            window.deiconify()
            window.get_window().raise_()

    def hide_briefly(self) -> Callable[[], None]:
        """Returns how to show it again, as it was."""
        corner, size = self.window.get_position(), self.window.get_size()
        self.window.hide()
        self.window.move(*corner)
        self.window.resize(*size)
        return lambda: bring_forward(self.window)
